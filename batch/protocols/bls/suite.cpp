// What a bls::Suite means, by section 4 of the draft.
#include "batch/protocols/bls/bls.hpp"

#include <stdexcept>

#include "batch/runtime/access.hpp"

namespace pairlane {
namespace detail {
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

Scheme scheme_named_by(std::string_view dst) {
  const std::string_view code = code_in(dst);
  if (code == code_of(Scheme::basic)) return Scheme::basic;
  return code == code_of(Scheme::aug) ? Scheme::aug : Scheme::pop;
}

Scheme scheme_of(const bls::Suite& suite) {
  if (suite.keys) require_group(*suite.keys);
  if (!suite.scheme) return scheme_named_by(suite.dst);
  if (suite.scheme == Scheme::basic || suite.scheme == Scheme::aug || suite.scheme == Scheme::pop)
    return *suite.scheme;
  throw std::invalid_argument("there is no BLS scheme " + std::to_string(static_cast<int>(*suite.scheme)));
}

std::string standard_dst(Scheme scheme, Group signatures) {
  return std::string(kPrefix)
      .append(signatures == Group::g1 ? "BLS12381G1" : "BLS12381G2")
      .append("_XMD:SHA-256_SSWU_RO_")
      .append(code_of(scheme))
      .append("_");
}

std::string dst_of(const bls::Suite& suite, Group signatures) {
  return suite.dst.empty() ? standard_dst(scheme_of(suite), signatures) : suite.dst;
}

}  // namespace detail

// PopProve signs the compressed key, which is what aug puts before an empty message.
bls::Suite bls::Suite::possession(Group keys) {
  detail::require_group(keys);
  return {std::string(detail::possession_dst(keys)), Scheme::aug, keys};
}

}  // namespace pairlane
