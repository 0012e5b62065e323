#include "service/client/stream_pool.hpp"

#include <algorithm>
#include <map>

#include "batch/support/text.hpp"
#include "service/client/backoff.hpp"
#include "service/client/channel.hpp"
#include "service/client/stream.hpp"
#include "service/net/resolve.hpp"
#include "service/wire/strictness.hpp"
#include "service/wire/wire_claims.hpp"

namespace pairlane::service {
namespace {

using std::chrono::system_clock;

// A stream stays with one daemon, so new ones let a balancer, or gRPC's round-robin, even out the load.
constexpr unsigned kRequestsPerStream = 32;

// One for each address. If the name has none now, the first call will say so.
std::size_t streams_for(const std::string& server) try {
  return resolve(Address::parse(server)).size();
} catch (const std::runtime_error&) {
  return 1;
}

class StreamPool {
 public:
  StreamPool(const ClientOptions& options, Curve curve, Encoding encoding, Weights weights)
      : options_(options), curve_(curve), encoding_(encoding), weights_(weights) {
    for (const std::string& server : options.servers) {
      ClientOptions one = options;
      one.servers = {server};
      links_.insert(links_.end(), streams_for(server), {server, open_channel(one, Retry::never)});
    }
  }

  [[nodiscard]] unsigned size() const { return static_cast<unsigned>(links_.size()); }

  std::vector<Answer> solve(Kind kind, std::span<const EncodedJob> jobs) {
    return with_messages(kind, [&](auto messages) {
      v1::StreamRequest request;
      set_head(messages.within(request), options_, curve_, encoding_);
      set_weights(messages.within(request), weights_);
      for (const EncodedJob& job : jobs) to_wire(job, *messages.within(request).add_jobs());
      v1::StreamResponse response = send(request);
      return from_wire(messages.within(response), jobs.size());
    });
  }

  std::vector<Answer> verify(const Claims& claims) {
    v1::StreamRequest request;
    set_options(*request.mutable_verify(), options_);
    set_weights(*request.mutable_verify(), weights_);
    std::visit(
        [&](const auto& some) {
          auto& batch = begin_batch(some, *request.mutable_verify());
          for (const auto& item : some.items) to_wire(item, *batch.add_items());
        },
        claims);
    const v1::StreamResponse response = send(request);
    require_strict_if_needed(claims, response.verify());
    return from_wire(response.verify(), count_items(claims));
  }

 private:
  struct Link {
    std::string server;
    std::shared_ptr<grpc::Channel> channel;
    std::shared_ptr<Stream> stream = nullptr;
    unsigned requests = 0;  // that the stream has had
    unsigned in_flight = 0;
    std::size_t last_turn = 0;
  };

  // Each round tries every link, the least busy first.
  v1::StreamResponse send(const v1::StreamRequest& request) {
    const system_clock::time_point deadline = system_clock::now() + options_.timeout;
    for (Backoff backoff(request.ByteSizeLong());;) {
      std::vector<Link*> untried;
      untried.reserve(links_.size());
      for (Link& link : links_) untried.push_back(&link);
      std::map<std::string, std::string> failures;
      Setback setback = Setback::no_daemon;
      while (!untried.empty()) {
        v1::StreamResponse response;
        const auto [link, ending] = attempt(untried, request, response, deadline);
        if (!ending) return response;
        if (system_clock::now() >= deadline) {
          throw std::runtime_error("no answer from " + link->server + " within " +
                                   std::to_string(options_.timeout.count()) + " ms");
        }
        if (!ending->setback)
          throw std::runtime_error("server " + link->server + ": " + ending->status.error_message());
        setback = std::max(setback, *ending->setback);
        failures[link->server] = ending->status.error_message();
      }
      const std::optional<Backoff::Pause> pause = backoff.after(setback);
      if (!pause) {
        const auto describe = [](const auto& failure) { return failure.first + ": " + failure.second; };
        throw std::runtime_error("cannot reach " + join(failures, describe, "; nor "));
      }
      if (setback == Setback::no_daemon) reconnect_at_once();
      poll_until(std::min(system_clock::now() + *pause, deadline));
    }
  }

  // After a long outage, gRPC's own pause between connections outlasts all of our rounds.
  void reconnect_at_once() const {
    for (const Link& link : links_) grpc::experimental::ChannelResetConnectionBackoff(link.channel.get());
  }

  // A connection is made only while some thread waits inside gRPC, and a call to a daemon that is thought to
  // be down fails without waiting. All channels share one epoll set, so waiting on one serves them all.
  void poll_until(system_clock::time_point end) const {
    grpc::Channel& channel = *links_.front().channel;
    while (system_clock::now() < end) channel.WaitForStateChange(channel.GetState(false), end);
  }

  std::pair<const Link*, std::optional<Stream::Ending>> attempt(std::vector<Link*>& untried,
                                                                const v1::StreamRequest& request,
                                                                v1::StreamResponse& response,
                                                                system_clock::time_point deadline) {
    std::shared_ptr<Stream> stream;  // it outlives the lock, because closing a stream takes a round trip
    std::unique_lock lock(mutex_);
    Link& link =
        *std::ranges::min(untried, {}, [](Link* one) { return std::pair(one->in_flight, one->last_turn); });
    std::erase(untried, &link);
    if (link.stream == nullptr) {
      link.stream = std::make_shared<Stream>(link.channel);
      link.requests = 0;
    }
    stream = link.stream;
    if (++link.requests == kRequestsPerStream) link.stream = nullptr;
    ++link.in_flight;
    link.last_turn = ++turns_;

    lock.unlock();
    std::optional<Stream::Ending> ending = stream->exchange(request, response, deadline);
    lock.lock();
    --link.in_flight;
    if (ending && link.stream == stream) link.stream = nullptr;
    return {&link, std::move(ending)};
  }

  const ClientOptions options_;
  const Curve curve_;
  const Encoding encoding_;
  const Weights weights_;
  std::mutex mutex_;
  std::vector<Link> links_;
  std::size_t turns_ = 0;
};

}  // namespace

RemoteSolver stream_to(const ClientOptions& options, Curve curve, Encoding encoding, Weights weights) {
  const auto pool = std::make_shared<StreamPool>(options, curve, encoding, weights);
  return {.solve = std::bind_front(&StreamPool::solve, pool),
          .verify = std::bind_front(&StreamPool::verify, pool),
          .streams = pool->size()};
}

}  // namespace pairlane::service
