/* Two checks on bn254. cc check.c $(pkg-config --cflags --libs pairlane-c) */
#include <pairlane/pairlane.h>
#include <stdio.h>

int main(void) {
  /* Calldata of one pair each: two points at infinity, and then (0, 1), which is not on the curve. */
  const uint8_t good[192] = {0};
  const uint8_t bad[192] = {[63] = 1};
  const pairlane_job jobs[] = {{.packed = {good, sizeof good}}, {.packed = {bad, sizeof bad}}};

  pairlane_engine* engine = NULL;
  pairlane_results* results = NULL;
  pairlane_status status = pairlane_engine_new(0, NULL, 0, &engine);
  if (status == PAIRLANE_OK) status = pairlane_check(engine, "bn254", NULL, 0, jobs, 2, &results);
  if (status != PAIRLANE_OK) fprintf(stderr, "%s\n", pairlane_last_error());

  for (size_t job = 0; job < pairlane_results_count(results); ++job) {
    const pairlane_status fault = pairlane_result_status(results, job);
    if (fault != PAIRLANE_OK) {
      puts(pairlane_status_name(fault));
    } else {
      puts(pairlane_result_is_true(results, job) ? "true" : "false");
    }
  }
  pairlane_results_free(results);
  pairlane_engine_free(engine);
  return status;
}
