#include "service/daemon/rpc/methods.hpp"

#include <fmt/core.h>
#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/wire_format_lite.h>
#include <grpcpp/support/proto_buffer_reader.h>

#include "service/daemon/refusal.hpp"
#include "service/wire/limits.hpp"
#include "service/wire/messages.hpp"

namespace pairlane::service {
namespace {

using google::protobuf::Descriptor;
using google::protobuf::FieldDescriptor;
using google::protobuf::internal::WireFormatLite;
using google::protobuf::io::CodedInputStream;

constexpr std::size_t kBytesPerField = 96;

void count_one(std::size_t& count) {
  if (++count <= kMaxFieldsPerRequest) return;
  throw Refusal(Refused::too_large, grpc::RESOURCE_EXHAUSTED,
                fmt::format("a request may hold {} fields", kMaxFieldsPerRequest));
}

// Counts unknown fields too, since protobuf keeps them. Returns false for a malformed message. None of our
// messages contains itself, so the schema bounds the depth of the recursion.
bool count_fields(CodedInputStream& input, const Descriptor& type, std::size_t& count) {
  while (const std::uint32_t tag = input.ReadTagNoLastTag()) {
    count_one(count);
    const WireFormatLite::WireType wire_type = WireFormatLite::GetTagWireType(tag);
    if (wire_type == WireFormatLite::WIRETYPE_START_GROUP) return false;  // proto3 has none
    const FieldDescriptor* field = type.FindFieldByNumber(WireFormatLite::GetTagFieldNumber(tag));
    if (field != nullptr && (field->message_type() != nullptr || field->is_packable()) &&
        wire_type == WireFormatLite::WIRETYPE_LENGTH_DELIMITED) {
      int size = 0;
      if (!input.ReadVarintSizeAsInt(&size)) return false;
      const CodedInputStream::Limit outer = input.PushLimit(size);
      for (std::uint64_t number = 0; field->is_packable() && input.ReadVarint64(&number);) count_one(count);
      if (!field->is_packable() && !count_fields(input, *field->message_type(), count)) return false;
      if (input.BytesUntilLimit() != 0) return false;
      input.PopLimit(outer);
    } else if (!WireFormatLite::SkipField(&input, tag)) {
      return false;
    }
  }
  return true;
}

}  // namespace

std::size_t parse(grpc::ByteBuffer& buffer, google::protobuf::Message& message) {
  const std::size_t bytes = buffer.Length();
  std::size_t fields = 0;
  bool is_well_formed = false;
  {
    grpc::ProtoBufferReader reader(&buffer);
    CodedInputStream input(&reader);
    is_well_formed = count_fields(input, *message.GetDescriptor(), fields);
  }
  if (!is_well_formed || !deserialize(buffer, message))
    throw Refusal(Refused::invalid, grpc::INVALID_ARGUMENT,
                  "the request is not a " + std::string(message.GetTypeName()));
  return bytes + fields * kBytesPerField;
}

}  // namespace pairlane::service
