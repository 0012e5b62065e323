#include "service/cli/load/generator.hpp"

#include <sys/prctl.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <deque>
#include <thread>

#include "service/cli/load/requests.hpp"
#include "service/client/rpc.hpp"
#include "service/net/tuning.hpp"

namespace pairlane::service {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

// Bounds this process's memory when a daemon neither answers nor refuses.
constexpr std::size_t kMaxOutstanding = 50'000;

struct TimedRpc : Rpc {
  std::size_t number;
  Clock::time_point due;
};

// Runs one step of the load. Each connection has a queue, a thread that collects from it, and a tally.
class StepRunner {
 public:
  StepRunner(const LoadRequests& requests, std::deque<Servers>& servers, Clock::duration timeout,
             const LoadStep& step)
      : requests_(requests), servers_(servers), timeout_(timeout), step_(step), queues_(servers.size()) {}

  LoadTally tally() {
    std::vector<LoadTally> tallies(servers_.size() + 1);
    {
      std::vector<std::jthread> collectors(servers_.size());
      for (std::size_t k = 0; k < servers_.size(); ++k)
        collectors[k] = std::jthread([&, k] { collect(k, tallies[k]); });
      if (step_.rate) send_at_rate(tallies.back());
      for (std::size_t n = 0; n < step_.in_flight && !step_.rate; ++n)
        send(n % servers_.size(), Clock::now());
      for (std::size_t left = outstanding_; left > 0; left = outstanding_) outstanding_.wait(left);
      for (grpc::CompletionQueue& queue : queues_) queue.Shutdown();
    }
    LoadTally sum{.latencies = {}, .seconds = Seconds(std::max(Clock::now(), end_) - start_).count()};
    for (const LoadTally& one : tallies) {
      sum.latencies.insert(sum.latencies.end(), one.latencies.begin(), one.latencies.end());
      sum.wrong += one.wrong;
      sum.refused += one.refused;
      sum.expired += one.expired;
      sum.failed += one.failed;
      if (sum.first_failure.empty()) sum.first_failure = one.first_failure;
    }
    return sum;
  }

 private:
  // A late request is timed from when it was due, or the latencies would omit the delay of a stall.
  void send_at_rate(LoadTally& tally) {
    prctl(PR_SET_TIMERSLACK, 1);  // sleeps would otherwise be 50 us too long
    const auto count = static_cast<std::size_t>(std::ceil(*step_.rate * Seconds(step_.duration).count()));
    for (std::size_t n = 0; n < count; ++n) {
      const auto due =
          start_ + std::chrono::duration_cast<Clock::duration>(Seconds(static_cast<double>(n) / *step_.rate));
      std::this_thread::sleep_until(due);
      if (Clock::now() >= due + timeout_) {
        ++tally.expired;
      } else if (outstanding_ < kMaxOutstanding) {
        send(n % servers_.size(), due);
      } else if (tally.failed++ == 0) {
        tally.first_failure = "not sent, because " + std::to_string(kMaxOutstanding) + " were outstanding";
      }
    }
  }

  // A refusal is a result here, so the request is not sent again after one.
  void send(std::size_t connection, Clock::time_point due) {
    ++outstanding_;
    const std::size_t number = sent_++;
    const auto deadline = std::chrono::system_clock::now() + (due + timeout_ - Clock::now());
    (new TimedRpc{{servers_[connection], requests_.method(), requests_.request(number), deadline, 0,
                   queues_[connection]},
                  number,
                  due})
        ->start();
  }

  void collect(std::size_t connection, LoadTally& tally) {
    // A closed loop is for throughput, so it should take as little as it can from a daemon on this machine.
    if (!step_.rate) become_network_thread();
    void* tag = nullptr;
    for (bool ignored = false; queues_[connection].Next(&tag, &ignored);) {
      const Clock::time_point now = Clock::now();
      if (!static_cast<Rpc*>(tag)->resume()) continue;
      count(*std::unique_ptr<TimedRpc>(static_cast<TimedRpc*>(static_cast<Rpc*>(tag))), now, tally);
      if (!step_.rate && now < end_) send(connection, Clock::now());
      if (--outstanding_ == 0) outstanding_.notify_one();
    }
  }

  void count(TimedRpc& rpc, Clock::time_point now, LoadTally& tally) const {
    if (rpc.was_refused) {
      ++tally.refused;
    } else if (rpc.status.error_code() == grpc::DEADLINE_EXCEEDED) {
      ++tally.expired;
    } else if (!rpc.status.ok()) {
      if (tally.failed++ == 0) tally.first_failure = rpc.status.error_message();
    } else if (requests_.is_right(rpc.number, rpc.response)) {
      tally.latencies.push_back(std::chrono::duration<float>(now - rpc.due).count());
    } else {
      ++tally.wrong;
    }
  }

  const LoadRequests& requests_;
  std::deque<Servers>& servers_;
  const Clock::duration timeout_;
  const LoadStep& step_;
  const Clock::time_point start_ = Clock::now();
  const Clock::time_point end_ = start_ + step_.duration;
  std::deque<grpc::CompletionQueue> queues_;
  std::atomic<std::size_t> sent_ = 0;
  std::atomic<std::size_t> outstanding_ = 0;
};

}  // namespace

LoadGenerator prepare_load(const ClientOptions& options, const LoadShape& shape) {
  const auto servers = std::make_shared<std::deque<Servers>>();
  while (servers->size() < shape.connections) servers->emplace_back(options);
  LoadGenerator generate = [requests = LoadRequests(options, shape), servers,
                            timeout = options.timeout](const LoadStep& step) {
    return StepRunner(requests, *servers, timeout, step).tally();
  };
  // Send one untimed request on each connection, so that all are open before the first step.
  const LoadTally first = generate({.duration = {}, .in_flight = shape.connections, .rate = {}});
  if (first.failed > 0) throw std::runtime_error(first.first_failure);
  if (first.wrong > 0) throw std::runtime_error("the first answers are wrong");
  return generate;
}

}  // namespace pairlane::service
