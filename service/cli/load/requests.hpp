// The requests that `pairlane load` sends, serialized, each with the answers that it should get.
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
  /// Any number will do, as the requests repeat.
  [[nodiscard]] const grpc::ByteBuffer& request(std::size_t number) const { return at(number).request; }
  /// Empties the response.
  [[nodiscard]] bool is_right(std::size_t number, grpc::ByteBuffer& response) const;

 private:
  struct Exchange {
    grpc::ByteBuffer request;
    std::vector<Answer> answers;
  };

  [[nodiscard]] const Exchange& at(std::size_t number) const {
    return exchanges_[number % exchanges_.size()];
  }

  const Protocol& protocol_;
  bool is_stream_;
  int member_;
  std::string method_;
  std::vector<Exchange> exchanges_;
};

}  // namespace pairlane::service
