// One gRPC call, from its headers to its status. A unary call is a stream of one request.
#pragma once

#include <grpcpp/server_context.h>
#include <grpcpp/support/async_stream.h>

#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "batch/embed.hpp"
#include "service/daemon/admission/admission.hpp"
#include "service/daemon/rpc/background.hpp"
#include "service/daemon/rpc/event.hpp"
#include "service/daemon/rpc/listener.hpp"
#include "service/daemon/rpc/methods.hpp"

namespace pairlane::service {

/// What every call works with.
struct Dependencies {
  Admission& admission;
  Scheduler& scheduler;
  Metrics& metrics;
  Background& background;
  Listener& listener;
  const bool identifies_clients;  ///< by their certificates
};

/// A Call is owned by its pending events, which all arrive on one network thread. Responses arrive on the
/// workers' threads, and large requests are parsed on the background thread.
class Call : public std::enable_shared_from_this<Call> {
 public:
  using Stream = grpc::ServerAsyncReaderWriter<grpc::ByteBuffer, grpc::ByteBuffer>;

  /// `on_end` is told when a call that began is over.
  Call(const Dependencies& dependencies, const Method& method, std::function<void(const Call&)> on_end);

  // For gRPC to fill in when a call arrives.
  grpc::ServerContext& context() { return context_; }
  Stream& stream() { return stream_; }

  void begin();
  /// Ends the call if it has waited since before `limit` for its client to send a request or to read a
  /// response. Returns true in the second case.
  bool end_if_stuck(Clock::time_point limit);
  void report_health();
  /// Takes no more work, and ends once what was admitted is answered. Health and Info are still answered.
  void stop();

 private:
  // A request, until its response has been sent.
  struct Exchange {
    std::optional<grpc::ByteBuffer> response = {};
    std::exception_ptr failure = {};
    std::shared_ptr<Task> task = {};     // until it is settled
    const Protocol* protocol = nullptr;  // if it is computed
    Clock::time_point arrived = {};
    std::size_t bytes = 0;
    std::size_t work = 0;
    std::shared_ptr<void> memory_lease = {};
    Budget::Lease work_lease = {};  // null while it waits for admission
  };

  void on_read(bool has_request);
  void handle(bool has_request);
  void on_written(bool is_sent);
  void on_done(bool /*always*/);
  void on_settled(Task& task, decltype(Request::respond) respond);

  // The rest are called with the lock held.
  void take(Reply reply);
  void admit_waiting_task();
  void close_with(const std::exception_ptr& failure);
  void drop_tasks();
  void advance();
  void write();
  void* tag(Event& event, void (Call::*handler)(bool));

  const Dependencies& dependencies_;
  const Method& method_;
  const std::function<void(const Call&)> on_end_;
  grpc::ServerContext context_;
  Stream stream_{&context_};
  Event read_, written_, done_;
  grpc::ByteBuffer request_;
  Clock::time_point arrived_;  // of request_
  std::string client_;

  std::mutex mutex_;
  Budget::Lease lease_;
  std::deque<Exchange> exchanges_;  // in order
  std::size_t bytes_ = 0;           // their sums
  std::size_t work_ = 0;
  Watch watch_;
  std::optional<grpc::Status> closing_;  // no more requests are taken, and this follows the responses
  const char* retry_after_ms_ = "";
  bool is_reading_ = false;
  bool is_parsing_ = false;  // which is part of reading, but no wait for the client
  bool is_writing_ = false;
  bool has_sent_headers_ = false;
  bool is_stopping_ = false;
  bool is_over_ = false;  // it has its status, or was cancelled
  Clock::time_point waiting_since_;
  Clock::duration waited_while_stopping_{};  // for earlier responses to be read
};

}  // namespace pairlane::service
