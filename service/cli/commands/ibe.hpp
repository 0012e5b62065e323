// pairlane ibe.
#pragma once

#include <string>

#include "service/cli/commands/pairs.hpp"

namespace pairlane::service {

struct IbeFlags {
  std::string master, parameters, key;  ///< paths
  std::string identity;
  std::string file = "-";
  std::string backend = "auto";
  unsigned threads = 0;
  Format format = Format::text;
};

// These throw for a failure that is no line's fault.
void ibe_setup(const IbeFlags& flags);
void ibe_extract(const IbeFlags& flags);
[[nodiscard]] Outcome ibe_encrypt(const IbeFlags& flags);
[[nodiscard]] Outcome ibe_decrypt(const IbeFlags& flags);

}  // namespace pairlane::service
