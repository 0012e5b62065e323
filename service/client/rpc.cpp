#include "service/client/rpc.hpp"

#include <grpcpp/generic/generic_stub.h>

#include <algorithm>

#include "batch/support/text.hpp"
#include "service/client/channel.hpp"

namespace pairlane::service {

using std::chrono::system_clock;

Rpc::Rpc(Servers& servers, const std::string& path, const grpc::ByteBuffer& request, Deadline deadline,
         unsigned max_refusals, grpc::CompletionQueue& queue)
    : servers_(servers),
      path_(path),
      request_(request),
      deadline_(deadline),
      refusals_left_(max_refusals),
      queue_(queue),
      backoff_(request.Length()) {
  begin_round();
}

void Rpc::begin_round() {
  for (Servers::Server& server : servers_.servers_) untried_.push_back(&server);
  failures_.clear();
  reason_ = RetryReason::no_daemon;
}

// Another thread may resume the call as soon as an operation has been started, so that comes last.
void Rpc::start() {
  server_ = servers_.take(untried_);
  if (server_ == nullptr) return pause(std::chrono::milliseconds(1));
  was_connected_ = server_->channel->GetState(false) == GRPC_CHANNEL_READY;
  context_.emplace().set_deadline(deadline_);
  // The call owns the reader's memory.
  auto* const reader =
      grpc::GenericStub(server_->channel).PrepareUnaryCall(&*context_, path_, request_, &queue_).release();
  reader->StartCall();
  reader->Finish(&response, &status, this);
}

// Connections are made only while some thread waits inside gRPC, so a pause is spent on the queue too.
void Rpc::pause(Backoff::Pause time) {
  alarm_.emplace().Set(&queue_, std::min(system_clock::now() + time, deadline_), this);
}

bool Rpc::resume() {
  if (server_ != nullptr) {
    servers_.release(*server_);
    if (status.ok() || status.error_code() == grpc::DEADLINE_EXCEEDED) return true;
    const std::optional<RetryReason> reason = classify();
    was_refused = reason && status.error_code() == grpc::RESOURCE_EXHAUSTED && refusals_left_-- == 0;
    if (!reason || was_refused) return end("server " + server_->name + ": " + status.error_message());
    reason_ = std::max(reason_, *reason);
    failures_[std::exchange(server_, nullptr)->name] = status.error_message();
  }
  if (system_clock::now() >= deadline_) {
    status = {grpc::DEADLINE_EXCEEDED, ""};
    return true;
  }
  if (!untried_.empty()) {
    start();
    return false;
  }

  std::optional<Backoff::Pause> time = backoff_.after(reason_);
  // If a daemon was there in any of the rounds that found none, they count as one that was cut off.
  if (reason_ == RetryReason::no_daemon) {
    was_dropped_ = servers_.probe_->saw_a_drop() || was_dropped_;
    if (!time && std::exchange(was_dropped_, false)) time = backoff_.after(RetryReason::cut_off);
  }
  if (!time) {
    const auto describe = [](const auto& failure) { return failure.first + ": " + failure.second; };
    return end("cannot reach " + join(failures_, describe, "; nor "));
  }
  // After a long outage, gRPC's own pause between connections would outlast all of our rounds.
  if (reason_ == RetryReason::no_daemon) {
    for (const Servers::Server& server : servers_.servers_)
      grpc::experimental::ChannelResetConnectionBackoff(server.channel.get());
  }
  begin_round();
  pause(*time);
  return false;
}

// Gives nothing if another attempt would fail too.
std::optional<RetryReason> Rpc::classify() const {
  const CallEnd ending = end_of(*context_, status);
  if (ending == CallEnd::for_good) return std::nullopt;
  if (ending == CallEnd::full) return RetryReason::full;
  // The channel's state now may be that of a later connection, so the state at the start counts too. The
  // call's peer() would not do: gRPC 1.51 forgets it when a request is cut off half sent.
  const bool is_unreachable = server_->channel->GetState(false) == GRPC_CHANNEL_TRANSIENT_FAILURE;
  return is_unreachable && !was_connected_ ? RetryReason::no_daemon : RetryReason::cut_off;
}

bool Rpc::end(const std::string& message) {
  status = {status.error_code(), message};
  return true;
}

}  // namespace pairlane::service
