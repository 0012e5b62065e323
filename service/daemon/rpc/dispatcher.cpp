#include "service/daemon/rpc/dispatcher.hpp"

#include <grpcpp/impl/rpc_service_method.h>
#include <grpcpp/impl/service_type.h>

#include <algorithm>

#include "service/net/tuning.hpp"

namespace pairlane::service {
namespace {

// Once the daemon is stopping, the idle timeout is at most this long.
constexpr std::chrono::seconds kIdleTimeoutWhenStopping{5};

}  // namespace

// Every method is registered as a raw stream. That is the same on the wire, but gRPC reads only when asked.
class RpcDispatcher::Service : public grpc::Service {
 public:
  explicit Service(std::vector<Method> all) : methods(std::move(all)) {
    for (std::size_t index = 0; index < methods.size(); ++index) {
      AddMethod(new grpc::internal::RpcServiceMethod(methods[index].path.c_str(),
                                                     grpc::internal::RpcMethod::BIDI_STREAMING, nullptr));
      MarkMethodRaw(static_cast<int>(index));
    }
  }

  using grpc::Service::RequestAsyncBidiStreaming;

  const std::vector<Method> methods;
};

// Where the next call of one method arrives on one queue.
struct RpcDispatcher::Acceptor {
  Service& service;
  std::size_t method;
  grpc::ServerCompletionQueue& queue;
  Event arrival = {};
};

RpcDispatcher::RpcDispatcher(grpc::ServerBuilder& builder, const std::vector<std::vector<Method>>& services,
                             unsigned threads, const Dependencies& dependencies, Clock::duration idle_timeout)
    : dependencies_(dependencies), idle_timeout_(idle_timeout) {
  while (queues_.size() < threads) queues_.push_back(builder.AddCompletionQueue());
  for (const std::vector<Method>& methods : services) {
    Service& service = services_.emplace_back(methods);
    builder.RegisterService(&service);
    for (const auto& queue : queues_) {
      for (std::size_t method = 0; method < methods.size(); ++method)
        acceptors_.push_back({service, method, *queue});
    }
  }
}

RpcDispatcher::~RpcDispatcher() = default;

void RpcDispatcher::open() {
  for (Acceptor& acceptor : acceptors_) accept(acceptor);
  for (const auto& queue : queues_) {
    threads_.emplace_back([&queue] {
      become_network_thread();
      void* tag = nullptr;
      for (bool succeeded = false; queue->Next(&tag, &succeeded);) Event::deliver(tag, succeeded);
    });
  }
}

void RpcDispatcher::accept(Acceptor& acceptor) {
  const auto call = std::make_shared<Call>(dependencies_, acceptor.service.methods[acceptor.method],
                                           [this](const Call& ended) { on_end(ended); });
  const std::lock_guard lock(mutex_);
  if (is_closed_) return;
  void* const arrival = acceptor.arrival.expect([this, &acceptor, call](bool has_arrived) {
    if (!has_arrived) return;
    accept(acceptor);
    on_arrival(call);
  });
  acceptor.service.RequestAsyncBidiStreaming(static_cast<int>(acceptor.method), &call->context(),
                                             &call->stream(), &acceptor.queue, &acceptor.queue, arrival);
}

void RpcDispatcher::on_arrival(const std::shared_ptr<Call>& call) {
  const std::lock_guard lock(mutex_);
  call->begin();
  calls_.emplace(call.get(), call);
  dependencies_.metrics.set_open_calls(calls_.size());
  if (is_stopping_) call->stop();
  if (!alarm_) sweep_later();
}

void RpcDispatcher::on_end(const Call& call) {
  const std::lock_guard lock(mutex_);
  calls_.erase(&call);
  dependencies_.metrics.set_open_calls(calls_.size());
  if (is_stopping_) ended_.notify_one();
}

void RpcDispatcher::sweep_later() {
  if (is_closed_) return;
  const auto pause = std::min<Clock::duration>(idle_timeout_ / 4, std::chrono::seconds(1));
  alarm_.emplace().Set(queues_.front().get(), std::chrono::system_clock::now() + pause,
                       alarm_event_.expect([this](bool /*has_rung*/) { sweep(); }));
}

void RpcDispatcher::sweep() {
  const std::lock_guard lock(mutex_);
  const Clock::time_point limit =
      Clock::now() -
      (is_stopping_ ? std::min<Clock::duration>(idle_timeout_, kIdleTimeoutWhenStopping) : idle_timeout_);
  bool has_stalled = false;
  for (const auto& [address, call] : calls_) has_stalled = call->end_if_stuck(limit) || has_stalled;
  // A cancelled call's response stays in memory for as long as its connection is blocked.
  if (has_stalled)
    dependencies_.background.post(
        [&listener = dependencies_.listener] { listener.close_stalled_connections(); });
  alarm_.reset();
  if (!calls_.empty()) sweep_later();
}

void RpcDispatcher::report_health() {
  const std::lock_guard lock(mutex_);
  for (const auto& [address, call] : calls_) call->report_health();
}

void RpcDispatcher::stop() {
  const std::lock_guard lock(mutex_);
  is_stopping_ = true;
  for (const auto& [address, call] : calls_) call->stop();
}

void RpcDispatcher::await_calls() {
  std::unique_lock lock(mutex_);
  ended_.wait(lock, [this] { return calls_.empty(); });
}

void RpcDispatcher::close() {
  await_calls();  // a queue that is shut down takes no operation
  {
    const std::lock_guard lock(mutex_);
    is_closed_ = true;
    if (alarm_) alarm_->Cancel();
  }
  for (const auto& queue : queues_) queue->Shutdown();
  for (std::thread& thread : threads_) thread.join();
}

}  // namespace pairlane::service
