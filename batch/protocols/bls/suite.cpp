// What a bls::Suite means, by section 4 of the draft.
#include "batch/protocols/bls/bls.hpp"

#include <stdexcept>

#include "batch/runtime/access.hpp"
#include "batch/runtime/context.hpp"

namespace pairlane {
namespace detail {
namespace {

using bls::Hash;
using bls::Scheme;

constexpr std::string_view kPrefix = "BLS_SIG_";
constexpr std::string_view kKeccak = "XMD:KECCAK-256";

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

// The tag of the draft's suite, with signatures in that group.
std::string standard_dst(const bls::Suite& suite, Group signatures) {
  const bool is_bn = suite.curve == Curve::bn254;
  return std::string(kPrefix)
      .append(is_bn ? "BN254" : "BLS12381")
      .append(signatures == Group::g1 ? "G1_" : "G2_")
      .append(hash_of(suite) == Hash::keccak256 ? kKeccak : "XMD:SHA-256")
      .append(is_bn ? "_SVDW_RO_" : "_SSWU_RO_")
      .append(code_of(scheme_of(suite)))
      .append("_");
}

void refuse_if(bool is_wrong, const char* cause) {
  if (is_wrong) throw std::invalid_argument(cause);
}

}  // namespace

Scheme scheme_of(const bls::Suite& suite) {
  if (suite.scheme) return *suite.scheme;
  const std::string_view code = code_in(suite.dst);
  if (code == code_of(Scheme::basic)) return Scheme::basic;
  return code == code_of(Scheme::aug) ? Scheme::aug : Scheme::pop;
}

Hash hash_of(const bls::Suite& suite) {
  const bool names_keccak = suite.curve == Curve::bn254 && suite.dst.find(kKeccak) != std::string::npos;
  return suite.hash.value_or(names_keccak ? Hash::keccak256 : Hash::sha256);
}

HashFunction function_of(const bls::Suite& suite) {
  return hash_of(suite) == Hash::keccak256 ? HashFunction::keccak256 : HashFunction::sha256;
}

Expander expander_of(const bls::Suite& suite, Group signatures) {
  return Expander(suite.dst.empty() ? standard_dst(suite, signatures) : suite.dst, function_of(suite));
}

void require_valid(const bls::Suite& suite) {
  if (suite.keys) require_group(*suite.keys);
  const Scheme scheme = scheme_of(suite);
  if (scheme < Scheme::basic || scheme > Scheme::pop)
    throw std::invalid_argument("there is no BLS scheme " + std::to_string(static_cast<int>(scheme)));
  const Hash hash = hash_of(suite);
  if (hash < Hash::sha256 || hash > Hash::none)
    throw std::invalid_argument("there is no BLS hash " + std::to_string(static_cast<int>(hash)));
  const CurveSpec& curve = spec_of(suite.curve);
  if (curve.scalars == nullptr)
    throw std::invalid_argument("BLS is on bn254 and bls12-381, not on " + std::string(curve.name));
  require_encoding(curve, suite.encoding);
  if (suite.curve == Curve::bn254) {
    refuse_if(suite.keys == Group::g1, "on bn254, BLS keys are in G2");
    refuse_if(scheme == Scheme::aug, "on bn254, BLS has only the schemes basic and pop");
  } else {
    refuse_if(hash != Hash::sha256, "on bls12-381, BLS hashes only with SHA-256");
    refuse_if(suite.encoding == Encoding::eip2537,
              "these points are compressed, and the eip2537 encoding has no such form");
  }
}

}  // namespace detail

// PopProve signs the compressed key, which is what aug puts before an empty message.
bls::Suite bls::Suite::possession(Group keys) {
  detail::require_group(keys);
  return {std::string(detail::possession_dst(keys)), Scheme::aug, keys};
}

}  // namespace pairlane
