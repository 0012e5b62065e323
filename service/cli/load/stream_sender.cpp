// Requests on one stream. A daemon answers them in order, and ends the stream at the first that it will not
// answer. So the status is that request's, and the later ones are sent again on a new stream.
#include <grpcpp/generic/generic_stub.h>

#include <deque>
#include <mutex>

#include "service/cli/load/sender.hpp"
#include "service/client/backoff.hpp"
#include "service/client/channel.hpp"

namespace pairlane::service {
namespace {

using std::chrono::system_clock;

// How often a silent stream's deadlines and pauses are looked at.
constexpr std::chrono::milliseconds kTick{10};
// How long a daemon has to end a stream on which nothing is outstanding.
constexpr std::chrono::seconds kFarewell{1};

// One stream. The tag of each operation is the flag that is set while it is under way.
struct Call {
  grpc::ClientContext context;
  std::unique_ptr<grpc::GenericClientAsyncReaderWriter> stream;
  grpc::ByteBuffer response;
  grpc::Status status;
  bool is_reading = false, is_writing = false, is_finishing = false;
  bool can_write = true;
  bool has_answered = false;
  std::size_t written = 0;    // of the outstanding requests
  std::size_t abandoned = 0;  // requests that expired after they were written; their responses come first
};

void* begin(bool& operation) {
  operation = true;
  return &operation;
}

class StreamSender : public Sender {
 public:
  StreamSender(const ClientOptions& options, const LoadRequests& requests, std::size_t server)
      : options_(options), requests_(requests), server_(server) {
    for (const std::string& name : options.servers) channels_.push_back(open_channel(name, options.tls));
  }

  void send(Ticket ticket) override {
    const std::lock_guard lock(mutex_);
    outstanding_.push_back(ticket);
    if (report_ == nullptr) advance();
  }

  // Requests that replace answered ones wait until the queue is empty, and then go out together.
  void collect(const Report& report) override {
    for (bool is_over = false; !is_over;) {
      void* tag = nullptr;
      bool ok = false;
      const auto next = [&](auto until) { return queue_.AsyncNext(&tag, &ok, until) == queue_.GOT_EVENT; };
      bool has_event = next(system_clock::now() + kTick);
      const std::lock_guard lock(mutex_);
      report_ = &report;
      expire();
      for (; has_event; has_event = next(gpr_inf_past(GPR_CLOCK_MONOTONIC))) handle(tag, ok);
      report_ = nullptr;
      advance();
      is_over = stopped_ && !call_;
      if (is_over) stopped_.reset();
    }
  }

  void stop() override {
    const std::lock_guard lock(mutex_);
    stopped_ = LoadClock::now();
  }

 private:
  void advance() {
    if (!call_ && !outstanding_.empty() && LoadClock::now() >= paused_until_) {
      Call& call = call_.emplace();
      call.stream =
          grpc::GenericStub(channels_[server_]).PrepareCall(&call.context, requests_.method(), &queue_);
      call.stream->StartCall(begin(call.is_writing));
      call.stream->Read(&call.response, begin(call.is_reading));
    }
    if (!call_) return;
    write();
    if (stopped_ && (call_->abandoned > 0 || LoadClock::now() > *stopped_ + kFarewell))
      call_->context.TryCancel();
  }

  // gRPC allows one write at a time. With the hint, it keeps the bytes until a write without it.
  void write() {
    Call& call = *call_;
    if (call.is_writing || !call.can_write) return;
    if (call.written < outstanding_.size()) {
      const Ticket ticket = outstanding_[call.written++];
      grpc::WriteOptions options;
      if (call.written < outstanding_.size()) options.set_buffer_hint();
      call.stream->Write(requests_.request(ticket.number), options, begin(call.is_writing));
    } else if (stopped_) {
      call.can_write = false;
      call.stream->WritesDone(begin(call.is_writing));
    }
  }

  void handle(void* tag, bool ok) {
    Call& call = *call_;
    *static_cast<bool*>(tag) = false;
    if (tag == &call.is_finishing) return end_call();
    if (!ok) call.can_write = false;
    if (tag == &call.is_writing) write();
    if (tag == &call.is_reading && ok) take_response();
    if (!call.is_reading && !call.is_writing) call.stream->Finish(&call.status, begin(call.is_finishing));
  }

  void take_response() {
    Call& call = *call_;
    call.has_answered = true;
    if (call.abandoned > 0) {
      --call.abandoned;
    } else if (call.written > 0) {
      --call.written;
      end_oldest(grpc::Status::OK, false, std::move(call.response));
    }
    call.stream->Read(&call.response, begin(call.is_reading));
  }

  void expire() {
    while (!outstanding_.empty() && LoadClock::now() >= outstanding_.front().due + options_.timeout) {
      if (call_ && call_->written > 0) {
        --call_->written;
        ++call_->abandoned;
      }
      end_oldest({grpc::DEADLINE_EXCEEDED, ""});
    }
  }

  void end_call() {
    const grpc::StatusCode code = call_->status.error_code();
    const std::string cause = options_.servers[server_] + ": " + call_->status.error_message();
    const CallEnd ending = end_of(call_->context, call_->status);
    const bool is_lost = ending == CallEnd::lost || code == grpc::OK;
    const bool is_about_oldest = call_->abandoned == 0;
    if (call_->has_answered || !is_lost) forget_losses();
    call_.reset();

    if (outstanding_.empty()) return;
    if (is_lost) return try_again(cause);
    if (is_about_oldest) end_oldest({code, "server " + cause}, ending == CallEnd::full);
  }

  // Tries the same server again, then the others, and pauses after each round.
  void try_again(const std::string& cause) {
    if (losses_++ == 0) return;
    server_ = (server_ + 1) % options_.servers.size();
    grpc::experimental::ChannelResetConnectionBackoff(channels_[server_].get());
    if ((losses_ - 1) % options_.servers.size() != 0) return;
    if (const auto pause = backoff_.after(RetryReason::no_daemon)) {
      paused_until_ = LoadClock::now() + *pause;
      return;
    }
    forget_losses();
    for (std::size_t left = outstanding_.size(); left > 0; --left)
      end_oldest({grpc::UNAVAILABLE, "cannot reach " + cause});
  }

  void forget_losses() {
    losses_ = 0;
    backoff_ = Backoff(0);
  }

  void end_oldest(const grpc::Status& status, bool was_refused = false, grpc::ByteBuffer&& response = {}) {
    const Ticket ticket = outstanding_.front();
    outstanding_.pop_front();
    (*report_)(ticket, {status, was_refused, response});
  }

  const ClientOptions options_;
  const LoadRequests& requests_;
  grpc::CompletionQueue queue_;

  std::recursive_mutex mutex_;      // a report may send
  const Report* report_ = nullptr;  // set while events are being handled
  std::size_t server_;
  std::vector<std::shared_ptr<grpc::Channel>> channels_;  // for each server
  std::optional<Call> call_;
  std::deque<Ticket> outstanding_;
  std::size_t losses_ = 0;  // of streams, since a daemon last responded
  Backoff backoff_{0};
  LoadClock::time_point paused_until_;
  std::optional<LoadClock::time_point> stopped_;
};

}  // namespace

std::unique_ptr<Sender> stream_sender(const ClientOptions& options, const LoadRequests& requests,
                                      std::size_t server) {
  return std::make_unique<StreamSender>(options, requests, server);
}

}  // namespace pairlane::service
