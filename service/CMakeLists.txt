find_package(CLI11 CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(prometheus-cpp CONFIG REQUIRED)
find_package(spdlog CONFIG REQUIRED)
find_package(Threads REQUIRED)

set(grpc_headers ${PAIRLANE_STANDARD_HEADERS} <grpcpp/grpcpp.h> <pairlane/v1/pairlane.grpc.pb.h>)

add_library(pairlane_service STATIC net/address.cpp wire/claims.cpp wire/solve.cpp)
target_link_libraries(pairlane_service PUBLIC pairlane PRIVATE $<BUILD_INTERFACE:pairlane_internal>)

add_library(pairlane_network STATIC net/pem.cpp net/resolve.cpp)
target_link_libraries(pairlane_network PUBLIC pairlane_service PRIVATE $<BUILD_INTERFACE:pairlane_internal> OpenSSL::Crypto)

add_library(pairlane_client STATIC client/channel.cpp client/client.cpp wire/strictness.cpp)
add_library(pairlane::client ALIAS pairlane_client)
target_include_directories(pairlane_client PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/client/include>)
target_link_libraries(pairlane_client PUBLIC pairlane
                      PRIVATE pairlane_network pairlane_proto $<BUILD_INTERFACE:pairlane_internal>)
set_target_properties(pairlane_client PROPERTIES EXPORT_NAME client)

# Beside the command, which loads it only for --server: cli/remote/plugin.hpp says why.
add_library(pairlane_remote MODULE cli/load/generator.cpp cli/load/requests.cpp cli/remote/plugin.cpp
                                   client/stream.cpp client/stream_pool.cpp)
target_link_libraries(pairlane_remote PRIVATE pairlane_client pairlane_proto pairlane_internal)
target_precompile_headers(pairlane_remote PRIVATE ${grpc_headers})
if(NOT PAIRLANE_SANITIZE)  # whose runtime is in the command
  target_link_options(pairlane_remote PRIVATE LINKER:--no-undefined)
endif()
set_target_properties(pairlane_remote PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})

add_library(pairlane_reader STATIC cli/commands/claim_lines.cpp cli/input/titles.cpp cli/input/input.cpp cli/input/job_reader.cpp cli/input/json_splitter.cpp
                                   cli/input/line_parser.cpp)
target_link_libraries(pairlane_reader PUBLIC pairlane_service PRIVATE pairlane_internal)

add_executable(pairlane_command cli/commands/pairs.cpp cli/output/format.cpp cli/commands/gen.cpp cli/commands/ibe.cpp cli/commands/key_files.cpp
                                cli/pipeline/lines.cpp cli/commands/load.cpp cli/load/plot.cpp cli/load/report.cpp cli/main.cpp
                                cli/output/output.cpp cli/output/progress.cpp cli/remote/loader.cpp cli/commands/verify.cpp cli/pipeline/runner.cpp)
target_include_directories(pairlane_command PRIVATE client/include)
target_link_libraries(pairlane_command PRIVATE pairlane_reader pairlane_internal CLI11::CLI11
                                               nlohmann_json::nlohmann_json Threads::Threads ${CMAKE_DL_LIBS})
target_compile_definitions(pairlane_command PRIVATE PAIRLANE_REMOTE_FILE="$<TARGET_FILE_NAME:pairlane_remote>"
                                                    PAIRLANE_REMOTE_FOLDER="${PAIRLANE_REMOTE_FOLDER}")
target_compile_options(pairlane_command PRIVATE ${PAIRLANE_QUIET_SORT})
target_precompile_headers(pairlane_command PRIVATE ${PAIRLANE_STANDARD_HEADERS})
set_target_properties(pairlane_command PROPERTIES OUTPUT_NAME pairlane)
add_dependencies(pairlane_command pairlane_remote)

# The parts of the daemon that know nothing of gRPC.
add_library(pairlane_scheduling STATIC daemon/schedule/budget.cpp daemon/schedule/claim_list.cpp daemon/schedule/fair_queue.cpp daemon/schedule/task.cpp)
target_link_libraries(pairlane_scheduling PUBLIC pairlane_service PRIVATE pairlane_internal)

add_library(pairlane_daemon STATIC daemon/schedule/admission.cpp daemon/rpc/call.cpp daemon/rpc/health_service.cpp daemon/rpc/listener.cpp
                                   daemon/log.cpp daemon/metrics.cpp daemon/rpc/pairing_service.cpp daemon/rpc/parse.cpp
                                   daemon/schedule/scheduler.cpp daemon/server.cpp daemon/rpc/dispatcher.cpp daemon/rpc/unknown_fields.cpp)
target_link_libraries(pairlane_daemon PUBLIC pairlane_scheduling pairlane_network pairlane_proto pairlane_health_proto
                                             pairlane_reflection pairlane_internal nlohmann_json::nlohmann_json
                                             prometheus-cpp::pull spdlog::spdlog)
target_precompile_headers(pairlane_daemon PRIVATE ${grpc_headers})

add_executable(pairlaned daemon/main.cpp)
target_link_libraries(pairlaned PRIVATE pairlane_daemon CLI11::CLI11)
