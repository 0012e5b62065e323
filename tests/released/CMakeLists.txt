# The C test is built twice: with today's header for the API, and with its own for the ABI.
foreach(kind api abi)
  add_executable(released_c_${kind} 0.1/c_test.c)
  target_link_libraries(released_c_${kind} PRIVATE pairlane::c)
  target_compile_options(released_c_${kind} PRIVATE -Wall -Wpedantic -Werror)
  set_target_properties(released_c_${kind} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
  if(PAIRLANE_SANITIZE)  # the library needs their runtime for C++
    set_target_properties(released_c_${kind} PROPERTIES LINKER_LANGUAGE CXX)
  endif()
  add_test(NAME Released.c_${kind} COMMAND released_c_${kind} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/tests/vectors)
endforeach()
target_include_directories(released_c_abi BEFORE PRIVATE 0.1/include)

add_test(NAME Released.unedited COMMAND sha256sum --check --quiet SHA256SUMS
         WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/0.1)

if(NOT PAIRLANE_BUILD_SERVICE)
  return()
endif()
add_executable(released_examples 0.1/examples.cpp)
target_link_libraries(released_examples PRIVATE pairlane_client pairlane_internal pairlane_test_support)
target_compile_definitions(released_examples PRIVATE Blob=ByteVector)  # a name in tests/support, which no user saw
target_compile_options(released_examples PRIVATE -O0)
add_dependencies(released_examples pairlane_command pairlaned)
add_test(NAME Released.examples COMMAND ${PROJECT_BINARY_DIR}/tools/venv/bin/python -B ${CMAKE_CURRENT_SOURCE_DIR}/examples.py
         $<TARGET_FILE_DIR:pairlaned> $<TARGET_FILE:released_examples> ${PROJECT_BINARY_DIR}/tools)
