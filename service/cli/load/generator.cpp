#include "service/cli/load/generator.hpp"

#include <sys/prctl.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <thread>

#include "service/cli/load/sender.hpp"
#include "service/net/tuning.hpp"

namespace pairlane::service {
namespace {

using Clock = LoadClock;
using Senders = std::vector<std::unique_ptr<Sender>>;
using Seconds = std::chrono::duration<double>;

// Bounds this process's memory when a daemon neither answers nor refuses.
constexpr std::size_t kMaxOutstanding = 50'000;

// Runs one step of the load. Each sender has a thread that collects from it, and a tally.
class StepRunner {
 public:
  StepRunner(const LoadRequests& requests, const Senders& senders, Clock::duration timeout,
             const LoadStep& step)
      : requests_(requests), senders_(senders), timeout_(timeout), step_(step) {}

  LoadTally tally() {
    std::vector<LoadTally> tallies(senders_.size() + 1);
    LoadTally sum;
    {
      std::vector<std::jthread> collectors(senders_.size());
      for (std::size_t k = 0; k < senders_.size(); ++k)
        collectors[k] = std::jthread([&, k] { collect(*senders_[k], tallies[k]); });
      if (step_.rate) send_at_rate(tallies.back());
      for (std::size_t n = 0; n < step_.in_flight && !step_.rate; ++n)
        send(*senders_[n % senders_.size()], Clock::now());
      for (std::size_t left = outstanding_; left > 0; left = outstanding_) outstanding_.wait(left);
      sum.seconds = Seconds(std::max(Clock::now(), end_) - start_).count();
      for (const auto& sender : senders_) sender->stop();
    }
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
        send(*senders_[n % senders_.size()], due);
      } else if (tally.failed++ == 0) {
        tally.first_failure = "not sent, because " + std::to_string(kMaxOutstanding) + " were outstanding";
      }
    }
  }

  void send(Sender& sender, Clock::time_point due) {
    ++outstanding_;
    sender.send({sent_++, due});
  }

  void collect(Sender& sender, LoadTally& tally) {
    // A closed loop is for throughput, so it should take as little as it can from a daemon on this machine.
    if (!step_.rate) become_network_thread();
    sender.collect([&](Ticket ticket, Ending ending) {
      const Clock::time_point now = Clock::now();
      count(ticket, ending, now, tally);
      if (!step_.rate && now < end_) send(sender, Clock::now());
      if (--outstanding_ == 0) outstanding_.notify_one();
    });
  }

  void count(Ticket ticket, Ending ending, Clock::time_point now, LoadTally& tally) const {
    if (ending.was_refused) {
      ++tally.refused;
    } else if (ending.status.error_code() == grpc::DEADLINE_EXCEEDED) {
      ++tally.expired;
    } else if (!ending.status.ok()) {
      if (tally.failed++ == 0) tally.first_failure = ending.status.error_message();
    } else if (requests_.is_right(ticket.number, ending.response)) {
      tally.latencies.push_back(std::chrono::duration<float>(now - ticket.due).count());
    } else {
      ++tally.wrong;
    }
  }

  const LoadRequests& requests_;
  const Senders& senders_;
  const Clock::duration timeout_;
  const LoadStep& step_;
  const Clock::time_point start_ = Clock::now();
  const Clock::time_point end_ = start_ + step_.duration;
  std::atomic<std::size_t> sent_ = 0;
  std::atomic<std::size_t> outstanding_ = 0;
};

}  // namespace

LoadGenerator prepare_load(const ClientOptions& options, const LoadShape& shape) {
  const auto requests = std::make_shared<const LoadRequests>(options, shape);
  const auto senders = std::make_shared<Senders>();
  const unsigned count = shape.connections * (shape.is_stream ? options.servers.size() : 1);
  for (unsigned k = 0; k < count; ++k) {
    senders->push_back(shape.is_stream ? stream_sender(options, *requests, k % options.servers.size())
                                       : unary_sender(options, *requests));
  }
  LoadGenerator generate = [requests, senders, timeout = options.timeout](const LoadStep& step) {
    return StepRunner(*requests, *senders, timeout, step).tally();
  };
  // Send one untimed request on each connection, so that all are open before the first step.
  const LoadTally first = generate({.duration = {}, .in_flight = count, .rate = {}});
  if (first.failed > 0) throw std::runtime_error(first.first_failure);
  if (first.wrong > 0) throw std::runtime_error("the first answers are wrong");
  return generate;
}

}  // namespace pairlane::service
