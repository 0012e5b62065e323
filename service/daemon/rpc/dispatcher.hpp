// The threads that serve the network. They admit and enqueue, and compute nothing but a backend's self-test.
//
// They poll completion queues. gRPC's callback interface would be shorter, but in 1.51 it reads a unary
// request before the daemon can refuse or time it, and runs on threads that we cannot set up.
#pragma once

#include <grpcpp/alarm.h>
#include <grpcpp/server_builder.h>

#include <condition_variable>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "service/daemon/rpc/call.hpp"

namespace pairlane::service {

class RpcDispatcher {
 public:
  /// Registers each list of methods as a service. A call ends after waiting `idle_timeout` for its client.
  RpcDispatcher(grpc::ServerBuilder& builder, const std::vector<std::vector<Method>>& services,
                unsigned threads, const Dependencies& dependencies, Clock::duration idle_timeout);
  RpcDispatcher(const RpcDispatcher&) = delete;
  RpcDispatcher& operator=(const RpcDispatcher&) = delete;
  ~RpcDispatcher();

  /// Starts the network threads. Call it once the server has started.
  void open();
  void report_health();
  /// Takes no more work.
  void stop();
  /// Waits for the open calls to end. Call it after stop(), once the server takes no more calls.
  void await_calls();
  /// Ends the network threads. Call it once the server has shut down.
  void close();

 private:
  class Service;
  struct Acceptor;

  void accept(Acceptor& acceptor);
  void on_arrival(const std::shared_ptr<Call>& call);
  void on_end(const Call& call);
  void sweep_later();
  void sweep();

  const Dependencies& dependencies_;
  const Clock::duration idle_timeout_;
  std::list<Service> services_;
  std::list<Acceptor> acceptors_;
  std::vector<std::unique_ptr<grpc::ServerCompletionQueue>> queues_;
  std::vector<std::thread> threads_;

  std::mutex mutex_;
  std::condition_variable ended_;
  std::map<const Call*, std::shared_ptr<Call>> calls_;
  bool is_stopping_ = false;
  bool is_closed_ = false;
  // The alarm is set only while there are calls, so that it never wakes an idle daemon.
  std::optional<grpc::Alarm> alarm_;
  Event alarm_event_;
};

}  // namespace pairlane::service
