#include "service/daemon/rpc/unknown_fields.hpp"

#include <optional>
#include <stdexcept>
#include <string>

#include "service/wire/limits.hpp"

namespace pairlane::service {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;
using google::protobuf::Reflection;

// Calls visit(field, index, child) for each message directly within the parent.
void for_each_child(Message& parent, const auto& visit) {
  const Reflection& reflection = *parent.GetReflection();
  for (int k = 0; k < parent.GetDescriptor()->field_count(); ++k) {
    const FieldDescriptor* const field = parent.GetDescriptor()->field(k);
    if (field->message_type() == nullptr) continue;
    if (field->is_repeated()) {
      for (int index = 0; index < reflection.FieldSize(parent, field); ++index)
        visit(*field, index, *reflection.MutableRepeatedMessage(&parent, field, index));
    } else if (reflection.HasField(parent, field)) {
      visit(*field, 0, *reflection.MutableMessage(&parent, field));
    }
  }
}

// A known number with another wire type is an unknown field too.
std::optional<std::string> own_unknown_field(const Message& message) {
  const auto& unknown = message.GetReflection()->GetUnknownFields(message);
  if (unknown.empty()) return std::nullopt;
  return "field " + std::to_string(unknown.field(0).number()) + " of " + std::string(message.GetTypeName()) +
         ", which this daemon does not know";
}

std::optional<std::string> find_unknown_field(Message& message) {
  std::optional<std::string> found = own_unknown_field(message);
  for_each_child(message, [&](const FieldDescriptor& /*field*/, int /*index*/, Message& child) {
    if (!found) found = find_unknown_field(child);
  });
  return found;
}

void refuse_within(Message& head, std::map<std::size_t, Error>& errors) {
  if (const auto field = own_unknown_field(head)) throw std::invalid_argument("the request has " + *field);
  for_each_child(head, [&](const FieldDescriptor& list, int index, Message& child) {
    if (list.name() != "jobs" && list.name() != "items") return refuse_within(child, errors);
    const std::optional<std::string> field = find_unknown_field(child);
    if (!field) return;
    // A request with more jobs is refused whole, and their errors would take memory first.
    if (static_cast<std::size_t>(index) < kMaxJobsPerRequest)
      errors.emplace(index, Error{ErrorCode::bad_input, "the job has " + *field});
    child.Clear();
  });
}

}  // namespace

std::map<std::size_t, Error> refuse_unknown_fields(Message& request) {
  std::map<std::size_t, Error> errors;
  refuse_within(request, errors);
  return errors;
}

}  // namespace pairlane::service
