find_package(nlohmann_json CONFIG REQUIRED)

add_library(pairlane_test_programs STATIC process.cpp programs.cpp socket.cpp)
target_link_libraries(pairlane_test_programs PRIVATE pairlane pairlane_internal pairlane_test_support GTest::gtest)
target_compile_options(pairlane_test_programs PRIVATE -O0)
target_compile_definitions(
  pairlane_test_programs
  PRIVATE PAIRLANE_COMMAND="$<TARGET_FILE:pairlane_command>" PAIRLANE_DAEMON="$<TARGET_FILE:pairlaned>"
          PAIRLANE_TOOLS="${PROJECT_BINARY_DIR}/tools/bin")

pairlane_test(reader_test SOURCES json_splitter_test.cpp pipeline_test.cpp reader_test.cpp text_test.cpp LIBRARIES pairlane_reader
              pairlane_address pairlane_test_programs)
pairlane_test(command_test SOURCES command_test.cpp gen_test.cpp ibe_command_test.cpp limits_test.cpp
              streaming_test.cpp verify_command_test.cpp LIBRARIES pairlane_test_programs nlohmann_json::nlohmann_json)
pairlane_test(
  daemon_test
  SOURCES backoff_test.cpp balancer_test.cpp blobs_test.cpp budget_test.cpp client_test.cpp cut_off_test.cpp load_test.cpp msm_test.cpp
          operations_test.cpp overload_test.cpp peer.cpp rpc_test.cpp scheduling_test.cpp server_flag_test.cpp tls_test.cpp
          transport_test.cpp verify_rpc_test.cpp versions_test.cpp
  LIBRARIES pairlane_test_programs pairlane_client pairlane_daemon pairlane_samples pairlane_proto_stubs
            pairlane_health_proto_stubs
  HEADERS <grpcpp/grpcpp.h> <pairlane/v1/pairlane.grpc.pb.h>
  LABEL threads)
target_compile_definitions(daemon_test PRIVATE PAIRLANE_HAPROXY_CONFIG="${PROJECT_SOURCE_DIR}/deploy/haproxy.cfg")
target_compile_options(daemon_test PRIVATE -Wno-dangling-else)  # GoogleTest's macros, under an `if`
add_dependencies(command_test pairlane_command pairlaned)
add_dependencies(daemon_test pairlane_command pairlaned)
