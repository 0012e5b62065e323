find_package(GTest CONFIG REQUIRED)
include(GoogleTest)

# pairlane_test(NAME SOURCES ... [LIBRARIES ...] [LABEL name]) builds one GoogleTest program and registers its cases.
function(pairlane_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" LABEL "SOURCES;LIBRARIES")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE pairlane pairlane_internal pairlane_test_support GTest::gmock_main
                                        ${arg_LIBRARIES})
  # Test bodies gain nothing from the optimiser, and take twice as long to compile with it.
  target_compile_options(${name} PRIVATE -O0)
  if(PAIRLANE_SANITIZE)
    target_compile_options(${name} PRIVATE -fno-sanitize=fuzzer-no-link)
  endif()
  target_precompile_headers(${name} PRIVATE ${PAIRLANE_STANDARD_HEADERS} <gmock/gmock.h>)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES DISCOVERY_TIMEOUT 60
                       PROPERTIES LABELS "${arg_LABEL}")
endfunction()

add_library(pairlane_test_support STATIC support/vectors.cpp)
target_link_libraries(pairlane_test_support PRIVATE pairlane_internal)
target_compile_definitions(pairlane_test_support PRIVATE PAIRLANE_VECTORS="${CMAKE_CURRENT_SOURCE_DIR}/vectors")

add_library(pairlane_samples STATIC support/samples.cpp)
target_link_libraries(pairlane_samples PUBLIC pairlane PRIVATE pairlane_internal)
target_compile_options(pairlane_samples PRIVATE -O0)

add_subdirectory(core)
add_subdirectory(batch)
if(PAIRLANE_BUILD_SERVICE)
  add_subdirectory(service)
  add_subdirectory(clients)
  add_subdirectory(deploy)
  add_subdirectory(docs)
  add_subdirectory(fuzz)
endif()
