file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)

set(template ${CMAKE_CURRENT_SOURCE_DIR}/examples.cpp.in)
set(script ${CMAKE_CURRENT_SOURCE_DIR}/extract.cmake)
add_custom_command(OUTPUT examples.cpp
                   COMMAND ${CMAKE_COMMAND} "-DPAGES=${pages}" -DTEMPLATE=${template} -DOUTPUT=examples.cpp -P ${script}
                   DEPENDS ${pages} ${template} ${script} VERBATIM)
add_executable(docs_examples examples.cpp)
target_link_libraries(docs_examples PRIVATE pairlane_client pairlane_internal pairlane_test_support)
target_compile_options(docs_examples PRIVATE -O0)
set_target_properties(docs_examples PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
add_dependencies(docs_examples pairlane_command pairlaned)

foreach(page IN LISTS pages)
  cmake_path(GET page STEM name)
  add_test(NAME Docs.${name} COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/check.py ${page} $<TARGET_FILE_DIR:pairlaned>
                                     $<TARGET_FILE:docs_examples> ${PROJECT_BINARY_DIR}/tools)
  set_tests_properties(Docs.${name} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()
