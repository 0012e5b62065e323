/* The flat form of pairlane.h's calls, for bindings: one buffer in and one array out, so that a batch costs
 * one foreign call and no handle. These calls may also go to a batcher.
 *
 * The buffer holds the jobs one after another, with no padding. Each function gives the layout of its jobs,
 * in which a word is a uint64_t in the machine's byte order:
 *
 *   B      bytes: a word for their length, and then the bytes
 *   P      a point: the same
 *   N      a number: a word
 *   [...]  a list: a word for its count, and then that many of what is inside
 */
#ifndef PAIRLANE_FLAT_H
#define PAIRLANE_FLAT_H

#include "pairlane/pairlane.h"

#ifdef __cplusplus
extern "C" {
#endif
/* NOLINTBEGIN(modernize-use-using, readability-identifier-naming) */

/* Added to a length: the bytes are elsewhere, and a word with their address follows. */
#define PAIRLANE_FLAT_BORROWED (UINT64_C(1) << 62)
/* Added to a point's length: it is not validated again. It must be one that pairlane gave out, uncompressed
 * in the standard encoding, whatever the call's encoding is. Any other may make a false item true. */
#define PAIRLANE_FLAT_VALID (UINT64_C(1) << 63)

typedef struct {
  int32_t status;
  int32_t is_true;   /* 1 for a check or a verification that holds. 0 for all else, errors included */
  int32_t pair;      /* for an error: the pair, term or part at fault, from 0, or else -1 */
  int32_t group;     /* that of the point at fault, or else 0 */
  char message[304]; /* the cause, or else "" */
} pairlane_flat_result;

/* A batcher has threads of its own, and the jobs of concurrent calls share lanes and folds. Its options are
 * an engine's. Jobs too few to fill a vector wait up to `max_delay_us` for more, which may be 0. */
typedef struct pairlane_batcher pairlane_batcher;
pairlane_status pairlane_batcher_new(unsigned threads, const char* backend, size_t cache_bytes,
                                     uint64_t max_delay_us, pairlane_batcher** batcher);
/* Waits for the calls that are under way, unless it is called from a `done`. */
void pairlane_batcher_free(pairlane_batcher* batcher);

/* If a call fails as a whole, every result has its status and its cause too. */
typedef struct {
  /* One of these two is NULL. */
  const pairlane_engine* engine;
  const pairlane_batcher* batcher;

  pairlane_bytes jobs;
  size_t count;
  pairlane_flat_result* results; /* one for each job */
  uint8_t* values;               /* `value_size` bytes for each job, which are zero if it has an error */
  size_t value_size;             /* 0 for verdicts */

  /* For an engine, or NULL. Once another thread stores a number other than 0 there, atomically, the call soon
   * ends with PAIRLANE_CANCELLED. */
  const uint32_t* cancel;
  /* For a batcher, or NULL to wait. The call copies the jobs and returns. If that is with PAIRLANE_OK, `done`
   * is called once, on any thread, when the results and values have been written. It should be brief, and may
   * make only such calls as have a `done` of their own. */
  void (*done)(uintptr_t context);
  uintptr_t context;
} pairlane_flat;

/* Writes the generator of group 1 or 2 in the standard encoding, in the form that has `size` bytes. */
pairlane_status pairlane_flat_generator(const char* curve, int group, uint8_t* out, size_t size);

/* [PP]B: pairs, or else calldata. A value is in GT. */
pairlane_status pairlane_flat_product(pairlane_flat call, const char* curve, const char* encoding);
pairlane_status pairlane_flat_check(pairlane_flat call, const char* curve, const char* encoding,
                                    unsigned weight_bits);
/* [PB]B: points and their scalars, or else calldata. A value is an uncompressed point in that encoding. */
pairlane_status pairlane_flat_msm(pairlane_flat call, const char* curve, const char* encoding, int group);
/* [P][P]: points to add, and points to subtract. A value is their sum in `sum_encoding`, in the form that has
 * `value_size` bytes. So one point by itself is validated, or encoded. It takes no batcher, and with no
 * engine it runs on the calling thread. */
pairlane_status pairlane_flat_sum(pairlane_flat call, const char* curve, const char* encoding, int group,
                                  const char* sum_encoding);

/* [[P]B]P: the keys and the message of each part, and the signature. */
pairlane_status pairlane_flat_verify_bls(pairlane_flat call, pairlane_bls_suite suite, unsigned weight_bits);
/* B[B]: the proof and the public inputs, in the key's format. With an empty list, they are those that the
 * proof's file holds. */
pairlane_status pairlane_flat_verify_groth16(pairlane_flat call, const pairlane_groth16_key* key,
                                             unsigned weight_bits);

/* A NULL setup is Ethereum's. The values are as in pairlane.h. */
/* BBBB: commitment, z, y, proof. */
pairlane_status pairlane_flat_verify_kzg(pairlane_flat call, const pairlane_kzg_setup* setup,
                                         unsigned weight_bits);
/* BBB: blob, commitment, proof. */
pairlane_status pairlane_flat_verify_blobs(pairlane_flat call, const pairlane_kzg_setup* setup,
                                           unsigned weight_bits);
/* BNBB: commitment, index, cell, proof. */
pairlane_status pairlane_flat_verify_cells(pairlane_flat call, const pairlane_kzg_setup* setup,
                                           unsigned weight_bits);
/* B: blob. */
pairlane_status pairlane_flat_blob_to_kzg_commitment(pairlane_flat call, const pairlane_kzg_setup* setup);
/* BB: blob, commitment. */
pairlane_status pairlane_flat_compute_blob_kzg_proof(pairlane_flat call, const pairlane_kzg_setup* setup);
/* BB: blob, z. */
pairlane_status pairlane_flat_compute_kzg_proof(pairlane_flat call, const pairlane_kzg_setup* setup);
/* B: blob. A value has the proofs if `value_size` leaves room for them. */
pairlane_status pairlane_flat_compute_cells(pairlane_flat call, const pairlane_kzg_setup* setup);
/* [NB]: index, cell. The same. */
pairlane_status pairlane_flat_recover_cells(pairlane_flat call, const pairlane_kzg_setup* setup);

/* NOLINTEND(modernize-use-using, readability-identifier-naming) */
#ifdef __cplusplus
}
#endif

#endif
