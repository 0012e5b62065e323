// pairlane load.
#pragma once

#include <string>
#include <vector>

#include "service/cli/commands/pairs.hpp"
#include "service/cli/remote/loader.hpp"

namespace pairlane::service {

struct LoadFlags {
  ServerFlags server;
  std::string curve = "bn254";
  std::string backend = "auto";
  Kind kind = Kind::check;
  std::size_t jobs = 1;
  std::size_t pairs = 0;  ///< 0: one for `pair`, else two
  unsigned connections = 1;
  unsigned in_flight = 64;
  std::vector<unsigned> rates;
  bool sweep = false;
  unsigned duration_ms = 5000;
  Format format = Format::text;
  std::string plot;
};

/// Prints a row for each step. The outcome is an error if an answer was wrong, and false if a request was
/// neither answered nor refused. Throws if the load cannot begin.
[[nodiscard]] Outcome run_load(const LoadFlags& flags);

}  // namespace pairlane::service
