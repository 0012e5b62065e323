# For the preset `aarch64`, where the other libraries that pairlane needs are not at hand.
add_executable(core_answers core_answers.cpp ../support/vectors.cpp)
target_link_libraries(core_answers PRIVATE pairlane_core pairlane_internal)
target_compile_definitions(core_answers PRIVATE PAIRLANE_VECTORS="${PROJECT_SOURCE_DIR}/tests/vectors")
add_test(NAME CoreAnswers COMMAND core_answers)
