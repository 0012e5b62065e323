// One call of PairingService.Stream, shared by threads that each wait for the response to their own request.
#pragma once

#include <grpcpp/alarm.h>

#include <chrono>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <optional>

#include "pairlane/v1/pairlane.grpc.pb.h"
#include "service/client/backoff.hpp"

namespace pairlane::service {

class Stream {
 public:
  struct Ending {
    grpc::Status status;
    std::optional<Setback> setback;  ///< none if another attempt would fail too
  };

  explicit Stream(std::shared_ptr<grpc::Channel> channel) : channel_(std::move(channel)) {}
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;
  ~Stream();

  /// Gives nothing if there is a response. At the deadline it cancels the stream.
  [[nodiscard]] std::optional<Ending> exchange(const v1::StreamRequest& request, v1::StreamResponse& response,
                                               std::chrono::system_clock::time_point deadline);

 private:
  /// Unless the alarm is destroyed first.
  [[nodiscard]] grpc::Alarm cancel_at(std::chrono::system_clock::time_point deadline) const;
  Ending finish();

  std::shared_ptr<grpc::Channel> channel_;
  // An alarm may ring after the stream has gone.
  std::shared_ptr<grpc::ClientContext> context_ = std::make_shared<grpc::ClientContext>();

  std::mutex writing_;
  std::unique_ptr<grpc::ClientReaderWriter<v1::StreamRequest, v1::StreamResponse>> call_;
  std::size_t requests_ = 0;

  std::mutex reading_;
  std::condition_variable read_;
  std::size_t responses_ = 0;
  std::optional<Ending> ending_;  // written with both locks
};

}  // namespace pairlane::service
