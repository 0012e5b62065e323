/* The bundle has no JSON parser, so that it needs no library beyond libcrypto. Its host lends it one. */
#ifndef PAIRLANE_BUNDLE_H
#define PAIRLANE_BUNDLE_H

#include "pairlane/pairlane.h"

#ifdef __cplusplus
extern "C" {
#endif
/* NOLINTBEGIN(modernize-use-using, readability-identifier-naming) */

/* Gives `tree` the tokens of one value, or an error if the text is anything else. The text is not empty. */
typedef void (*pairlane_json_reader)(const uint8_t* text, size_t size, void* tree);
void pairlane_bundle_read_json_with(pairlane_json_reader reader);

/* `kind` is '[' or '{', ']' for the end of either, '"' for a name, a string or the digits of a number,
 * 'n' for null, and '?' for true or false. Returns 0 if the reader is to stop. */
int pairlane_bundle_json_token(void* tree, char kind, pairlane_bytes text);
/* `offset` is that of the byte at fault. The reader then stops. */
void pairlane_bundle_json_error(void* tree, size_t offset);

/* NOLINTEND(modernize-use-using, readability-identifier-naming) */
#ifdef __cplusplus
}
#endif

#endif
