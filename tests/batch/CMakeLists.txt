add_library(model_backends STATIC model_backends.cpp)
target_compile_options(model_backends PRIVATE -O1)  # it takes a minute to compile at -O2
target_link_libraries(model_backends PRIVATE pairlane pairlane_internal)

pairlane_test(batch_test
  SOURCES encodings_test.cpp engine_test.cpp eta_test.cpp cpus_test.cpp executor_test.cpp fixtures.cpp groups_test.cpp
          ibe_test.cpp tate_test.cpp
          known_answers_test.cpp lanes_test.cpp sharing_test.cpp strands_test.cpp
  LIBRARIES model_backends)
