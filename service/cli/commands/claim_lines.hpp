// Signatures and openings, from lines of hex. They point into their line, which must have no fault.
#pragma once

#include <optional>

#include "pairlane/bls.hpp"
#include "pairlane/kzg.hpp"
#include "service/cli/input/splitter.hpp"

namespace pairlane::service {

inline constexpr const char* kSignatureJob = "KEY MESSAGE [KEY MESSAGE ...] SIGNATURE";
[[nodiscard]] std::optional<Error> find_signature_error(const Line& line);
[[nodiscard]] bls::Item to_signature(const Line& line);

inline constexpr const char* kOpeningJob = "COMMITMENT Z Y PROOF";
[[nodiscard]] std::optional<Error> find_opening_error(const Line& line);
[[nodiscard]] kzg::Opening to_opening(const Line& line);

}  // namespace pairlane::service
