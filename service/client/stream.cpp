#include "service/client/stream.hpp"

#include <algorithm>
#include <array>

#include "service/client/channel.hpp"

namespace pairlane::service {
namespace {

// Only the text tells. Which one depends on whether we were writing or reading as the connection closed.
// A failure to connect may quote these, but does not begin with them.
bool was_cut_off(const grpc::Status& status) {
  constexpr std::array kTexts = {"GOAWAY", "Broken pipe", "Connection reset", "Socket closed"};
  const std::string message = status.error_message();
  return std::ranges::any_of(kTexts, [&](const char* text) { return message.starts_with(text); });
}

}  // namespace

Stream::~Stream() {
  if (call_ == nullptr || ending_) return;
  const grpc::Alarm alarm = cancel_at(std::chrono::system_clock::now() + std::chrono::seconds(1));
  call_->WritesDone();
  call_->Finish();
}

grpc::Alarm Stream::cancel_at(std::chrono::system_clock::time_point deadline) const {
  grpc::Alarm alarm;
  alarm.Set(deadline, [context = context_](bool has_rung) {
    if (has_rung) context->TryCancel();
  });
  return alarm;
}

std::optional<Stream::Ending> Stream::exchange(const v1::StreamRequest& request, v1::StreamResponse& response,
                                               std::chrono::system_clock::time_point deadline) {
  const grpc::Alarm alarm = cancel_at(deadline);
  std::size_t ticket = 0;
  {
    const std::lock_guard lock(writing_);
    if (ending_) return ending_;
    if (call_ == nullptr) call_ = v1::PairingService::Stub(channel_).Stream(context_.get());
    ticket = requests_++;
    call_->Write(request);  // if that fails, so will the read
  }
  std::unique_lock lock(reading_);
  read_.wait(lock, [&] { return responses_ == ticket; });
  if (!ending_ && !call_->Read(&response)) {
    const std::lock_guard also(writing_);
    ending_ = finish();
  }
  ++responses_;
  read_.notify_all();
  return ending_;
}

Stream::Ending Stream::finish() {
  const grpc::Status status = call_->Finish();
  if (status.ok())
    return {{grpc::UNAVAILABLE, "the stream ended before its last response"}, Setback::no_daemon};
  if (is_full(status, *context_)) return {status, Setback::full};
  if (!is_lost(status)) return {status, std::nullopt};
  return {status, was_cut_off(status) ? Setback::cut_off : Setback::no_daemon};
}

}  // namespace pairlane::service
