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
  if (field.type() == FieldDescriptor::TYPE_UINT64) {
    if (!field.is_repeated()) return records.add_index(index, reflection.GetUInt64(message, &field));
    for (int k = 0; k < reflection.FieldSize(message, &field); ++k)
      records.add_index(index, reflection.GetRepeatedUInt64(message, &field, k));
    return;
  }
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
  if (field.type() == FieldDescriptor::TYPE_UINT64) {
    const auto number = static_cast<std::uint64_t>(value.number);
    return field.is_repeated() ? reflection.AddUInt64(&message, &field, number)
                               : reflection.SetUInt64(&message, &field, number);
  }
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

std::optional<FieldWriter::Place> FieldWriter::find(const Descriptor& type, const std::string& name) {
  if (const FieldDescriptor* const field = type.FindFieldByName(name)) return Place{{}, field};
  for (int k = 0; k < type.field_count(); ++k) {
    const Descriptor* const inner = type.field(k)->message_type();
    if (std::optional<Place> place = inner != nullptr ? find(*inner, name) : std::nullopt) {
      place->groups.insert(place->groups.begin(), type.field(k));
      return place;
    }
  }
  return std::nullopt;
}

FieldWriter::FieldWriter(const Descriptor& type, FieldNames names) {
  for (const std::string_view name : names) {
    std::optional<Place> place = find(type, std::string(name));
    if (!place) fail_to_match(name);
    places_.push_back(std::move(*place));
  }
}

void FieldWriter::write(Record record, Message& message) const {
  Message* open_element = nullptr;  // of a list of groups
  for (const Field& value : record) {
    const auto& [groups, field] = places_[value.index];
    Message* inner = &message;
    for (const FieldDescriptor* const group : groups) {
      const Reflection& reflection = *inner->GetReflection();
      if (group->is_repeated() && open_element == nullptr) open_element = reflection.AddMessage(inner, group);
      inner = group->is_repeated() ? open_element : reflection.MutableMessage(inner, group);
    }
    write_value(value, *field, *inner);
    if (field->index() + 1 == field->containing_type()->field_count()) open_element = nullptr;
  }
}

}  // namespace pairlane::service
