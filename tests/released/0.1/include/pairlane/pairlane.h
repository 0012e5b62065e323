/* pairlane's C interface: pairings and verifiers in batches. Link libpairlane_c, whose ABI is stable.
 *
 * A function that can fail returns a status, and writes its last argument: a handle that the caller frees, or
 * NULL on failure. Nothing is thrown. A call keeps no pointer to its inputs. Any number of threads may use a
 * handle, until one frees it. A pointer may be NULL where its count is 0, and each _free function takes NULL.
 *
 * Curves, encodings and backends go by the names of the manual. A NULL encoding means "standard". Inputs are
 * treated as public: the time taken depends on them.
 */
#ifndef PAIRLANE_PAIRLANE_H
#define PAIRLANE_PAIRLANE_H

#include <stddef.h> /* NOLINT(modernize-deprecated-headers) */
#include <stdint.h> /* NOLINT(modernize-deprecated-headers) */

#ifdef __cplusplus
extern "C" {
#endif
/* NOLINTBEGIN(modernize-use-using, modernize-redundant-void-arg, readability-identifier-naming) */

/* Releases may add more. Treat one that you do not know as a failure. */
typedef int pairlane_status;
enum {
  PAIRLANE_OK = 0,
  /* Faults in data: of one job, or of a Groth16 key. */
  PAIRLANE_BAD_LENGTH = 1,
  PAIRLANE_BAD_ENCODING = 2,
  PAIRLANE_NOT_ON_CURVE = 3,
  PAIRLANE_NOT_IN_SUBGROUP = 4,
  PAIRLANE_BAD_INPUT = 5,
  PAIRLANE_TOO_LARGE = 6,
  /* Failures of a whole call. */
  PAIRLANE_INVALID_ARGUMENT = 100, /* misuse, such as a NULL pointer or a malformed structure in any job */
  PAIRLANE_OUT_OF_MEMORY = 101,
  PAIRLANE_FAILED = 102 /* the system refused something, or a backend failed its self-test */
};

const char* pairlane_version(void);
/* Such as "not_on_curve". */
const char* pairlane_status_name(pairlane_status status);
/* The cause of this thread's last failed call, for people. It lasts until the thread's next failure. */
const char* pairlane_last_error(void);

typedef struct {
  const uint8_t* data;
  size_t size;
} pairlane_bytes;

/* Engines */

typedef struct pairlane_engine pairlane_engine;

/* `threads` is the most that compute at once: 1 starts none, and 0 means one for each CPU. A NULL backend
 * means "auto". `cache_bytes` is for points and keys that recur from call to call. An engine works after a
 * fork. */
pairlane_status pairlane_engine_new(unsigned threads, const char* backend, size_t cache_bytes,
                                    pairlane_engine** engine);
void pairlane_engine_free(pairlane_engine* engine);

/* Results: one for each job of a call, in order. A bad job changes no other result. What these functions
 * return lasts as long as the results. Past the end, a job has the status PAIRLANE_INVALID_ARGUMENT. */

typedef struct pairlane_results pairlane_results;
typedef struct pairlane_point pairlane_point;

size_t pairlane_results_count(const pairlane_results* results);
pairlane_status pairlane_result_status(const pairlane_results* results, size_t job);
/* 1 for a check or a verification that holds. 0 for all else, errors included. */
int pairlane_result_is_true(const pairlane_results* results, size_t job);
/* A value of GT, or no bytes. */
pairlane_bytes pairlane_result_value(const pairlane_results* results, size_t job);
/* A point from pairlane_decode or pairlane_prepare, or NULL. */
const pairlane_point* pairlane_result_point(const pairlane_results* results, size_t job);
/* For an error: its cause, or else ""; the pair at fault, from 0, or else -1; its point's group, or else 0.
 */
const char* pairlane_result_message(const pairlane_results* results, size_t job);
ptrdiff_t pairlane_result_pair(const pairlane_results* results, size_t job);
int pairlane_result_group(const pairlane_results* results, size_t job);
void pairlane_results_free(pairlane_results* results);

/* Points */

/* A point that was validated before, or if `kept` is NULL, bytes that the call validates. */
typedef struct {
  pairlane_bytes encoded;
  const pairlane_point* kept;
} pairlane_point_view;

/* Validates points of group 1 or 2 once, for later calls. */
pairlane_status pairlane_decode(const pairlane_engine* engine, const char* curve, const char* encoding,
                                int group, const pairlane_bytes* points, size_t count,
                                pairlane_results** results);
/* The same, and works out the lines of their Miller loops: for points of G2 that many pairings use. */
pairlane_status pairlane_prepare(const pairlane_engine* engine, const char* curve, const char* encoding,
                                 int group, const pairlane_bytes* points, size_t count,
                                 pairlane_results** results);

/* Pairings */

typedef struct {
  pairlane_point_view g1, g2;
} pairlane_point_pair;

/* Either `count` pairs, or uncompressed pairs one after another, as in Ethereum's calldata; not both. */
typedef struct {
  const pairlane_point_pair* pairs;
  size_t count;
  pairlane_bytes packed;
} pairlane_job;

/* e(P, Q) for each pair. */
pairlane_status pairlane_pair(const pairlane_engine* engine, const char* curve, const char* encoding,
                              const pairlane_point_pair* pairs, size_t count, pairlane_results** results);
/* For each job, the product of its pairings. */
pairlane_status pairlane_product(const pairlane_engine* engine, const char* curve, const char* encoding,
                                 const pairlane_job* jobs, size_t count, pairlane_results** results);
/* For each job, whether that product is 1. Here and below, `weight_bits` is 64 or 128 to fold the jobs into
 * one check with random weights, or 0 to check each by itself. */
pairlane_status pairlane_check(const pairlane_engine* engine, const char* curve, const char* encoding,
                               unsigned weight_bits, const pairlane_job* jobs, size_t count,
                               pairlane_results** results);

/* BLS signatures on bls12-381. Points are compressed, with the keys in either group. */

/* Several keys are summed, which is safe only if each has a proof of possession. */
typedef struct {
  const pairlane_point_view* keys;
  size_t count;
  pairlane_bytes message;
} pairlane_bls_part;

typedef struct {
  const pairlane_bls_part* parts;
  size_t count;
  pairlane_bytes signature;
} pairlane_bls_item;

/* An empty `dst` means that of the proof-of-possession suite. */
pairlane_status pairlane_verify_bls(const pairlane_engine* engine, pairlane_bytes dst, unsigned weight_bits,
                                    const pairlane_bls_item* items, size_t count, pairlane_results** results);

/* Groth16 proofs on bn254 and bls12-381 */

typedef struct pairlane_groth16_key pairlane_groth16_key;

/* The contents of two files, in the key's format. */
typedef struct {
  pairlane_bytes proof, public_inputs;
} pairlane_groth16_proof;

/* `format` is "snarkjs", "gnark" or "arkworks". `curve` may be NULL for a snarkjs key, which names its own.
 */
pairlane_status pairlane_groth16_key_new(const pairlane_engine* engine, const char* format, const char* curve,
                                         pairlane_bytes content, pairlane_groth16_key** key);
void pairlane_groth16_key_free(pairlane_groth16_key* key);
pairlane_status pairlane_verify_groth16(const pairlane_engine* engine, const pairlane_groth16_key* key,
                                        unsigned weight_bits, const pairlane_groth16_proof* proofs,
                                        size_t count, pairlane_results** results);

/* KZG point openings on bls12-381, as in EIP-4844 */

typedef struct {
  pairlane_bytes commitment, z, y, proof;
} pairlane_kzg_opening;

/* `setup` is [tau]G2, or NULL for Ethereum's. */
pairlane_status pairlane_verify_kzg(const pairlane_engine* engine, const pairlane_point_view* setup,
                                    unsigned weight_bits, const pairlane_kzg_opening* openings, size_t count,
                                    pairlane_results** results);

/* NOLINTEND(modernize-use-using, modernize-redundant-void-arg, readability-identifier-naming) */
#ifdef __cplusplus
}
#endif

#endif
