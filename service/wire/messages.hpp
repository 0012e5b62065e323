// Jobs and answers to and from the messages of pairlane.v1. Each conversion stands beside its inverse.
#pragma once

#include <grpcpp/impl/codegen/proto_utils.h>
#include <grpcpp/support/byte_buffer.h>

#include <cstdint>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <variant>

#include "batch/api/names.hpp"
#include "batch/support/hashing.hpp"
#include "pairlane/v1/pairlane.pb.h"
#include "service/wire/solve.hpp"

namespace pairlane::service {

inline constexpr const char* kServiceName = "pairlane.v1.PairingService";

/// The method for a kind of job, and where its messages go in those of a stream.
template <Kind kKind>
struct Messages;

template <>
struct Messages<Kind::pair> {
  using Request = v1::PairRequest;
  using Response = v1::PairResponse;
  static constexpr const char* kPath = "/pairlane.v1.PairingService/Pair";
  static auto& within(auto& stream_message) { return *stream_message.mutable_pair(); }
};

template <>
struct Messages<Kind::product> {
  using Request = v1::ProductRequest;
  using Response = v1::ProductResponse;
  static constexpr const char* kPath = "/pairlane.v1.PairingService/Product";
  static auto& within(auto& stream_message) { return *stream_message.mutable_product(); }
};

template <>
struct Messages<Kind::check> {
  using Request = v1::CheckRequest;
  using Response = v1::CheckResponse;
  static constexpr const char* kPath = "/pairlane.v1.PairingService/Check";
  static auto& within(auto& stream_message) { return *stream_message.mutable_check(); }
};

/// Those of all the kinds that verify.
struct VerifyMessages {
  using Request = v1::VerifyRequest;
  using Response = v1::VerifyResponse;
  static constexpr const char* kPath = "/pairlane.v1.PairingService/Verify";
  static auto& within(auto& stream_message) { return *stream_message.mutable_verify(); }
};

/// Calls action(Messages<kind>()), for a kind of product.
auto with_messages(Kind kind, auto action) {
  if (kind == Kind::pair) return action(Messages<Kind::pair>());
  if (kind == Kind::product) return action(Messages<Kind::product>());
  return action(Messages<Kind::check>());
}

inline grpc::ByteBuffer serialize(const google::protobuf::MessageLite& message) {
  grpc::ByteBuffer buffer;
  bool is_owned = false;
  const grpc::Status status =
      grpc::GenericSerialize<grpc::ProtoBufferWriter, void>(message, &buffer, &is_owned);
  if (!status.ok()) throw std::runtime_error(status.error_message());
  return buffer;
}

/// Empties the buffer. False if it is malformed.
inline bool deserialize(grpc::ByteBuffer& buffer, google::protobuf::MessageLite& message) {
  return grpc::GenericDeserialize<grpc::ProtoBufferReader, void>(&buffer, &message).ok();
}

// The enumerations are converted by number.
static_assert(static_cast<int>(ErrorCode::bad_length) == v1::ERROR_CODE_BAD_LENGTH &&
              static_cast<int>(ErrorCode::bad_encoding) == v1::ERROR_CODE_BAD_ENCODING &&
              static_cast<int>(ErrorCode::not_on_curve) == v1::ERROR_CODE_NOT_ON_CURVE &&
              static_cast<int>(ErrorCode::not_in_subgroup) == v1::ERROR_CODE_NOT_IN_SUBGROUP &&
              static_cast<int>(ErrorCode::bad_input) == v1::ERROR_CODE_BAD_INPUT &&
              static_cast<int>(ErrorCode::too_large) == v1::ERROR_CODE_TOO_LARGE);
static_assert(static_cast<int>(Weights::bits64) == v1::WEIGHTS_64_BITS &&
              static_cast<int>(Weights::bits128) == v1::WEIGHTS_128_BITS &&
              static_cast<int>(Weights::none) == v1::WEIGHTS_NONE);
static_assert(static_cast<int>(Group::g1) == v1::GROUP_G1 && static_cast<int>(Group::g2) == v1::GROUP_G2);

inline std::string to_wire(Bytes bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

inline Bytes from_wire(const std::string& bytes) { return as_bytes(bytes); }

/// For a request of any kind. Only some have weights.
void set_weights(auto& request, Weights weights) {
  if constexpr (requires { request.weights(); }) request.set_weights(static_cast<v1::Weights>(weights));
}

/// Throws std::invalid_argument for a number that this version does not know.
inline Weights from_wire(v1::Weights weights, Weights by_default) {
  if (!v1::Weights_IsValid(weights))
    throw std::invalid_argument("there are no weights " + std::to_string(weights));
  return weights == v1::WEIGHTS_DEFAULT ? by_default : static_cast<Weights>(weights);
}

inline void to_wire(const EncodedJob& job, v1::Job& message) {
  for (const auto& [g1, g2] : job.pairs) {
    v1::PointPair& pair = *message.add_pairs();
    pair.set_g1(to_wire(g1));
    pair.set_g2(to_wire(g2));
  }
  message.set_packed(to_wire(job.packed));
}

/// The job points into the message.
inline EncodedJob from_wire(const v1::Job& message) {
  EncodedJob job{.packed = from_wire(message.packed())};
  job.pairs.reserve(static_cast<std::size_t>(message.pairs_size()));
  for (const auto& pair : message.pairs()) job.pairs.push_back({from_wire(pair.g1()), from_wire(pair.g2())});
  return job;
}

inline void to_wire(const Error& error, v1::Error& message) {
  message.set_code(static_cast<v1::ErrorCode>(error.code));
  message.set_message(error.message);
  if (error.pair) message.set_pair_index(static_cast<std::uint32_t>(*error.pair));
  if (error.group) message.set_group(static_cast<v1::Group>(*error.group));
}

inline Error from_wire(const v1::Error& message) {
  if (message.code() == v1::ERROR_CODE_UNSPECIFIED || !v1::ErrorCode_IsValid(message.code())) {
    throw std::runtime_error("the server gave a result that this version of pairlane does not know");
  }
  Error error{static_cast<ErrorCode>(message.code()), message.message()};
  if (message.has_pair_index()) error.pair = message.pair_index();
  if (message.group() == v1::GROUP_G1 || message.group() == v1::GROUP_G2) {
    error.group = static_cast<Group>(message.group());
  }
  return error;
}

template <class ResultMessage>
void to_wire(const Answer& answer, ResultMessage& message) {
  if (const auto* error = std::get_if<Error>(&answer)) {
    to_wire(*error, *message.mutable_error());
  } else if constexpr (std::is_same_v<ResultMessage, v1::CheckResult>) {
    message.set_value(std::get<bool>(answer));
  } else {
    message.set_value(to_wire(std::get<GtBytes>(answer)));
  }
}

inline Encoding encoding_from_wire(Curve curve, std::string_view name) {
  return name.empty() ? Encoding::standard : parse_encoding(curve, name);
}

inline Answer from_wire(const v1::GtResult& message) {
  if (!message.has_value()) return from_wire(message.error());
  const Bytes value = from_wire(message.value());
  return GtBytes(value.begin(), value.end());
}

inline Answer from_wire(const v1::CheckResult& message) {
  if (!message.has_value()) return from_wire(message.error());
  return message.value();
}

template <class Response>
void to_wire(std::span<const Answer> answers, Response& response) {
  response.mutable_results()->Reserve(static_cast<int>(answers.size()));
  for (const Answer& answer : answers) to_wire(answer, *response.add_results());
  if constexpr (requires { response.strict(); }) response.set_strict(true);
}

/// Throws std::runtime_error unless there is one result for each job.
template <class Response>
std::vector<Answer> from_wire(const Response& response, std::size_t jobs) {
  if (static_cast<std::size_t>(response.results_size()) != jobs) {
    throw std::runtime_error("the server gave " + std::to_string(response.results_size()) + " results for " +
                             std::to_string(jobs) + " jobs");
  }
  std::vector<Answer> answers;
  answers.reserve(jobs);
  for (const auto& result : response.results()) answers.push_back(from_wire(result));
  return answers;
}

}  // namespace pairlane::service
