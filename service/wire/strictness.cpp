#include "service/wire/messages.hpp"

#include <set>
#include <stdexcept>

namespace pairlane::service {

std::string too_old_for(const v1::VerifyRequest& request, const Parameters& parameters) try {
  const v1::BlsBatch& bls = request.bls();
  if (request.has_bls() && parameters.curve != Curve::bls12_381)
    return "to verify BLS signatures on " + bls.curve();
  if (bls.scheme() != v1::BLS_SCHEME_DEFAULT || detail::scheme_of({.dst = bls.dst()}) != bls::Scheme::pop)
    return "to apply a BLS scheme";
  if (bls.keys() != v1::GROUP_UNSPECIFIED) return "to pin the keys' group";
  for (const v1::BlsItem& item : bls.items()) {
    std::set<std::string_view> messages;
    for (const v1::BlsPart& part : item.parts()) {
      if (!messages.insert(part.message()).second)
        return "to check the keys of a message that recurs in an item";
    }
  }
  if (request.groth16().key().allow_forgeable()) return "to know that a forgeable key is allowed";
  const auto has_commitment = [](const v1::Groth16Proof& proof) {
    return !proof.commitments().empty() || !proof.commitment_pok().empty();
  };
  if (!request.groth16().key().commitment_keys().empty() ||
      std::ranges::any_of(request.groth16().items(), has_commitment))
    return "to check commitments";
  // Such a daemon may have accepted invalid parameters, so validate them here.
  bind_protocol(Engine({.threads = 1}), parameters);
  return "";
} catch (const std::invalid_argument& error) {
  return std::string("to see that ") + error.what();
}

}  // namespace pairlane::service
