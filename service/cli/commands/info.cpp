#include "pairlane/info.hpp"

#include <nlohmann/json.hpp>

#include "service/cli/commands/commands.hpp"
#include "service/cli/output/output.hpp"

namespace pairlane::service {
namespace {

using Json = nlohmann::ordered_json;

std::string build_text() {
  const std::string features = join(cpu_features());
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

void add_backends(CLI::App& parent) {
  const auto curve = std::make_shared<std::string>();
  const auto print = [curve] { write_output(join(backends(parse_curve(*curve)), {}, "\n") + '\n'); };
  add_curve(add_command(parent, "backends", "The backends that this CPU can run, best first",
                        "Example:\n  pairlane backends --curve bn254", print),
            *curve);
}

void add_info(CLI::App& parent) {
  const auto as_json = std::make_shared<bool>();
  CLI::App& command = add_command(parent, "info", "Curves with security levels, CPU features, version",
                                  "Example:\n  pairlane info --json",
                                  [as_json] { write_output(*as_json ? build_json() : build_text()); });
  add_switch(command, "--json", *as_json, "Print one JSON object");
}

}  // namespace pairlane::service
