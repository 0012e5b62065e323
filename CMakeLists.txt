cmake_minimum_required(VERSION 3.25)
project(pairlane VERSION 0.2.0 DESCRIPTION "Cryptographic pairings in batches" LANGUAGES C CXX)

option(PAIRLANE_BUILD_SERVICE "Build the command and the daemon (needs gRPC)" ${PROJECT_IS_TOP_LEVEL})
option(PAIRLANE_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(PAIRLANE_BUILD_BENCH "Build the benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(PAIRLANE_BUILD_PYTHON "Build the Python module, as pip does" OFF)
option(PAIRLANE_INSTALL "Give cmake --install and CPack their rules" ${PROJECT_IS_TOP_LEVEL})
set(PAIRLANE_CURVES all CACHE STRING "The curves to build, such as bn254;bls12-381")
set(PAIRLANE_BACKENDS all CACHE STRING "The backends to build beside portable, such as avx2-vertical;adx")
set(PAIRLANE_SANITIZE "" CACHE STRING "Clang's sanitizers, as for -fsanitize")
option(PAIRLANE_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(PAIRLANE_REMOTE_FOLDER ../lib/pairlane)  # of the command's plug-in, from the installed command
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  set(PAIRLANE_X86 ON)
endif()

# Our own targets link this privately. It has no -m flag: one binary runs on every CPU.
add_library(pairlane_internal INTERFACE)
target_include_directories(pairlane_internal INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_options(pairlane_internal INTERFACE -Wall -Wextra -Wshadow $<$<BOOL:${PAIRLANE_WERROR}>:-Werror>)

# For the backends' sources. They are vectorised by hand, and GCC's own vectoriser makes the scalar ones slower.
# They are tuned, and checked for constant time, at -O2.
add_library(pairlane_kernels INTERFACE)
target_link_libraries(pairlane_kernels INTERFACE pairlane_internal)
target_compile_options(pairlane_kernels INTERFACE $<$<NOT:$<CONFIG:Debug>>:-O2> -fno-tree-vectorize
                                                  -fvisibility-inlines-hidden)

if(PAIRLANE_SANITIZE)
  add_compile_options(-fsanitize=${PAIRLANE_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${PAIRLANE_SANITIZE})
  add_compile_definitions(PAIRLANE_SANITIZED)
  # The arithmetic shares nothing between threads, and has no branches for a fuzzer to learn from. UBSan's tests
  # of pointers would double its time to compile, and ASan watches the same accesses. Moving its frames off the
  # stack, to find uses after a return, would double its time to run.
  target_compile_options(pairlane_kernels INTERFACE
    -O1 -DPAIRLANE_SPARE_KERNELS -fsanitize-ignorelist=${PROJECT_SOURCE_DIR}/tests/kernels.ignore
    -fno-sanitize=thread,fuzzer-no-link,alignment,null,object-size,pointer-overflow)
  if(PAIRLANE_SANITIZE MATCHES address)
    target_compile_options(pairlane_kernels INTERFACE -fsanitize-address-use-after-return=never)
  endif()
endif()

# For the users of std::stable_sort, which in libstdc++ 12 calls a function that Clang warns is deprecated.
set(PAIRLANE_QUIET_SORT $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)

# For target_precompile_headers. Most files take longer to read these than to compile.
set(PAIRLANE_STANDARD_HEADERS <algorithm> <chrono> <functional> <memory> <mutex> <optional> <ranges> <span> <string>
                              <variant> <vector>)
# For a target that is there only to precompile headers for several others.
set(PAIRLANE_EMPTY_SOURCE ${PROJECT_BINARY_DIR}/empty.cpp)
file(CONFIGURE OUTPUT ${PAIRLANE_EMPTY_SOURCE} CONTENT "")

add_subdirectory(core)
if(PAIRLANE_CORE_ONLY)  # for the preset `aarch64`
  enable_testing()
  add_subdirectory(tests/cross)
  return()
endif()
add_subdirectory(batch)
if(PAIRLANE_BUILD_SERVICE)
  add_subdirectory(proto)
  add_subdirectory(service)
endif()
# The sanitizers' presets compile at -O0, to be done sooner. That is too slow for what handles each byte or point.
foreach(target pairlane_core pairlane pairlane_reader)
  if(PAIRLANE_SANITIZE MATCHES address AND TARGET ${target})
    target_compile_options(${target} PRIVATE -O1)
  endif()
endforeach()
if(PAIRLANE_SANITIZE)  # batch asserts its preconditions
  target_compile_options(pairlane PRIVATE -UNDEBUG)
endif()
if(PAIRLANE_INSTALL)
  add_subdirectory(deploy)
endif()
if(PAIRLANE_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(PAIRLANE_BUILD_BENCH)
  add_subdirectory(bench)
endif()
