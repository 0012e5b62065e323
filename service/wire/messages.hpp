// Requests and responses of pairlane.v1, for any protocol. A unary message is handled as the one member of a
// stream's message, so that each direction has one type.
#pragma once

#include <grpcpp/support/byte_buffer.h>

#include "pairlane/v1/pairlane.pb.h"
#include "service/wire/fields.hpp"

namespace pairlane::service {

inline constexpr const char* kServiceName = "pairlane.v1.PairingService";

/// Where a protocol's messages are in the proto.
struct Location {
  const Protocol& protocol;
  int member;  ///< the number of its field in StreamRequest, and in StreamResponse
  int batch;   ///< that of its field in VerifyRequest or BlobRequest, or 0 if it has a request of its own
  Weights default_weights;
};

[[nodiscard]] const Location& locate(const Protocol& protocol);
/// The path of the unary method whose request is that member.
[[nodiscard]] std::string path_of(int member);
/// Sets that member of a StreamRequest or a StreamResponse, if it was not set, and returns it.
Message& member_of(Message& stream_message, int member);

[[nodiscard]] grpc::ByteBuffer serialize(const Message& message);
/// Empties the buffer. False if it is malformed.
[[nodiscard]] bool deserialize(grpc::ByteBuffer& buffer, Message& message);

/// How a request is to be served.
struct Handling {
  std::string backend;
  bool is_low_priority;
};

[[nodiscard]] v1::StreamRequest write_request(const Parameters& parameters, const Handling& handling,
                                              std::span<const Record> jobs);

/// The results point into the request. The functions throw std::invalid_argument for a request that has no
/// batch, or has an unknown field, number or name outside its jobs.
class RequestReader {
 public:
  explicit RequestReader(const v1::StreamRequest& request);

  [[nodiscard]] const Location& location() const { return *location_; }
  [[nodiscard]] Handling handling() const;
  [[nodiscard]] Parameters parameters() const;
  [[nodiscard]] std::size_t job_count() const;
  /// A job with an unknown field has an error.
  [[nodiscard]] Records jobs() const;

 private:
  const Location* location_ = nullptr;
  const Message* head_ = nullptr;   // the unary request
  const Message* batch_ = nullptr;  // the message that lists the jobs, which may be the same
};

[[nodiscard]] v1::StreamResponse write_response(const Location& location, std::span<const Answer> answers);
/// Throws std::runtime_error unless the unary response has one result that is known for each of the jobs.
[[nodiscard]] std::vector<Answer> read_response(const Protocol& protocol, const Message& response,
                                                std::size_t jobs);

/// A daemon of version 0.1, whose responses are not `strict`, ignores unknown fields and has laxer rules.
/// Returns what it is too old for, as in "to apply a BLS scheme", or "" if its answers can be trusted.
[[nodiscard]] std::string too_old_for(const v1::VerifyRequest& request, const Parameters& parameters);

}  // namespace pairlane::service
