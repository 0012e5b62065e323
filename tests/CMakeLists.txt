find_package(GTest CONFIG REQUIRED)
include(GoogleTest)

add_library(pairlane_test_flags INTERFACE)
target_link_libraries(pairlane_test_flags INTERFACE pairlane_internal GTest::gmock_main)
# Test bodies gain nothing from the optimiser, and take twice as long to compile with it.
target_compile_options(pairlane_test_flags INTERFACE -O0)
if(PAIRLANE_SANITIZE)
  target_compile_options(pairlane_test_flags INTERFACE -fno-sanitize=fuzzer-no-link)
endif()

# It is a program, since a library's headers are compiled with other flags.
add_executable(test_headers ${PAIRLANE_EMPTY_SOURCE})
target_link_libraries(test_headers PRIVATE pairlane_test_flags)
target_precompile_headers(test_headers PRIVATE ${PAIRLANE_STANDARD_HEADERS} <gmock/gmock.h>)
set_target_properties(test_headers PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

# pairlane_test(NAME SOURCES ... [LIBRARIES ...] [HEADERS ...] [LABEL name]) builds one GoogleTest program and
# registers its cases. HEADERS are precompiled beside the usual ones.
function(pairlane_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" LABEL "SOURCES;LIBRARIES;HEADERS")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE pairlane pairlane_test_flags pairlane_test_support ${arg_LIBRARIES})
  if(arg_HEADERS)
    target_precompile_headers(${name} PRIVATE ${PAIRLANE_STANDARD_HEADERS} <gmock/gmock.h> ${arg_HEADERS})
  else()
    target_precompile_headers(${name} REUSE_FROM test_headers)
  endif()
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES DISCOVERY_TIMEOUT 60
                       PROPERTIES LABELS "${arg_LABEL}")
endfunction()

add_library(pairlane_test_support STATIC support/vectors.cpp)
target_link_libraries(pairlane_test_support PRIVATE pairlane_internal)
target_compile_definitions(pairlane_test_support PRIVATE PAIRLANE_VECTORS="${CMAKE_CURRENT_SOURCE_DIR}/vectors")

add_library(pairlane_samples STATIC support/blobs.cpp support/samples.cpp)
target_link_libraries(pairlane_samples PUBLIC pairlane PRIVATE pairlane_internal pairlane_test_support)
target_compile_options(pairlane_samples PRIVATE -O0)

add_subdirectory(core)
add_subdirectory(batch)
add_subdirectory(released)
if(PAIRLANE_BUILD_SERVICE)
  add_subdirectory(service)
  add_subdirectory(clients)
  add_subdirectory(deploy)
  add_subdirectory(docs)
  add_subdirectory(fuzz)
endif()
