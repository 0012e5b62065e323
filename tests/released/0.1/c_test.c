/* The C interface, from C99. It runs in the folder of the vectors. */
#include <pairlane/pairlane.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(condition) expect((condition), #condition, __LINE__)

/* The layouts are part of the ABI. A wrong one makes an array of negative size. */
typedef char layouts[sizeof(pairlane_bytes) == 16 && sizeof(pairlane_point_view) == 24 &&
                             sizeof(pairlane_point_pair) == 48 && sizeof(pairlane_job) == 32 &&
                             sizeof(pairlane_bls_part) == 32 && sizeof(pairlane_bls_item) == 32 &&
                             sizeof(pairlane_groth16_proof) == 32 && sizeof(pairlane_kzg_opening) == 64
                         ? 1
                         : -1];

static const pairlane_bytes kNothing = {NULL, 0};

static int failures;
static pairlane_engine* engine;
static pairlane_results* results;
static uint8_t pool[1 << 16];
static size_t pool_used;

static void expect(int holds, const char* condition, int line) {
  if (!holds)
    fprintf(stderr, "line %d: not %s (the last error: %s)\n", line, condition, pairlane_last_error());
  failures += !holds;
}

static pairlane_results** fresh(void) {
  pairlane_results_free(results);
  results = NULL;
  return &results;
}

static FILE* open_vectors(const char* path) {
  FILE* file = fopen(path, "rb");
  if (file == NULL) abort();
  return file;
}

static pairlane_bytes read_whole(const char* path) {
  FILE* file = open_vectors(path);
  const pairlane_bytes bytes = {pool + pool_used, fread(pool + pool_used, 1, sizeof pool - pool_used, file)};
  pool_used += bytes.size;
  fclose(file);
  return bytes;
}

/* Of the first line, not counting its "=". */
static void read_tokens(const char* path, pairlane_bytes* tokens, size_t count) {
  FILE* file = open_vectors(path);
  char hex[2048];
  while (count > 0 && fscanf(file, "%2047s", hex) == 1) { /* NOLINT(clang-analyzer-security.insecureAPI.*) */
    if (hex[0] == '=') continue;
    *tokens = (pairlane_bytes){pool + pool_used, strlen(hex) / 2};
    for (size_t k = 0; k < tokens->size; ++k) {
      const char digits[] = {hex[2 * k], hex[2 * k + 1], 0};
      pool[pool_used++] = (uint8_t)strtoul(digits, NULL, 16);
    }
    ++tokens;
    --count;
  }
  fclose(file);
  if (count > 0) abort();
}

static int has_value(size_t job, pairlane_bytes expected) {
  const pairlane_bytes value = pairlane_result_value(results, job);
  return value.size == expected.size && memcmp(value.data, expected.data, value.size) == 0;
}

static int is_refused(pairlane_status status, const char* cause) {
  return status == PAIRLANE_INVALID_ARGUMENT && results == NULL &&
         strstr(pairlane_last_error(), cause) != NULL;
}

static void pairs_with_every_form_of_point(void) {
  pairlane_bytes known[3];
  read_tokens("bn254.pair.txt", known, 3);
  pairlane_results* kept = NULL;
  pairlane_results* prepared = NULL;
  EXPECT(pairlane_decode(engine, "bn254", "standard", 1, known, 1, &kept) == PAIRLANE_OK);
  EXPECT(pairlane_prepare(engine, "bn254", NULL, 2, known, 2, &prepared) == PAIRLANE_OK);
  EXPECT(pairlane_result_status(prepared, 0) == PAIRLANE_BAD_LENGTH &&
         pairlane_result_point(prepared, 0) == NULL);

  const pairlane_point_view p = {.kept = pairlane_result_point(kept, 0)};
  const pairlane_point_view q = {.kept = pairlane_result_point(prepared, 1)};
  const pairlane_point_pair pairs[] = {{{known[0]}, {known[1]}}, {p, q}, {p, {known[0]}}, {q, q}};
  EXPECT(pairlane_pair(engine, "bn254", NULL, pairs, 3, fresh()) == PAIRLANE_OK);
  EXPECT(pairlane_results_count(results) == 3 && has_value(0, known[2]) && has_value(1, known[2]));
  EXPECT(pairlane_result_value(results, 2).size == 0 && !pairlane_result_is_true(results, 0));

  const pairlane_job jobs[] = {{pairs + 1, 1}, {pairs, 3}, {.packed = {known[0].data, 192}}, {NULL, 0}};
  EXPECT(pairlane_product(engine, "bn254", NULL, jobs, 4, fresh()) == PAIRLANE_OK);
  EXPECT(has_value(0, known[2]) && has_value(2, known[2]));
  EXPECT(pairlane_result_pair(results, 1) == 2 && pairlane_result_group(results, 1) == 2);
  EXPECT(strstr(pairlane_result_message(results, 1), "the G2 point has 64 bytes") != NULL);
  EXPECT(pairlane_result_pair(results, 0) == -1 && *pairlane_result_message(results, 0) == 0);
  for (unsigned bits = 0; bits <= 128; bits += 64) {
    EXPECT(pairlane_check(engine, "bn254", NULL, bits, jobs, 4, fresh()) == PAIRLANE_OK);
    for (size_t job = 0; job < 5; ++job) EXPECT(pairlane_result_is_true(results, job) == (job == 3));
  }
  EXPECT(pairlane_result_status(results, 4) == PAIRLANE_INVALID_ARGUMENT);

  EXPECT(is_refused(pairlane_pair(engine, "bn254", NULL, pairs, 4, fresh()),
                    "a point of G2 stands for one of G1"));
  EXPECT(is_refused(pairlane_pair(engine, "bls12-381", NULL, pairs, 2, fresh()), "the curves differ"));
  pairlane_results_free(kept);
  pairlane_results_free(prepared);
}

static void verifies_signatures(void) {
  pairlane_bytes known[3];
  read_tokens("bls/order13.txt", known, 3);
  pairlane_results* kept = NULL;
  EXPECT(pairlane_decode(engine, "bls12-381", NULL, 1, known, 1, &kept) == PAIRLANE_OK);
  const pairlane_point_view keys[] = {{known[0]}, {.kept = pairlane_result_point(kept, 0)}};
  const pairlane_bls_part parts[] = {{keys, 1, known[1]}, {keys + 1, 1, known[1]}, {keys, 2, known[1]}};
  const pairlane_bls_item items[] = {
      {parts, 1, known[2]}, {parts + 1, 1, known[2]}, {parts + 2, 1, known[2]}, {NULL, 0, known[2]}};
  EXPECT(pairlane_verify_bls(engine, kNothing, 64, items, 4, fresh()) == PAIRLANE_OK);
  for (size_t job = 0; job < 4; ++job) EXPECT(pairlane_result_is_true(results, job) == (job < 2));
  EXPECT(pairlane_result_status(results, 2) == PAIRLANE_OK &&
         pairlane_result_status(results, 3) == PAIRLANE_BAD_INPUT);
  EXPECT(pairlane_verify_bls(engine, known[1], 64, items, 1, fresh()) == PAIRLANE_OK &&
         !pairlane_result_is_true(results, 0));
  pairlane_results_free(kept);
}

static void verifies_proofs(void) {
  const pairlane_bytes proof = read_whole("groth16/snarkjs-bn254.proof.json");
  const pairlane_bytes inputs = read_whole("groth16/snarkjs-bn254.public.json");
  const pairlane_groth16_proof proofs[] = {
      {inputs, proof}, {proof, inputs}, {proof, {(const uint8_t*)"[1,2]", 5}}};
  pairlane_groth16_key* key = NULL;
  EXPECT(pairlane_groth16_key_new(engine, "gnark", "bn254", inputs, &key) == PAIRLANE_BAD_LENGTH &&
         key == NULL);
  EXPECT(pairlane_groth16_key_new(engine, "snarkjs", NULL, read_whole("groth16/snarkjs-bn254.key.json"),
                                  &key) == PAIRLANE_OK);
  EXPECT(pairlane_verify_groth16(engine, key, 64, proofs, 3, fresh()) == PAIRLANE_OK);
  EXPECT(pairlane_result_status(results, 0) == PAIRLANE_BAD_INPUT);
  for (size_t job = 0; job < 3; ++job) EXPECT(pairlane_result_is_true(results, job) == (job == 1));
  pairlane_groth16_key_free(key);
}

static void verifies_openings(void) {
  pairlane_bytes known[4];
  read_tokens("kzg/openings.txt", known, 4);
  const pairlane_kzg_opening openings[] = {{known[0], known[1], known[2], known[3]},
                                           {known[0], known[0], known[2], known[3]}};
  EXPECT(pairlane_verify_kzg(engine, NULL, 128, openings, 2, fresh()) == PAIRLANE_OK);
  EXPECT(pairlane_result_is_true(results, 0) && pairlane_result_status(results, 1) == PAIRLANE_BAD_LENGTH);
  const pairlane_point_view setup = {known[0]};
  EXPECT(is_refused(pairlane_verify_kzg(engine, &setup, 64, openings, 1, fresh()), "the setup's [tau]G2"));
}

static void refuses_misuse(void) {
  const pairlane_point_pair pair = {{kNothing}, {kNothing}};
  const pairlane_job jobs[] = {{&pair, 1}, {&pair, 1, {pool, 1}}, {.packed = {NULL, 1}}};
  EXPECT(is_refused(pairlane_check(NULL, "bn254", NULL, 0, NULL, 0, fresh()), "the engine is NULL"));
  EXPECT(is_refused(pairlane_check(engine, NULL, NULL, 0, NULL, 0, fresh()), "the curve is NULL"));
  EXPECT(is_refused(pairlane_check(engine, "bn255", NULL, 0, NULL, 0, fresh()), "choose from bn254"));
  EXPECT(is_refused(pairlane_check(engine, "bn254", "eip2537", 0, NULL, 0, fresh()), "has no encoding"));
  EXPECT(is_refused(pairlane_check(engine, "bn254", NULL, 32, NULL, 0, fresh()), "64 or 128"));
  EXPECT(is_refused(pairlane_check(engine, "bn254", NULL, 0, NULL, 1, fresh()), "the array of jobs is NULL"));
  EXPECT(is_refused(pairlane_check(engine, "bn254", NULL, 0, jobs + 2, 1, fresh()),
                    "job 0: a pointer to bytes is NULL"));
  EXPECT(is_refused(pairlane_check(engine, "bn254", NULL, 0, jobs, 2, fresh()), "job 1: it has both"));
  EXPECT(is_refused(pairlane_check(engine, "bn254", NULL, 0, NULL, 0, NULL), "output"));
  EXPECT(is_refused(pairlane_decode(engine, "bn254", NULL, 3, NULL, 0, fresh()), "1 or 2"));
  EXPECT(pairlane_check(engine, "bn254", NULL, 0, jobs, SIZE_MAX, fresh()) == PAIRLANE_OUT_OF_MEMORY);
  EXPECT(pairlane_check(engine, "bn254", NULL, 0, NULL, 0, fresh()) == PAIRLANE_OK && results != NULL);

  pairlane_engine* other = engine;
  EXPECT(pairlane_engine_new(1, "abacus", 0, &other) == PAIRLANE_INVALID_ARGUMENT && other == NULL);
  EXPECT(strcmp(pairlane_status_name(PAIRLANE_NOT_IN_SUBGROUP), "not_in_subgroup") == 0);
  EXPECT(strcmp(pairlane_status_name(257), "unknown") == 0 && strchr(pairlane_version(), '.') != NULL);
}

int main(void) {
  EXPECT(pairlane_engine_new(2, NULL, 1 << 20, &engine) == PAIRLANE_OK);
  pairs_with_every_form_of_point();
  verifies_signatures();
  verifies_proofs();
  verifies_openings();
  refuses_misuse();
  pairlane_results_free(results);
  pairlane_engine_free(engine);
  return failures > 0;
}
