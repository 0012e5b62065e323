foreach(language python go)
  add_test(NAME Client.${language} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check.sh ${language}
                                           $<TARGET_FILE_DIR:pairlaned> ${CMAKE_CURRENT_BINARY_DIR}/${language})
endforeach()
# It starts first: with an empty cache, Go takes most of a minute to compile gRPC.
set_tests_properties(Client.go PROPERTIES SKIP_RETURN_CODE 77 COST 1000)
