find_package(CLI11 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(prometheus-cpp CONFIG REQUIRED)
find_package(spdlog CONFIG REQUIRED)
find_package(Threads REQUIRED)

add_library(pairlane_address STATIC net/address.cpp)
target_link_libraries(pairlane_address PUBLIC pairlane PRIVATE $<BUILD_INTERFACE:pairlane_internal>)

# What the daemon and the client share. The command's local runs need none of it.
add_library(pairlane_wire STATIC net/grpc_versions.cpp net/pem.cpp net/resolve.cpp wire/fields.cpp wire/messages.cpp
                                 wire/strictness.cpp)
target_link_libraries(pairlane_wire PUBLIC pairlane_address pairlane_proto
                      PRIVATE $<BUILD_INTERFACE:pairlane_internal> OpenSSL::SSL)
target_precompile_headers(pairlane_wire PRIVATE ${PAIRLANE_STANDARD_HEADERS} <grpcpp/grpcpp.h> <pairlane/v1/pairlane.pb.h>)

add_library(pairlane_client STATIC client/channel.cpp client/client.cpp client/connection.cpp client/probe.cpp
                                   client/rpc.cpp client/servers.cpp)
add_library(pairlane::client ALIAS pairlane_client)
target_include_directories(pairlane_client PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/client/include>)
target_link_libraries(pairlane_client PUBLIC pairlane PRIVATE pairlane_wire $<BUILD_INTERFACE:pairlane_internal>)
target_precompile_headers(pairlane_client REUSE_FROM pairlane_wire)
set_target_properties(pairlane_client PROPERTIES EXPORT_NAME client)

# It lies beside the command, which loads it only for --server: cli/remote/remote.hpp says why.
add_library(pairlane_remote MODULE cli/load/generator.cpp cli/load/requests.cpp
                                   cli/load/stream_sender.cpp cli/load/unary_sender.cpp cli/remote/plugin.cpp)
target_link_libraries(pairlane_remote PRIVATE pairlane_client pairlane_wire pairlane_internal)
target_precompile_headers(pairlane_remote REUSE_FROM pairlane_wire)
if(NOT PAIRLANE_SANITIZE)  # whose runtime is in the command
  target_link_options(pairlane_remote PRIVATE LINKER:--no-undefined)
endif()
set_target_properties(pairlane_remote PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})

add_library(pairlane_flags STATIC flags.cpp)
target_link_libraries(pairlane_flags PUBLIC pairlane pairlane_internal PRIVATE CLI11::CLI11)

file(GLOB sources CONFIGURE_DEPENDS cli/input/*.cpp)
add_library(pairlane_reader STATIC ${sources})
target_link_libraries(pairlane_reader PUBLIC pairlane PRIVATE pairlane_internal)

file(GLOB sources CONFIGURE_DEPENDS cli/commands/*.cpp cli/output/*.cpp cli/pipeline/*.cpp)
add_executable(pairlane_command cli/main.cpp cli/load/plot.cpp cli/load/report.cpp cli/remote/loader.cpp ${sources})
target_include_directories(pairlane_command PRIVATE client/include)
target_link_libraries(pairlane_command PRIVATE pairlane_address pairlane_flags pairlane_reader
                                               nlohmann_json::nlohmann_json Threads::Threads ${CMAKE_DL_LIBS})
target_compile_definitions(pairlane_command PRIVATE PAIRLANE_REMOTE_FILE="$<TARGET_FILE_NAME:pairlane_remote>"
                                                    PAIRLANE_REMOTE_FOLDER="${PAIRLANE_REMOTE_FOLDER}")
target_compile_options(pairlane_command PRIVATE ${PAIRLANE_QUIET_SORT})
target_precompile_headers(pairlane_command PRIVATE ${PAIRLANE_STANDARD_HEADERS} ../batch/embed.hpp)
set_target_properties(pairlane_command PROPERTIES OUTPUT_NAME pairlane)
add_dependencies(pairlane_command pairlane_remote)
if(NOT PAIRLANE_SANITIZE)  # these run little code for each job, and are slow to compile
  set_property(TARGET pairlane_command pairlane_flags APPEND PROPERTY COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
endif()

file(GLOB sources CONFIGURE_DEPENDS daemon/rpc/*.cpp daemon/admission/*.cpp)
add_library(pairlane_daemon STATIC daemon/log.cpp daemon/metrics.cpp daemon/server.cpp daemon/tls.cpp ${sources})
target_link_libraries(pairlane_daemon PUBLIC pairlane_wire pairlane_health_proto pairlane_reflection pairlane_internal
                                             fmt::fmt nlohmann_json::nlohmann_json prometheus-cpp::pull spdlog::spdlog)
target_precompile_headers(pairlane_daemon REUSE_FROM pairlane_wire)

add_executable(pairlaned daemon/linger.cpp daemon/main.cpp)
target_link_libraries(pairlaned PRIVATE pairlane_daemon pairlane_flags)
