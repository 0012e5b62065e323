// What a call needs to know of the method that it serves. Messages cross as bytes, so that the daemon can
// weigh a request before it parses it.
#pragma once

#include <grpcpp/support/byte_buffer.h>

#include <functional>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include <google/protobuf/message.h>
#include <atomic>
#include <cstddef>
#include "batch/embed.hpp"
#include "service/daemon/daemon.hpp"
#include "service/daemon/refusal.hpp"

namespace pairlane::service {

/// A request that needs computing.
struct Request {
  std::shared_ptr<Task> task;
  std::size_t bytes;  ///< of memory, until its response has been sent
  grpc::ByteBuffer (*respond)(const Protocol&, std::span<const Answer>);
};

/// A response that is sent again whenever the daemon's health changes it.
using Watch = std::function<grpc::ByteBuffer()>;

using Reply = std::variant<grpc::ByteBuffer, Request, Watch>;

struct Method {
  std::string path;
  bool is_stream;  ///< of requests
  /// Throws Refusal.
  std::function<Reply(grpc::ByteBuffer&)> handle;
  /// A probe's calls have their own share, so that a proxy's traffic cannot fail its health checks.
  bool is_probe = false;
};

/// The methods refer to both arguments. Throws std::invalid_argument if the settings leave nothing to serve.
[[nodiscard]] std::vector<Method> pairing_methods(const Settings& settings,
                                                  const detail::SliceEngine& engine);

/// The methods refer to the argument.
[[nodiscard]] std::vector<Method> health_methods(const std::atomic<bool>& is_serving);

/// Empties the buffer, and returns about how much memory the message and views of its fields will take.
/// Throws Refusal if it is malformed, or has too many fields; that is found before any is stored.
std::size_t parse(grpc::ByteBuffer& buffer, google::protobuf::Message& message);

}  // namespace pairlane::service
