#include "service/cli/output/format.hpp"

#include <array>
#include <cstring>
#include <functional>
#include <nlohmann/json.hpp>

#include "batch/api/names.hpp"
#include "batch/support/text.hpp"
#include "pairlane/info.hpp"

namespace pairlane::service {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::array<std::array<char, 2>, 256> kHexOfByte = [] {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::array<std::array<char, 2>, 256> table{};
  for (std::size_t byte = 0; byte < table.size(); ++byte)
    table[byte] = {kDigits[byte >> 4], kDigits[byte & 15]};
  return table;
}();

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

std::string build_text() {
  const std::string features = join(cpu_features(), std::identity());
  std::string text = "pairlane " + std::string(version()) + '\n';
  text += "CPU features: " + (features.empty() ? "none" : features) + '\n';
  for (const CurveInfo& curve : curves()) {
    text += '\n' + std::string(curve.name) + '\n';
    text += "  security:  " + std::string(curve.security) + '\n';
    text += "  encodings: " + list_encodings(curve.curve) + '\n';
    text += "  backends:  " + list_backends(curve.curve) + '\n';
  }
  return text;
}

std::string build_json() {
  Json entries = Json::array();
  for (const CurveInfo& curve : curves()) {
    Json encoding_names = Json::array();
    for (const Encoding encoding : encodings(curve.curve)) encoding_names.push_back(name(encoding));
    entries.push_back({{"name", curve.name},
                       {"security_bits", curve.security_bits},
                       {"security", curve.security},
                       {"encodings", encoding_names},
                       {"backends", backends(curve.curve)}});
  }
  return Json{{"version", version()}, {"cpu_features", cpu_features()}, {"curves", entries}}.dump() + '\n';
}

}  // namespace

void append_hex(std::string& out, Bytes bytes) {
  const std::size_t start = out.size();
  out.resize(start + (2 * bytes.size()));
  char* next = out.data() + start;
  for (const std::uint8_t byte : bytes) {
    std::memcpy(next, kHexOfByte[byte].data(), 2);
    next += 2;
  }
}

void append_answer(std::string& out, Format format, std::optional<std::uint64_t> line, const Answer& answer) {
  const bool is_json = format == Format::json;
  if (const auto* error = std::get_if<Error>(&answer)) {
    out.append(is_json ? error_json(line, *error) : error_text(line, *error)).append("\n");
    return;
  }
  // A value has nothing to escape, and the JSON library would spend microseconds finding that out.
  if (is_json) out.append(R"({"line":)").append(std::to_string(line.value_or(1))).append(R"(,"value":)");
  if (const auto* value = std::get_if<GtBytes>(&answer)) {
    if (is_json) out += '"';
    append_hex(out, *value);
    if (!is_json && value->empty()) out += "0x";  // a blank line would be no job
    if (is_json) out += '"';
  } else {
    out += std::get<bool>(answer) ? "true" : "false";
  }
  out += is_json ? "}\n" : "\n";
}

std::string describe_build(Format format) { return format == Format::json ? build_json() : build_text(); }

}  // namespace pairlane::service
