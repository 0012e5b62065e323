#include "service/cli/load/sender.hpp"
#include "service/client/rpc.hpp"

namespace pairlane::service {
namespace {

struct TimedRpc : Rpc {
  Ticket ticket;
};

class UnarySender : public Sender {
 public:
  UnarySender(const ClientOptions& options, const LoadRequests& requests)
      : requests_(requests), timeout_(options.timeout), servers_(options) {}

  void send(Ticket ticket) override {
    const auto deadline = std::chrono::system_clock::now() + (ticket.due + timeout_ - LoadClock::now());
    (new TimedRpc{{servers_, requests_.method(), requests_.request(ticket.number), deadline, 0, queue_},
                  ticket})
        ->start();
  }

  void collect(const Report& report) override {
    void* tag = nullptr;
    for (bool ignored = false; queue_.Next(&tag, &ignored) && tag != &stop_;) {
      if (!static_cast<Rpc*>(tag)->resume()) continue;
      const std::unique_ptr<TimedRpc> rpc(static_cast<TimedRpc*>(static_cast<Rpc*>(tag)));
      report(rpc->ticket, {rpc->status, rpc->was_refused, rpc->response});
    }
  }

  void stop() override { stop_.emplace().Set(&queue_, std::chrono::system_clock::now(), &stop_); }

 private:
  const LoadRequests& requests_;
  const LoadClock::duration timeout_;
  Servers servers_;
  grpc::CompletionQueue queue_;
  std::optional<grpc::Alarm> stop_;
};

}  // namespace

std::unique_ptr<Sender> unary_sender(const ClientOptions& options, const LoadRequests& requests) {
  return std::make_unique<UnarySender>(options, requests);
}

}  // namespace pairlane::service
