#include "service/cli/commands/sample_flags.hpp"

namespace pairlane::service {
namespace {

std::string flag_of(std::string_view unit) { return "--" + std::string(unit) + 's'; }

// One flag for each unit of size, such as --pairs.
void add_sizes(CLI::App& command, SampleFlags& flags) {
  std::map<std::string_view, std::vector<std::string>> defaults;
  for (const Protocol* protocol : detail::kProtocols) {
    if (const detail::SampleKind& kind = sample_kind(*protocol); !kind.unit.empty())
      defaults[kind.unit].push_back(std::to_string(kind.usual_size) + " for " + std::string(protocol->name));
  }
  for (const auto& [unit, usual] : defaults) {
    const auto store = [&flags, name = unit](const std::string& text) {
      flags.sizes[name] = parse_number(flag_of(name), text, 1, kMaxPairsPerJob);
    };
    add_option(command, flag_of(unit), "N", store, "In a job (default " + join(usual) + ')');
  }
}

}  // namespace

void refuse_unless(bool applies, bool is_given, const std::string& flag, const Protocol& protocol) {
  if (is_given && !applies)
    throw std::invalid_argument(flag + " does not apply to --kind " + std::string(protocol.name));
}

detail::Recipe SampleFlags::recipe(std::optional<Curve> default_curve) const {
  const detail::SampleKind& kind = sample_kind(protocol != nullptr ? *protocol : detail::kCheck);
  const Protocol& chosen = kind.protocol;
  for (const auto& size : sizes) refuse_unless(size.first == kind.unit, true, flag_of(size.first), chosen);
  refuse_unless(&chosen == &detail::kMsm, group.has_value(), "--group", chosen);
  if (false_percent && chosen.answer_bytes != nullptr)
    throw std::invalid_argument("--false-percent needs verdicts, and --kind " + std::string(chosen.name) +
                                " gives values");

  const std::size_t size = sizes.empty() ? kind.usual_size : sizes.begin()->second;
  if (&chosen == &detail::kPair && size > 1)
    throw std::invalid_argument("--kind pair takes one pair a job, not " + std::to_string(size));
  if (&chosen == &detail::kCheck && size == 1 && false_percent)
    throw std::invalid_argument("--false-percent needs --pairs 2 or more: a check of one pair is false");

  if (chosen.default_curve()) default_curve = chosen.default_curve();
  if (curve.empty() && !default_curve) throw std::invalid_argument("--curve is required");
  const Curve on = curve.empty() ? *default_curve : parse_curve(curve);
  detail::require_supported({&chosen, on, Encoding::standard, Weights::none});
  return {&chosen, on, size, group.value_or(Group::g1)};
}

void add_sample_flags(CLI::App& command, SampleFlags& flags, const std::string& default_curve,
                      const std::string& default_percent) {
  std::vector<std::pair<std::string, const Protocol*>> kinds;
  kinds.reserve(detail::kProtocols.size());
  for (const Protocol* protocol : detail::kProtocols) kinds.emplace_back(protocol->name, protocol);
  add_choice<const Protocol*>(
      command, "--kind", kinds, [&flags](const Protocol* protocol) { flags.protocol = protocol; },
      "Default check");
  add_text(command, "--curve", "ID", flags.curve,
           "One of " + list_curves() + " (" + default_curve +
               ", but bls12-381 for bls and the kinds that have no other)");
  add_sizes(command, flags);
  add_choice<Group>(
      command, "--group", {{"g1", Group::g1}, {"g2", Group::g2}},
      [&flags](Group group) { flags.group = group; }, "Of the points of msm (default g1)");
  const auto store_percent = [&flags](const std::string& text) {
    flags.false_percent = parse_number("--false-percent", text, 0, 100);
  };
  add_option(command, "--false-percent", "N", store_percent,
             "The share of jobs that are well formed but false (default " + default_percent + ')');
}

}  // namespace pairlane::service
