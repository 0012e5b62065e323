/* pairlane's C interface: pairings and verifiers in batches. Link libpairlane_c, whose ABI is stable.
 *
 * A function that can fail returns a status, and writes its last argument: a handle that the caller frees, or
 * NULL on failure. Nothing is thrown. A call keeps no pointer to its inputs. Any number of threads may use a
 * handle, until one frees it. A pointer may be NULL where its count is 0, and each _free function takes NULL.
 *
 * Curves, encodings and backends go by the names of the manual. A NULL encoding means "standard". Inputs are
 * treated as public, but for secret keys: the time taken depends on them.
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
  /* Faults in data: of one job, a key, a setup or the file of a key table. */
  PAIRLANE_BAD_LENGTH = 1,
  PAIRLANE_BAD_ENCODING = 2,
  PAIRLANE_NOT_ON_CURVE = 3,
  PAIRLANE_NOT_IN_SUBGROUP = 4,
  PAIRLANE_BAD_INPUT = 5,
  PAIRLANE_TOO_LARGE = 6,
  /* Failures of a whole call. */
  PAIRLANE_INVALID_ARGUMENT = 100, /* misuse, such as a NULL pointer or a malformed structure in any job */
  PAIRLANE_OUT_OF_MEMORY = 101,
  PAIRLANE_FAILED = 102,   /* the system refused something, or a backend failed its self-test */
  PAIRLANE_CANCELLED = 103 /* by the caller of a function of flat.h */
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
/* A value of GT, an encoded point, what a function on blobs computed, or no bytes. */
pairlane_bytes pairlane_result_value(const pairlane_results* results, size_t job);
/* A point from pairlane_decode, pairlane_prepare or pairlane_point_sum, or NULL. */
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

/* One result: the sum of one or more points of one curve and group. It aggregates BLS signatures. */
pairlane_status pairlane_point_sum(const pairlane_point* const* points, size_t count,
                                   pairlane_results** results);
/* 1 if neither is NULL and they are equal, and otherwise 0. */
int pairlane_point_equal(const pairlane_point* a, const pairlane_point* b);
/* One result: the point's bytes, compressed unless `compressed` is 0. */
pairlane_status pairlane_point_encode(const pairlane_point* point, const char* encoding, int compressed,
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

/* Multi-scalar multiplications on bn254 and bls12-381 */

typedef struct {
  pairlane_point_view point;
  pairlane_bytes scalar; /* any 32 bytes, big-endian in every encoding */
} pairlane_msm_term;

/* Either `count` terms, or uncompressed points each followed by its scalar, as in EIP-2537; not both. */
typedef struct {
  const pairlane_msm_term* terms;
  size_t count;
  pairlane_bytes packed;
} pairlane_msm_job;

/* For each job, the sum of its points of group 1 or 2 times their scalars, uncompressed in that encoding. */
pairlane_status pairlane_msm(const pairlane_engine* engine, const char* curve, const char* encoding,
                             int group, const pairlane_msm_job* jobs, size_t count,
                             pairlane_results** results);

/* BLS signatures. On bls12-381 points are compressed, with the keys in either group. On bn254 they may have
 * either form, and the keys are in G2. */

/* Several keys are summed under the scheme "pop", and are PAIRLANE_BAD_INPUT otherwise. */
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

/* The rules that a batch is verified by. All zeros is the proof-of-possession suite, as in Ethereum. */
typedef struct {
  pairlane_bytes dst; /* the domain separation tag; empty for the scheme's standard one */
  const char* scheme; /* "basic", "aug" or "pop"; NULL for the one that the tag names, or else "pop" */
  int keys;           /* 1 or 2 for the group of every key; 0 for that of each item's first */
  int uncompressed_signatures; /* other than 0 to take signatures in either form */
  const char* curve;           /* NULL for "bls12-381" */
  const char* encoding;        /* NULL for "standard" */
  /* For bn254: "sha256", "keccak256", or "none" if each message is a point of G1. NULL for the one that the
   * tag names, or else "sha256". */
  const char* hash;
} pairlane_bls_suite;

/* The suite in which the proof of possession of a key in that group is its signature of the empty message. */
pairlane_bls_suite pairlane_bls_possession_suite(int group);

pairlane_status pairlane_verify_bls_suite(const pairlane_engine* engine, const pairlane_bls_suite* suite,
                                          unsigned weight_bits, const pairlane_bls_item* items, size_t count,
                                          pairlane_results** results);
/* The same, in the suite that the tag names. */
pairlane_status pairlane_verify_bls(const pairlane_engine* engine, pairlane_bytes dst, unsigned weight_bits,
                                    const pairlane_bls_item* items, size_t count, pairlane_results** results);

/* Secret BLS keys, whose public keys are in that group. These functions are written not to branch on, or
 * index by, a valid key. They wipe the memory that they used, and so does _free. */

typedef struct pairlane_secret_key pairlane_secret_key;

pairlane_status pairlane_secret_key_generate(int group, pairlane_secret_key** key);
/* The draft's KeyGen, as in EIP-2333. The seed has at least 32 secret and random bytes. `info` may be empty.
 */
pairlane_status pairlane_secret_key_derive(int group, pairlane_bytes seed, pairlane_bytes info,
                                           pairlane_secret_key** key);
/* From and to 32 big-endian bytes. */
pairlane_status pairlane_secret_key_decode(int group, pairlane_bytes bytes, pairlane_secret_key** key);
pairlane_status pairlane_secret_key_encode(const pairlane_secret_key* key, uint8_t* out);
void pairlane_secret_key_free(pairlane_secret_key* key);
/* These write a point. `size` is 48 in G1 and 96 in G2, or twice that to have it uncompressed. */
pairlane_status pairlane_secret_key_public(const pairlane_secret_key* key, uint8_t* out, size_t size);
pairlane_status pairlane_secret_key_sign(const pairlane_secret_key* key, pairlane_bls_suite suite,
                                         pairlane_bytes message, uint8_t* out, size_t size);

/* Tables of BLS keys. No thread may use a table while another appends to it. */

typedef struct pairlane_key_table pairlane_key_table;

pairlane_status pairlane_key_table_new(int group, pairlane_key_table** table);
void pairlane_key_table_free(pairlane_key_table* table);
size_t pairlane_key_table_size(const pairlane_key_table* table);
/* Validates compressed keys, and gives them the next indices. Each result is true or an error. A key with an
 * error keeps its index, and an item that names it is PAIRLANE_BAD_INPUT. */
pairlane_status pairlane_key_table_append(const pairlane_engine* engine, pairlane_key_table* table,
                                          const pairlane_bytes* keys, size_t count,
                                          pairlane_results** results);
/* Replaces the file whole or not at all. */
pairlane_status pairlane_key_table_save(const pairlane_key_table* table, const char* path);
/* The keys are not validated again, so whoever could write the file can make any signature verify. */
pairlane_status pairlane_key_table_load_trusted(const char* path, pairlane_key_table** table);

/* A signature by keys of a table. If `bits` is NULL, all of the `count` indices signed. Otherwise it is an
 * SSZ Bitvector with a bit for each of them, or if `indices` is NULL, for each key of the table. */
typedef struct {
  const uint32_t* indices;
  size_t count;
  const pairlane_bytes* bits;
  pairlane_bytes message, signature;
} pairlane_bls_indexed_item;

pairlane_status pairlane_verify_bls_indexed(const pairlane_engine* engine, const pairlane_bls_suite* suite,
                                            const pairlane_key_table* table, unsigned weight_bits,
                                            const pairlane_bls_indexed_item* items, size_t count,
                                            pairlane_results** results);

/* Groth16 proofs on bn254 and bls12-381 */

typedef struct pairlane_groth16_key pairlane_groth16_key;

/* The contents of two files, in the key's format. For one file that holds a proof and its inputs, give
 * the same address and size as both. */
typedef struct {
  pairlane_bytes proof, public_inputs;
} pairlane_groth16_proof;

/* `format` is "snarkjs", "gnark" or "arkworks". `curve` may be NULL for a key that names its own.
 * One with two of beta, gamma and delta equal or opposite lets anyone forge, and is PAIRLANE_BAD_INPUT. */
pairlane_status pairlane_groth16_key_new(const pairlane_engine* engine, const char* format, const char* curve,
                                         pairlane_bytes content, pairlane_groth16_key** key);
/* The same. `hash` is that of gnark's commitments: "sha256", "keccak256", or "rfc9380" or NULL for gnark's
 * default. Unless `allow_forgeable` is 0, it takes such a key too. */
pairlane_status pairlane_groth16_key_new_with(const pairlane_engine* engine, const char* format,
                                              const char* curve, const char* hash, int allow_forgeable,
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

/* Ethereum's blobs and cells, under the names of the consensus specification. A NULL setup is Ethereum's. */

typedef struct pairlane_kzg_setup pairlane_kzg_setup;

/* Validates the content of a trusted_setup.txt, or of the specification's JSON. */
pairlane_status pairlane_kzg_setup_new(const pairlane_engine* engine, pairlane_bytes content,
                                       pairlane_kzg_setup** setup);
void pairlane_kzg_setup_free(pairlane_kzg_setup* setup);

typedef struct {
  pairlane_bytes blob, commitment, proof;
} pairlane_blob_proof;

typedef struct {
  pairlane_bytes commitment;
  uint64_t index;
  pairlane_bytes cell, proof;
} pairlane_cell_proof;

pairlane_status pairlane_verify_blob_kzg_proof_batch(const pairlane_engine* engine,
                                                     const pairlane_kzg_setup* setup, unsigned weight_bits,
                                                     const pairlane_blob_proof* items, size_t count,
                                                     pairlane_results** results);
pairlane_status pairlane_verify_cell_kzg_proof_batch(const pairlane_engine* engine,
                                                     const pairlane_kzg_setup* setup, unsigned weight_bits,
                                                     const pairlane_cell_proof* items, size_t count,
                                                     pairlane_results** results);

typedef struct {
  pairlane_bytes blob, commitment;
} pairlane_committed_blob;

typedef struct {
  pairlane_bytes blob, z;
} pairlane_blob_and_point;

typedef struct {
  uint64_t index;
  pairlane_bytes cell;
} pairlane_indexed_cell;

/* At least 64 cells of one blob, in any order. */
typedef struct {
  const pairlane_indexed_cell* cells;
  size_t count;
} pairlane_some_cells;

/* A value is a point of 48 bytes. */
pairlane_status pairlane_blob_to_kzg_commitment(const pairlane_engine* engine,
                                                const pairlane_kzg_setup* setup, const pairlane_bytes* blobs,
                                                size_t count, pairlane_results** results);
pairlane_status pairlane_compute_blob_kzg_proof(const pairlane_engine* engine,
                                                const pairlane_kzg_setup* setup,
                                                const pairlane_committed_blob* jobs, size_t count,
                                                pairlane_results** results);
/* A value is the proof, and then the 32 bytes of y. */
pairlane_status pairlane_compute_kzg_proof(const pairlane_engine* engine, const pairlane_kzg_setup* setup,
                                           const pairlane_blob_and_point* jobs, size_t count,
                                           pairlane_results** results);
/* A value is 128 cells of 2,048 bytes; from the last two functions, their 128 proofs follow. */
pairlane_status pairlane_compute_cells(const pairlane_engine* engine, const pairlane_bytes* blobs,
                                       size_t count, pairlane_results** results);
pairlane_status pairlane_compute_cells_and_kzg_proofs(const pairlane_engine* engine,
                                                      const pairlane_kzg_setup* setup,
                                                      const pairlane_bytes* blobs, size_t count,
                                                      pairlane_results** results);
pairlane_status pairlane_recover_cells_and_kzg_proofs(const pairlane_engine* engine,
                                                      const pairlane_kzg_setup* setup,
                                                      const pairlane_some_cells* jobs, size_t count,
                                                      pairlane_results** results);

/* NOLINTEND(modernize-use-using, modernize-redundant-void-arg, readability-identifier-naming) */
#ifdef __cplusplus
}
#endif

#endif
