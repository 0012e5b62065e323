// The flags by which `gen` and `load` choose their jobs.
#pragma once

#include <map>

#include "batch/embed.hpp"
#include "service/flags.hpp"

namespace pairlane::service {

struct SampleFlags {
  const Protocol* protocol = nullptr;  ///< null means check
  std::string curve;
  std::map<std::string_view, std::size_t> sizes;  ///< by unit
  std::optional<Group> group;
  std::optional<unsigned> false_percent;

  /// Throws std::invalid_argument for a flag that the kind has no use for, or a curve that it is not on.
  [[nodiscard]] detail::Recipe recipe(std::optional<Curve> default_curve) const;
};

void add_sample_flags(CLI::App& command, SampleFlags& flags, const std::string& default_curve,
                      const std::string& default_percent);

/// Throws std::invalid_argument if the flag was given and does not apply.
void refuse_unless(bool applies, bool is_given, const std::string& flag, const Protocol& protocol);

}  // namespace pairlane::service
