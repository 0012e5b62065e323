foreach(language python go)
  add_test(NAME Client.${language} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check.sh ${language}
                                           $<TARGET_FILE_DIR:pairlaned> ${CMAKE_CURRENT_BINARY_DIR}/${language})
endforeach()
set_tests_properties(Client.go PROPERTIES SKIP_RETURN_CODE 77)
