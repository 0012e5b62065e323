// Parses the names of curves, encodings and the like. The exception for an unknown name lists the valid ones.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "batch/runtime/options.hpp"
#include "pairlane/bls.hpp"
#include "pairlane/groth16.hpp"

namespace pairlane {

/// This has its own type because another machine may accept the same request.
class UnavailableBackend : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

// These throw std::invalid_argument.
[[nodiscard]] Curve parse_curve(std::string_view text);
[[nodiscard]] Encoding parse_encoding(Curve curve, std::string_view text);
[[nodiscard]] groth16::Format parse_format(std::string_view text);
[[nodiscard]] bls::Scheme parse_scheme(std::string_view text);
[[nodiscard]] bls::Hash parse_bls_hash(std::string_view text);
[[nodiscard]] groth16::Hash parse_groth16_hash(std::string_view text);
/// Returns "auto" or one of backends(curve), which outlives `text`. Otherwise throws UnavailableBackend.
std::string_view require_backend(Curve curve, std::string_view text);

[[nodiscard]] std::string list_curves();
[[nodiscard]] std::string list_encodings(Curve curve);
[[nodiscard]] std::string list_backends(Curve curve);

}  // namespace pairlane
