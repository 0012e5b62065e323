foreach(case systemd_verify systemd_security kubernetes haproxy prometheus_config prometheus_alerts
             dashboard_queries series_names
             image_authorities image_build_packages image_runtime_packages daemon_flags)
  add_test(NAME Deploy.${case} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check.sh ${case} $<TARGET_FILE_DIR:pairlaned>)
endforeach()
set_tests_properties(Deploy.image_runtime_packages PROPERTIES SKIP_RETURN_CODE 77)
