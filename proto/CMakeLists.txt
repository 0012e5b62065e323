# Debian's protobuf has no package configuration, and gRPC's expects protobuf to be found already.
find_package(Protobuf REQUIRED)
find_package(gRPC CONFIG REQUIRED)

# pairlane_stubs(NAME ROOT STEM) builds the messages of ROOT/STEM.proto as NAME. Its stubs, which only tests use,
# are NAME_stubs.
function(pairlane_stubs name root stem)
  set(out ${CMAKE_CURRENT_BINARY_DIR}/${stem})
  set(generated ${out}.pb.h ${out}.pb.cc ${out}.grpc.pb.h ${out}.grpc.pb.cc)
  add_custom_command(
    OUTPUT ${generated}
    COMMAND protobuf::protoc --proto_path=${root} --plugin=protoc-gen-grpc=$<TARGET_FILE:gRPC::grpc_cpp_plugin>
            --cpp_out=${CMAKE_CURRENT_BINARY_DIR} --grpc_out=${CMAKE_CURRENT_BINARY_DIR} ${root}/${stem}.proto
    DEPENDS ${root}/${stem}.proto
    VERBATIM)
  add_library(${name} STATIC ${out}.pb.h ${out}.pb.cc)
  target_include_directories(${name} SYSTEM PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}>)
  target_link_libraries(${name} PUBLIC gRPC::grpc++ protobuf::libprotobuf)
  add_library(${name}_stubs STATIC EXCLUDE_FROM_ALL ${out}.grpc.pb.cc)
  target_link_libraries(${name}_stubs PUBLIC ${name})
endfunction()

pairlane_stubs(pairlane_proto ${CMAKE_CURRENT_SOURCE_DIR} pairlane/v1/pairlane)

find_path(PAIRLANE_GRPC_PROTOS grpc/health/v1/health.proto PATH_SUFFIXES share/grpc-proto REQUIRED
          DOC "The standard gRPC services, as in Debian's grpc-proto")
pairlane_stubs(pairlane_health_proto ${PAIRLANE_GRPC_PROTOS} grpc/health/v1/health)

# Imported targets are not seen outside this folder.
add_library(pairlane_reflection INTERFACE)
target_link_libraries(pairlane_reflection INTERFACE gRPC::grpc++_reflection)
