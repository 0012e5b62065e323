find_package(nlohmann_json CONFIG REQUIRED)

add_library(model_backends STATIC model_backends.cpp)
target_compile_options(model_backends PRIVATE -O1)  # it takes a minute to compile at -O2
target_link_libraries(model_backends PRIVATE pairlane pairlane_internal)

set(PAIRLANE_PUBLIC_VECTORS ${PROJECT_SOURCE_DIR}/../shared/vectors/public
    CACHE PATH "Other projects' test vectors. Their tests are skipped if it is absent.")

pairlane_test(batch_test
  SOURCES blobs_test.cpp bls_bn254_test.cpp bls_test.cpp c_flat_test.cpp c_rules_test.cpp c_sums_test.cpp
          cpus_test.cpp encodings_test.cpp eta_test.cpp fair_queue_test.cpp fixtures.cpp folding_test.cpp
          groth16_commitments_test.cpp groth16_files_test.cpp groth16_test.cpp groups_test.cpp ibe_test.cpp
          key_table_test.cpp known_answers_test.cpp kzg_test.cpp lanes_test.cpp lifetimes_test.cpp msm_test.cpp
          polynomials_test.cpp public_vectors_test.cpp sanitizer_test.cpp scalar_test.cpp setup_test.cpp
          sharing_test.cpp signing_test.cpp strands_test.cpp subgroup_test.cpp table_test.cpp tate_test.cpp
  LIBRARIES model_backends pairlane_c_objects pairlane_samples nlohmann_json::nlohmann_json)
pairlane_test(threads_test SOURCES batcher_test.cpp engine_test.cpp executor_test.cpp
                           LIBRARIES pairlane_samples LABEL threads)
set_source_files_properties(public_vectors_test.cpp
                            PROPERTIES COMPILE_DEFINITIONS PAIRLANE_PUBLIC_VECTORS="${PAIRLANE_PUBLIC_VECTORS}")

add_test(NAME C.Exports COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/c_exports.sh $<TARGET_FILE:pairlane_c>
                                ${PROJECT_SOURCE_DIR}/batch/include/pairlane/pairlane.h
                                ${PROJECT_SOURCE_DIR}/batch/include/pairlane/flat.h)

# ./dev installs builds the example as users do. This target tells the linter that it is C.
add_executable(c_example EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/batch/c/examples/check.c)
target_link_libraries(c_example PRIVATE pairlane::c)

# For ./dev constant-time.
add_executable(constant_time EXCLUDE_FROM_ALL constant_time.cpp)
target_link_libraries(constant_time PRIVATE pairlane pairlane_internal)
set_target_properties(constant_time PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
