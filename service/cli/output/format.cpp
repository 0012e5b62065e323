#include "service/cli/output/output.hpp"

#include <nlohmann/json.hpp>

#include "batch/support/hex.hpp"
#include "batch/support/text.hpp"
#include "pairlane/info.hpp"

namespace pairlane::service {
namespace {

using Json = nlohmann::ordered_json;

std::string error_text(std::optional<std::uint64_t> line, const Error& error) {
  std::string place = line ? "line " + std::to_string(*line) : "";
  if (error.pair) place += ", pair " + std::to_string(*error.pair + 1);
  return "error:" + std::string(name(error.code)) + ": " + place + (line ? ": " : "") +
         printable(error.message);
}

std::string error_json(std::optional<std::uint64_t> line, const Error& error) {
  Json fields = {{"code", name(error.code)}, {"message", printable(error.message)}};
  if (error.pair) fields["pair"] = *error.pair + 1;
  if (error.group) fields["group"] = *error.group == Group::g1 ? "G1" : "G2";
  return Json{{"line", line.value_or(1)}, {"error", fields}}.dump();
}

void append_parts(std::string& out, std::span<const detail::AnswerField> fields, Bytes value) {
  for_each_part(fields, value, [&](const detail::AnswerField& /*field*/, Bytes part) {
    if (part.data() != value.data()) out += ' ';
    append_hex(out, part);
  });
}

void append_json_parts(std::string& out, std::span<const detail::AnswerField> fields, Bytes value) {
  Json parts;
  for_each_part(fields, value, [&](const detail::AnswerField& field, Bytes part) {
    std::string hex;
    append_hex(hex, part);
    Json& member = parts[std::string(field.name)];
    (field.count > 1 ? member.emplace_back() : member) = std::move(hex);
  });
  out += parts.dump();
}

}  // namespace

void append_answer(std::string& out, bool is_json, std::optional<std::uint64_t> line, const Answer& answer,
                   std::span<const detail::AnswerField> fields) {
  if (const auto* error = std::get_if<Error>(&answer)) {
    out.append(is_json ? error_json(line, *error) : error_text(line, *error)).append("\n");
    return;
  }
  // A value has nothing to escape, and the JSON library would spend microseconds finding that out.
  if (is_json) out.append(R"({"line":)").append(std::to_string(line.value_or(1))).append(R"(,"value":)");
  if (const auto* value = std::get_if<ByteVector>(&answer); value != nullptr && fields.size() > 1) {
    (is_json ? append_json_parts : append_parts)(out, fields, *value);
  } else if (value != nullptr) {
    if (is_json) out += '"';
    append_hex(out, *value);
    if (!is_json && value->empty()) out += "0x";  // a blank line would be no job
    if (is_json) out += '"';
  } else {
    out += std::get<bool>(answer) ? "true" : "false";
  }
  out += is_json ? "}\n" : "\n";
}

}  // namespace pairlane::service
