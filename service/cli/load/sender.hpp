// The two ways in which `pairlane load` sends its requests: as unary calls, and on a stream.
#pragma once

#include <grpcpp/support/status.h>

#include <memory>

#include "service/cli/load/requests.hpp"

namespace pairlane::service {

using LoadClock = std::chrono::steady_clock;

struct Ticket {
  std::size_t number;  ///< of the request
  LoadClock::time_point due;
};

struct Ending {
  const grpc::Status& status;
  bool was_refused;  ///< for want of room
  grpc::ByteBuffer& response;
};

/// One connection. It sends a request again if its daemon is lost, but not after a refusal, which is a
/// result.
class Sender {
 public:
  using Report = std::function<void(Ticket, Ending)>;

  virtual ~Sender() = default;

  /// Any thread may call this, and so may `report`.
  virtual void send(Ticket ticket) = 0;
  /// Reports each request's end once, and returns after stop(). It may then be called again.
  virtual void collect(const Report& report) = 0;
  /// No request may be outstanding.
  virtual void stop() = 0;
};

// The requests must outlive the sender. These throw as Client's constructor does.

/// Each call goes to the least busy of the servers.
std::unique_ptr<Sender> unary_sender(const ClientOptions& options, const LoadRequests& requests);
/// The stream goes to the server of that index, and to the next one if that is lost.
std::unique_ptr<Sender> stream_sender(const ClientOptions& options, const LoadRequests& requests,
                                      std::size_t server);

}  // namespace pairlane::service
