#include "service/cli/load/generator.hpp"

#include <grpcpp/generic/generic_stub.h>
#include <sys/prctl.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <deque>
#include <thread>

#include "batch/support/text.hpp"
#include "service/cli/load/requests.hpp"
#include "service/client/channel.hpp"
#include "service/net/tuning.hpp"

namespace pairlane::service {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

// Bounds this process's memory when a daemon neither answers nor refuses.
constexpr std::size_t kMaxOutstanding = 50'000;

// Waiting for a response.
struct Probe {
  std::size_t number;
  Clock::time_point due;
  bool is_resent;
  grpc::ClientContext context = {};
  grpc::ByteBuffer response = {};
  grpc::Status status = {};
};

// One step. Each connection has a queue, a thread that collects from it, and a tally.
class Run {
 public:
  Run(const LoadRequests& requests, std::vector<grpc::GenericStub>& stubs, Clock::duration timeout,
      const LoadStep& step)
      : requests_(requests), stubs_(stubs), timeout_(timeout), step_(step), queues_(stubs.size()) {}

  LoadTally tally() {
    std::vector<LoadTally> tallies(stubs_.size() + 1);
    {
      std::vector<std::jthread> collectors(stubs_.size());
      for (std::size_t k = 0; k < stubs_.size(); ++k)
        collectors[k] = std::jthread([&, k] { collect(k, tallies[k]); });
      if (step_.rate) send_at_rate(tallies.back());
      for (std::size_t n = 0; n < step_.in_flight && !step_.rate; ++n) send(n % stubs_.size(), Clock::now());
      for (std::size_t left = outstanding_; left > 0; left = outstanding_) outstanding_.wait(left);
      for (grpc::CompletionQueue& queue : queues_) queue.Shutdown();
    }
    LoadTally sum{.latencies = {}, .seconds = Seconds(std::max(Clock::now(), end_) - start_).count()};
    for (const LoadTally& part : tallies) {
      sum.latencies.insert(sum.latencies.end(), part.latencies.begin(), part.latencies.end());
      sum.wrong += part.wrong;
      sum.refused += part.refused;
      sum.expired += part.expired;
      sum.failed += part.failed;
      if (sum.first_failure.empty()) sum.first_failure = part.first_failure;
    }
    return sum;
  }

 private:
  // A request that leaves late is still timed from when it was due, or a stall would hide its own victims.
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
        send(n % stubs_.size(), due);
      } else if (tally.failed++ == 0) {
        tally.first_failure = "not sent, because " + std::to_string(kMaxOutstanding) + " were outstanding";
      }
    }
  }

  void send(std::size_t connection, Clock::time_point due, const Probe* lost = nullptr) {
    ++outstanding_;
    auto* probe = new Probe{lost != nullptr ? lost->number : sent_++, due, lost != nullptr};
    probe->context.set_deadline(std::chrono::system_clock::now() + (due + timeout_ - Clock::now()));
    // The call owns the reader's memory.
    auto* const reader = stubs_[connection]
                             .PrepareUnaryCall(&probe->context, requests_.method(),
                                               requests_.request(probe->number), &queues_[connection])
                             .release();
    reader->StartCall();
    reader->Finish(&probe->response, &probe->status, probe);
  }

  void collect(std::size_t connection, LoadTally& tally) {
    // A closed loop is for throughput, so it should take as little as it can from a daemon on this machine.
    if (!step_.rate) become_network_thread();
    void* tag = nullptr;
    for (bool ignored = false; queues_[connection].Next(&tag, &ignored);) {
      const Clock::time_point now = Clock::now();
      const std::unique_ptr<Probe> probe(static_cast<Probe*>(tag));
      if (is_lost(probe->status) && !probe->is_resent) {
        send(connection, probe->due, probe.get());
      } else {
        count(*probe, now, tally);
        if (!step_.rate && now < end_) send(connection, Clock::now());
      }
      if (--outstanding_ == 0) outstanding_.notify_one();
    }
  }

  void count(Probe& probe, Clock::time_point now, LoadTally& tally) const {
    if (is_full(probe.status, probe.context)) {
      ++tally.refused;
    } else if (probe.status.error_code() == grpc::DEADLINE_EXCEEDED) {
      ++tally.expired;
    } else if (!probe.status.ok()) {
      if (tally.failed++ == 0) tally.first_failure = probe.status.error_message();
    } else if (requests_.is_right(probe.number, probe.response)) {
      tally.latencies.push_back(std::chrono::duration<float>(now - probe.due).count());
    } else {
      ++tally.wrong;
    }
  }

  const LoadRequests& requests_;
  std::vector<grpc::GenericStub>& stubs_;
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
  // A refusal is a result here, so it is not retried.
  std::vector<grpc::GenericStub> stubs;
  while (stubs.size() < shape.connections) stubs.emplace_back(open_channel(options, Retry::if_lost));
  LoadGenerator generate = [requests = LoadRequests(options, shape), stubs = std::move(stubs),
                            timeout = options.timeout](const LoadStep& step) mutable {
    return Run(requests, stubs, timeout, step).tally();
  };

  // One request on each connection makes it, off the clock.
  const LoadTally first = generate({.duration = {}, .in_flight = shape.connections, .rate = {}});
  if (first.failed > 0)
    throw std::runtime_error("server " + join(options.servers, std::identity(), ",") + ": " +
                             first.first_failure);
  if (first.wrong > 0) throw std::runtime_error("the first answers are wrong");
  return generate;
}

}  // namespace pairlane::service
