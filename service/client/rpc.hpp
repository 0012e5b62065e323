// One unary call to whichever of several servers answers it. This is the only place that resends a request.
// gRPC's own retries would not do: they stop once a response has begun, and after five attempts.
#pragma once

#include <grpcpp/alarm.h>
#include <grpcpp/channel.h>
#include <grpcpp/client_context.h>
#include <grpcpp/completion_queue.h>

#include <map>
#include <mutex>

#include "pairlane/client.hpp"
#include "service/client/backoff.hpp"
#include "service/client/probe.hpp"

namespace pairlane::service {

/// A channel to each server, and how busy each is. Threads may share it.
class Servers {
 public:
  /// Throws as Client's constructor does.
  explicit Servers(const ClientOptions& options);

 private:
  friend class Rpc;

  struct Server {
    std::string name;
    std::shared_ptr<grpc::Channel> channel;
    unsigned in_flight = 0;
    std::size_t last_turn = 0;
  };

  /// Removes and returns the best candidate. Returns null while it is too early to tell which is best.
  Server* take(std::vector<Server*>& candidates);
  void release(Server& server);

  std::mutex mutex_;
  std::vector<Server> servers_;
  std::size_t turns_ = 0;
  std::shared_ptr<Probe> probe_;
};

/// It works in rounds. A round tries each server until one answers, and a pause comes before the next round.
class Rpc {
 public:
  using Deadline = std::chrono::system_clock::time_point;

  /// The call ends once it has been refused for want of room more than `max_refusals` times.
  Rpc(Servers& servers, const std::string& path, const grpc::ByteBuffer& request, Deadline deadline,
      unsigned max_refusals, grpc::CompletionQueue& queue);

  /// After this, and after each resume() that returns false, the queue will give this object's address once.
  void start();
  /// Call this each time that the queue returns this object's address. Returns true when the call is over.
  [[nodiscard]] bool resume();

  grpc::Status status;
  grpc::ByteBuffer response;
  bool was_refused = false;  ///< it ended because the daemons had no room, which they may have later

 private:
  [[nodiscard]] std::optional<RetryReason> classify() const;
  void begin_round();
  void pause(Backoff::Pause time);
  bool end(const std::string& message);

  Servers& servers_;
  const std::string& path_;
  const grpc::ByteBuffer& request_;
  const Deadline deadline_;
  unsigned refusals_left_;
  grpc::CompletionQueue& queue_;
  Backoff backoff_;
  bool was_dropped_ = false;
  std::optional<grpc::Alarm> alarm_;

  // The state of the current round.
  std::vector<Servers::Server*> untried_;
  std::map<std::string, std::string> failures_;
  RetryReason reason_ = RetryReason::no_daemon;

  // The state of the current attempt. The server is null during a pause.
  Servers::Server* server_ = nullptr;
  bool was_connected_ = false;
  std::optional<grpc::ClientContext> context_;
};

}  // namespace pairlane::service
