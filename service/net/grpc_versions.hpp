// All that is written twice: for Debian 12's gRPC 1.51, and for a current one.
#pragma once

#include <memory>
#include <string_view>

struct grpc_server_credentials;
namespace grpc {
class ServerCredentials;
}

namespace pairlane::service {

struct GrpcLogEntry {
  bool is_error;
  std::string_view file;
  int line;
  std::string_view text;
};

/// From now on, gRPC and protobuf write nothing to standard error. Any thread may call the handler.
/// Call it once, before gRPC starts.
void divert_grpc_log(void (*handler)(const GrpcLogEntry&));

/// Call it before making a channel.
void prepare_to_connect();

/// Takes over credentials that were made with gRPC's C interface.
[[nodiscard]] std::shared_ptr<grpc::ServerCredentials> adopt(grpc_server_credentials* credentials);

}  // namespace pairlane::service
