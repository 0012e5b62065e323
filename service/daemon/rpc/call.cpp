#include "service/daemon/rpc/call.hpp"

#include <grpcpp/security/auth_context.h>

#include <algorithm>
#include <new>

#include "batch/support/text.hpp"
#include "service/wire/limits.hpp"

namespace pairlane::service {
namespace {

constexpr const char* kRetryAfterMs = "100";
constexpr std::size_t kSocketBytes = 64 * 1024;
constexpr std::size_t kBackgroundBytes = 256 * 1024;  // up to a millisecond of parsing

// The names in the certificate, or else the address without its port. A Unix socket's peers are one client.
std::string identify(const grpc::ServerContext& context, bool by_certificate) {
  if (by_certificate) {
    const std::shared_ptr<const grpc::AuthContext> security = context.auth_context();
    std::string names = join(security->GetPeerIdentity(), [](const grpc::string_ref& name) {
      return std::string_view(name.data(), name.size());
    });
    if (!names.empty()) return "tls:" + names;
  }
  const std::string peer = context.peer();
  return peer.starts_with("unix") ? "unix" : peer.substr(0, peer.rfind(':'));
}

// For a call that ends with the daemon, which is not counted as a refusal.
grpc::Status stopping_status() {
  const Refusal refusal = Admission::is_stopping();
  return {refusal.code, refusal.what()};
}

}  // namespace

Call::Call(const Dependencies& dependencies, const Method& method, std::function<void(const Call&)> on_end)
    : dependencies_(dependencies), method_(method), on_end_(std::move(on_end)) {
  context_.AsyncNotifyWhenDone(&done_);  // it comes only if the call begins
}

void* Call::tag(Event& event, void (Call::*handler)(bool)) {
  return event.expect(std::bind_front(handler, shared_from_this()));
}

void Call::begin() {
  tag(done_, &Call::on_done);
  const std::lock_guard lock(mutex_);
  waiting_since_ = Clock::now();
  try {
    client_ = identify(context_, dependencies_.identifies_clients);
    lease_ = dependencies_.admission.admit_call(method_.is_probe ? "probe:" + client_ : client_);
  } catch (const std::exception&) {
    close_with(std::current_exception());
  }
  advance();
}

void Call::on_read(bool has_request) {
  arrived_ = Clock::now();
  if (!has_request || request_.Length() < kBackgroundBytes) return handle(has_request);
  const std::lock_guard lock(mutex_);
  is_parsing_ = true;
  dependencies_.background.post([call = shared_from_this()] { call->handle(true); });
}

void Call::handle(bool has_request) {
  // Parsing may take a while, and must not hold up a worker that has a response for this call.
  std::optional<Reply> reply;
  std::exception_ptr failure;
  try {
    if (has_request) reply = method_.handle(request_);
  } catch (const std::exception&) {
    failure = std::current_exception();
  }
  request_.Clear();

  const std::lock_guard lock(mutex_);
  is_reading_ = is_parsing_ = false;
  if (is_over_ || closing_) return;
  try {
    if (reply) take(std::move(*reply));
  } catch (const std::exception&) {
    failure = std::current_exception();
  }
  if (failure) {
    close_with(failure);
  } else if (!has_request && !method_.is_stream) {
    closing_.emplace(grpc::INVALID_ARGUMENT, "the call has no request");
  } else if (watch_ && is_stopping_) {
    closing_ = stopping_status();
  } else if (!has_request || (!method_.is_stream && !watch_)) {
    closing_ = grpc::Status::OK;
  }
  advance();
}

void Call::take(Reply reply) {
  if (auto* response = std::get_if<grpc::ByteBuffer>(&reply)) {
    exchanges_.push_back({.response = *response});
    return;
  }
  if (auto* watch = std::get_if<Watch>(&reply)) {
    watch_ = std::move(*watch);
    exchanges_.push_back({.response = watch_()});
    return;
  }
  if (is_stopping_) throw Admission::is_stopping();
  const Request& request = std::get<Request>(reply);
  request.task->client = client_;
  request.task->on_settled = [call = weak_from_this(), respond = request.respond](Task& task) {
    if (const std::shared_ptr<Call> alive = call.lock()) alive->on_settled(task, respond);
  };
  exchanges_.push_back({.task = request.task,
                        .protocol = request.task->parameters.protocol,
                        .arrived = arrived_,
                        .bytes = request.bytes,
                        .work = request.task->work(),
                        .memory_lease = dependencies_.admission.admit_memory(*request.task, request.bytes)});
  bytes_ += request.bytes;
  work_ += request.task->work();
  admit_waiting_task();
}

// Only the latest request can be waiting. It may wait as long as earlier ones of its stream can free room.
void Call::admit_waiting_task() {
  if (exchanges_.empty()) return;
  Exchange& latest = exchanges_.back();
  if (!latest.task || latest.work_lease) return;
  try {
    if (is_stopping_) throw Admission::is_stopping();
    latest.work_lease = dependencies_.admission.admit_work(*latest.task);
    if (!latest.work_lease && exchanges_.size() == 1) throw Admission::queue_is_full();
    latest.task->admitted = Clock::now();
    if (latest.work_lease) dependencies_.scheduler.submit(latest.task);
  } catch (const std::exception&) {
    bytes_ -= latest.bytes;
    work_ -= latest.work;
    exchanges_.pop_back();
    throw;
  }
}

void Call::on_settled(Task& task, decltype(Request::respond) respond) {
  std::optional<grpc::ByteBuffer> response;
  std::exception_ptr failure;
  try {
    response = respond(*task.parameters.protocol, task.answers());
    dependencies_.metrics.count_answers(task.parameters, task.answers());
  } catch (const std::exception&) {
    failure = std::current_exception();
  }

  const std::lock_guard lock(mutex_);
  const auto exchange = std::ranges::find(exchanges_, &task, [](const Exchange& e) { return e.task.get(); });
  if (exchange == exchanges_.end()) return;
  // Freeing a large request takes as long as parsing it, and a worker could not pause in that.
  if (exchange->bytes >= kBackgroundBytes) dependencies_.background.post([bytes = task.take_bytes()] {});
  exchange->response = std::move(response);
  exchange->failure = failure;
  exchange->task = nullptr;
  exchange->work_lease = nullptr;
  advance();
}

void Call::on_written(bool is_sent) {
  const std::lock_guard lock(mutex_);
  is_writing_ = false;
  if (is_over_ || !is_sent) return;  // on_done() follows
  if (is_stopping_) waited_while_stopping_ += Clock::now() - waiting_since_;
  waiting_since_ = Clock::now();
  bytes_ -= exchanges_.front().bytes;
  work_ -= exchanges_.front().work;
  exchanges_.pop_front();
  try {
    admit_waiting_task();
  } catch (const std::exception&) {
    close_with(std::current_exception());
  }
  advance();
}

void Call::on_done(bool /*always*/) {
  {
    const std::lock_guard lock(mutex_);
    if (!is_over_ && !watch_) {
      // A client cancels at its own deadline, which is a little before the daemon's copy of it.
      const bool is_due =
          context_.deadline() < std::chrono::system_clock::now() + std::chrono::milliseconds(20);
      dependencies_.metrics.count(is_due ? Dropped::expired : Dropped::cancelled);
    }
    is_over_ = true;
    drop_tasks();
    lease_ = nullptr;
  }
  on_end_(*this);
}

bool Call::end_if_stuck(Clock::time_point limit) {
  const std::lock_guard lock(mutex_);
  if (waiting_since_ >= limit + waited_while_stopping_) return false;
  if (is_writing_) {
    // A status would queue behind the response that the client is not reading, so cancel the call.
    dependencies_.metrics.count(Dropped::stalled);
    is_over_ = true;
    waiting_since_ = Clock::time_point::max();
    context_.TryCancel();
    return true;
  }
  if (!is_over_ && is_reading_ && !is_parsing_ && exchanges_.empty()) {
    dependencies_.metrics.count(Dropped::idle);
    closing_.emplace(grpc::UNAVAILABLE, "the call was idle for longer than the daemon's --idle-timeout-ms");
    advance();
  }
  return false;
}

void Call::report_health() {
  const std::lock_guard lock(mutex_);
  if (is_over_ || closing_ || !watch_) return;
  exchanges_.push_back({.response = watch_()});
  advance();
}

void Call::stop() {
  const std::lock_guard lock(mutex_);
  is_stopping_ = true;
  if (is_over_ || closing_ || !(method_.is_stream || watch_)) return;
  closing_ = stopping_status();
  advance();
}

void Call::close_with(const std::exception_ptr& failure) {
  bool may_pass = false;
  try {
    std::rethrow_exception(failure);
  } catch (const Refusal& refusal) {
    dependencies_.admission.note(refusal, client_);
    closing_.emplace(refusal.code, refusal.what());
    may_pass = refusal.reason == Refused::work || refusal.reason == Refused::memory;
  } catch (const std::invalid_argument& error) {
    dependencies_.metrics.count(Refused::invalid);
    closing_.emplace(grpc::INVALID_ARGUMENT, error.what());
  } catch (const std::bad_alloc&) {
    dependencies_.metrics.count(Refused::memory);
    closing_.emplace(grpc::RESOURCE_EXHAUSTED, "the daemon is out of memory");
    may_pass = true;
  } catch (const std::exception& error) {
    closing_.emplace(grpc::INTERNAL, error.what());
  }
  retry_after_ms_ = may_pass ? kRetryAfterMs : "-1";
}

void Call::drop_tasks() {
  for (Exchange& exchange : exchanges_) {
    if (!exchange.task) continue;
    exchange.task->memory_lease = std::move(exchange.memory_lease);
    dependencies_.scheduler.drop(*exchange.task);
  }
  exchanges_.clear();
}

// Sends the first response, or the status, or both.
void Call::write() {
  const Exchange* const first = exchanges_.empty() ? nullptr : &exchanges_.front();
  is_writing_ = true;
  waiting_since_ = Clock::now();
  if (first != nullptr && first->protocol != nullptr)
    dependencies_.metrics.observe_request(*first->protocol, waiting_since_ - first->arrived);
  // gRPC calls a write done before the socket has taken it. A status that follows apart shows if it ever
  // does.
  const bool is_large = first != nullptr && first->response->Length() > kSocketBytes;
  is_over_ = closing_ && exchanges_.size() <= 1 && !is_large;
  void* const written = tag(written_, &Call::on_written);
  if (!is_over_) {
    // Responses that are ready share a system call. But a buffered write that carries the headers never ends.
    grpc::WriteOptions options;
    if (std::exchange(has_sent_headers_, true) && exchanges_.size() > 1 && exchanges_[1].response)
      options.set_buffer_hint();
    return stream_.Write(*first->response, options, written);
  }
  if (closing_->error_code() == grpc::RESOURCE_EXHAUSTED || closing_->error_code() == grpc::INTERNAL)
    context_.AddTrailingMetadata(kPushbackTrailer, retry_after_ms_);
  if (first != nullptr) stream_.WriteAndFinish(*first->response, {}, *closing_, written);
  if (first == nullptr) stream_.Finish(*closing_, written);
}

// Starts whatever can be started. gRPC allows one read and one write at a time.
void Call::advance() {
  if (is_over_) return;
  if (!is_writing_ && !exchanges_.empty() && exchanges_.front().failure) {
    close_with(exchanges_.front().failure);
    drop_tasks();
  }
  if (!is_writing_ && (exchanges_.empty() ? closing_.has_value() : exchanges_.front().response.has_value()))
    write();

  const bool has_waiting_task =
      !exchanges_.empty() && exchanges_.back().task && !exchanges_.back().work_lease;
  if (!is_reading_ && !closing_ && !watch_ && !has_waiting_task &&
      dependencies_.admission.is_within_window(exchanges_.size(), bytes_, work_)) {
    is_reading_ = true;
    stream_.Read(&request_, tag(read_, &Call::on_read));
  }
}

}  // namespace pairlane::service
