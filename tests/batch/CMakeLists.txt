add_library(model_backends STATIC model_backends.cpp)
target_compile_options(model_backends PRIVATE -O1)  # it takes a minute to compile at -O2
target_link_libraries(model_backends PRIVATE pairlane pairlane_internal)

set(PAIRLANE_PUBLIC_VECTORS ${PROJECT_SOURCE_DIR}/../shared/vectors/public
    CACHE PATH "Other projects' test vectors. Their tests are skipped if it is absent.")

pairlane_test(batch_test
  SOURCES bls_test.cpp cpus_test.cpp encodings_test.cpp engine_test.cpp eta_test.cpp executor_test.cpp fixtures.cpp
          folding_test.cpp groth16_test.cpp groups_test.cpp ibe_test.cpp known_answers_test.cpp kzg_test.cpp
          lanes_test.cpp public_vectors_test.cpp sharing_test.cpp strands_test.cpp tate_test.cpp
  LIBRARIES model_backends pairlane_samples)
set_source_files_properties(public_vectors_test.cpp
                            PROPERTIES COMPILE_DEFINITIONS PAIRLANE_PUBLIC_VECTORS="${PAIRLANE_PUBLIC_VECTORS}")
