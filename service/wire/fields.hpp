// Converts records to and from messages by field name. An inner message is a group of fields in the record.
#pragma once

#include <google/protobuf/message.h>

#include <optional>
#include <string>

#include "batch/embed.hpp"

namespace pairlane::service {

using google::protobuf::Message;
using FieldNames = std::span<const std::string_view>;

/// A field or enumerator from a later version could change a message's meaning, so it is never ignored. This
/// describes the first one outside inner messages, as in "field 9 of pairlane.v1.Job, which ...".
[[nodiscard]] std::optional<std::string> find_unknown(const Message& message);

/// Adds the message's fields, but for the skipped ones, to the open record, which then points into the
/// message. It stops at anything unknown, at any depth, and describes it.
[[nodiscard]] std::optional<std::string> read_fields(const Message& message, FieldNames names,
                                                     FieldNames skipped, Records& records);

using AnswerFields = std::span<const detail::AnswerField>;

/// Between an answer's bytes and a message of its parts. Reading gives nothing if a part has another length
/// or number.
void write_parts(Bytes answer, AnswerFields fields, Message& message);
[[nodiscard]] std::optional<ByteVector> read_parts(const Message& message, AnswerFields fields);

/// Writes records into messages of one type.
class FieldWriter {
 public:
  FieldWriter(const google::protobuf::Descriptor& type, FieldNames names);

  void write(Record record, Message& message) const;

 private:
  struct Place {
    std::vector<const google::protobuf::FieldDescriptor*> groups;  // outermost first; at most one is repeated
    const google::protobuf::FieldDescriptor* field;
  };

  static std::optional<Place> find(const google::protobuf::Descriptor& type, const std::string& name);

  std::vector<Place> places_;  // for each name
};

}  // namespace pairlane::service
