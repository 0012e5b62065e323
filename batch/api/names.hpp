// From the names that users give to the library's values. A refusal lists the names that would do.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "batch/runtime/options.hpp"
#include "pairlane/bls.hpp"
#include "pairlane/groth16.hpp"

namespace pairlane {

/// Apart from other bad arguments because another machine may accept the same request.
class UnavailableBackend : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

// These throw std::invalid_argument.
[[nodiscard]] Curve parse_curve(std::string_view text);
[[nodiscard]] Encoding parse_encoding(Curve curve, std::string_view text);
[[nodiscard]] groth16::Format parse_format(std::string_view text);
[[nodiscard]] bls::Scheme parse_scheme(std::string_view text);
/// Throws UnavailableBackend unless the name is "auto" or one of backends(curve). The result outlives the
/// text.
std::string_view require_backend(Curve curve, std::string_view text);

[[nodiscard]] std::string list_curves();
[[nodiscard]] std::string list_encodings(Curve curve);
[[nodiscard]] std::string list_backends(Curve curve);

}  // namespace pairlane
