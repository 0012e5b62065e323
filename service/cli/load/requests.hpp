// The requests that `pairlane load` sends, each with the answers that this process computed for it.
#pragma once

#include <grpcpp/support/byte_buffer.h>

#include <string>
#include <vector>

#include "service/cli/load/generator.hpp"

namespace pairlane::service {

class LoadRequests {
 public:
  /// Throws std::invalid_argument if the shape is past the limits of a request.
  LoadRequests(const ClientOptions& options, const LoadShape& shape);

  [[nodiscard]] const std::string& method() const { return method_; }
  /// They repeat after some thousands of pairs.
  [[nodiscard]] const grpc::ByteBuffer& request(std::size_t number) const { return at(number).request; }
  /// Empties the response.
  [[nodiscard]] bool is_right(std::size_t number, grpc::ByteBuffer& response) const;

 private:
  struct Sample {
    grpc::ByteBuffer request;
    std::vector<Answer> answers;
  };

  [[nodiscard]] const Sample& at(std::size_t number) const { return samples_[number % samples_.size()]; }

  int member_;
  std::string method_;
  std::vector<Sample> samples_;
};

}  // namespace pairlane::service
