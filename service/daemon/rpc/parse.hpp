// Parses requests within a bound on memory.
#pragma once

#include <google/protobuf/message.h>
#include <grpcpp/support/byte_buffer.h>

#include <cstddef>

namespace pairlane::service {

/// Empties the buffer, and returns about how much memory the message and views of its fields will take.
/// Throws Refusal if it is malformed, or has too many fields; that is found before any is stored.
std::size_t parse(grpc::ByteBuffer& buffer, google::protobuf::Message& message);

}  // namespace pairlane::service
