// What a bls::Suite means, by section 4 of the draft.
#include "batch/protocols/bls/bls.hpp"

#include <stdexcept>

#include "batch/runtime/access.hpp"

namespace pairlane::detail {
namespace {

using bls::Scheme;

constexpr std::string_view kPrefix = "BLS_SIG_";

std::string_view code_of(Scheme scheme) {
  if (scheme == Scheme::basic) return "NUL";
  return scheme == Scheme::aug ? "AUG" : "POP";
}

// Returns the tag's last field between underscores, without any suffix such as the draft's _NUL:version=2_.
std::string_view code_in(std::string_view dst) {
  if (!dst.ends_with('_')) return {};
  dst.remove_suffix(1);
  const std::size_t underscore = dst.rfind('_');
  if (underscore == std::string_view::npos) return {};
  return dst.substr(underscore + 1, dst.starts_with(kPrefix) ? 3 : std::string_view::npos);
}

}  // namespace

Scheme scheme_of(const bls::Suite& suite) {
  if (suite.keys) require_group(*suite.keys);
  for (const Scheme scheme : {Scheme::basic, Scheme::aug, Scheme::pop}) {
    if (suite.scheme ? suite.scheme == scheme : code_in(suite.dst) == code_of(scheme)) return scheme;
  }
  if (!suite.scheme) return Scheme::pop;
  throw std::invalid_argument("there is no BLS scheme " + std::to_string(static_cast<int>(*suite.scheme)));
}

std::string standard_dst(Scheme scheme, Group signatures) {
  return std::string(kPrefix)
      .append(signatures == Group::g1 ? "BLS12381G1" : "BLS12381G2")
      .append("_XMD:SHA-256_SSWU_RO_")
      .append(code_of(scheme))
      .append("_");
}

}  // namespace pairlane::detail
