# For ./dev fuzz. They link only in the preset `asan`.
function(pairlane_fuzzer name)
  add_executable(fuzz_${name} EXCLUDE_FROM_ALL ${name}.cpp)
  target_link_libraries(fuzz_${name} PRIVATE pairlane pairlane_internal ${ARGN})
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  set_target_properties(fuzz_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
endfunction()

pairlane_fuzzer(backends)
pairlane_fuzzer(folds pairlane_samples pairlane_test_support)
pairlane_fuzzer(lines pairlane_reader)
pairlane_fuzzer(points)
pairlane_fuzzer(proofs)
pairlane_fuzzer(requests pairlane_daemon)
