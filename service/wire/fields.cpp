#include "service/wire/fields.hpp"

#include <algorithm>
#include <stdexcept>

namespace pairlane::service {
namespace {

using google::protobuf::Descriptor;
using google::protobuf::FieldDescriptor;
using google::protobuf::Reflection;

constexpr const char* kNotKnown = ", which this daemon does not know";

// A row of the table that disagrees with the proto is our own bug, which any test of that protocol finds.
[[noreturn]] void fail_to_match(std::string_view name) {
  throw std::logic_error("only one of the proto and the table of protocols has the field " +
                         std::string(name));
}

const FieldDescriptor& field_named(const Message& message, std::string_view name) {
  const FieldDescriptor* const field = message.GetDescriptor()->FindFieldByName(std::string(name));
  if (field == nullptr) fail_to_match(name);
  return *field;
}

void read_value(const Message& message, const FieldDescriptor& field, unsigned index, Records& records) {
  const Reflection& reflection = *message.GetReflection();
  if (field.enum_type() != nullptr)
    return records.add_number(index, reflection.GetEnumValue(message, &field));
  if (field.type() == FieldDescriptor::TYPE_BOOL)
    return records.add_number(index, reflection.GetBool(message, &field) ? 1 : 0);
  if (field.type() == FieldDescriptor::TYPE_UINT64)
    return records.add_index(index, reflection.GetUInt64(message, &field));
  std::string unused;  // only a field that is stored as a cord would be copied there
  if (!field.is_repeated())
    return records.add(index, as_bytes(reflection.GetStringReference(message, &field, &unused)));
  for (int k = 0; k < reflection.FieldSize(message, &field); ++k)
    records.add(index, as_bytes(reflection.GetRepeatedStringReference(message, &field, k, &unused)));
}

void write_value(const Field& value, const FieldDescriptor& field, Message& message) {
  const Reflection& reflection = *message.GetReflection();
  if (field.enum_type() != nullptr) return reflection.SetEnumValue(&message, &field, value.number);
  if (field.type() == FieldDescriptor::TYPE_BOOL)
    return reflection.SetBool(&message, &field, value.number != 0);
  if (field.type() == FieldDescriptor::TYPE_UINT64)
    return reflection.SetUInt64(&message, &field, static_cast<std::uint64_t>(value.number));
  if (field.is_repeated()) return reflection.AddString(&message, &field, std::string(as_text(value.bytes)));
  reflection.SetString(&message, &field, std::string(as_text(value.bytes)));
}

}  // namespace

// A known number with another wire type is an unknown field too.
std::optional<std::string> find_unknown(const Message& message) {
  const Reflection& reflection = *message.GetReflection();
  const Descriptor& type = *message.GetDescriptor();
  if (const auto& unknown = reflection.GetUnknownFields(message); !unknown.empty())
    return "field " + std::to_string(unknown.field(0).number()) + " of " + std::string(type.full_name()) +
           kNotKnown;
  for (int k = 0; k < type.field_count(); ++k) {
    const FieldDescriptor& field = *type.field(k);
    if (field.enum_type() == nullptr) continue;
    if (const int value = reflection.GetEnumValue(message, &field);
        field.enum_type()->FindValueByNumber(value) == nullptr)
      return std::string(field.name()).append(" ").append(std::to_string(value)).append(kNotKnown);
  }
  return std::nullopt;
}

std::optional<std::string> read_fields(const Message& message, FieldNames names, FieldNames skipped,
                                       Records& records) {
  const Reflection& reflection = *message.GetReflection();
  const Descriptor& type = *message.GetDescriptor();
  std::optional<std::string> unknown = find_unknown(message);
  for (int k = 0; k < type.field_count() && !unknown; ++k) {
    const FieldDescriptor& field = *type.field(k);
    if (std::ranges::count(skipped, field.name()) > 0) continue;
    if (field.message_type() == nullptr) {
      const auto name = std::ranges::find(names, field.name());
      if (name == names.end()) fail_to_match(field.name());
      read_value(message, field, static_cast<unsigned>(name - names.begin()), records);
    } else if (field.is_repeated()) {
      for (int n = 0; n < reflection.FieldSize(message, &field) && !unknown; ++n)
        unknown = read_fields(reflection.GetRepeatedMessage(message, &field, n), names, skipped, records);
    } else if (field.containing_oneof() == nullptr || reflection.HasField(message, &field)) {
      unknown = read_fields(reflection.GetMessage(message, &field), names, skipped, records);
    }
  }
  return unknown;
}

void write_parts(Bytes answer, AnswerFields fields, Message& message) {
  for_each_part(fields, answer, [&](const detail::AnswerField& field, Bytes part) {
    write_value({0, false, 0, part}, field_named(message, field.name), message);
  });
}

std::optional<ByteVector> read_parts(const Message& message, AnswerFields fields) {
  Records parts;
  for (unsigned k = 0; k < fields.size(); ++k)
    read_value(message, field_named(message, fields[k].name), k, parts);
  parts.close();
  ByteVector answer;
  Record rest = parts[0];
  for (unsigned k = 0; k < fields.size() && (k == 0 || !rest.empty()); ++k) {
    for (std::size_t n = 0; n < fields[k].count; ++n, rest = rest.subspan(1)) {
      if (rest.empty() || rest[0].index != k || rest[0].bytes.size() != fields[k].bytes) return std::nullopt;
      answer.insert(answer.end(), rest[0].bytes.begin(), rest[0].bytes.end());
    }
  }
  return rest.empty() ? std::optional(std::move(answer)) : std::nullopt;
}

FieldWriter::FieldWriter(const Descriptor& type, FieldNames names) {
  for (const std::string_view name : names) {
    Place place{nullptr, type.FindFieldByName(std::string(name))};
    for (int k = 0; k < type.field_count() && place.field == nullptr; ++k) {
      if (const Descriptor* const inner = type.field(k)->message_type())
        place = {type.field(k), inner->FindFieldByName(std::string(name))};
    }
    if (place.field == nullptr) fail_to_match(name);
    places_.push_back(place);
  }
}

void FieldWriter::write(Record record, Message& message) const {
  const Reflection& reflection = *message.GetReflection();
  Message* open_group = nullptr;
  for (const Field& value : record) {
    const auto [group, field] = places_[value.index];
    if (group != nullptr && open_group == nullptr)
      open_group = group->is_repeated() ? reflection.AddMessage(&message, group)
                                        : reflection.MutableMessage(&message, group);
    write_value(value, *field, group != nullptr ? *open_group : message);
    if (field->index() + 1 == field->containing_type()->field_count()) open_group = nullptr;
  }
}

}  // namespace pairlane::service
