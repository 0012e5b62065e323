#include "service/daemon/schedule/claim_list.hpp"

#include <utility>

#include "batch/protocols/bls/suite.hpp"

namespace pairlane::service {
namespace {

std::vector<Bytes> head_fields(const Signatures& claims) { return {as_bytes(claims.suite->dst)}; }
std::vector<Bytes> head_fields(const Openings& claims) { return {claims.setup}; }
std::vector<Bytes> head_fields(const Proofs& claims) {
  const groth16::EncodedKey& key = *claims.key;
  std::vector<Bytes> fields{key.alpha, key.beta, key.gamma, key.delta};
  fields.insert(fields.end(), key.ic.begin(), key.ic.end());
  return fields;
}

using Numbers = std::vector<std::size_t>;

Numbers head_options(const Signatures& claims) {
  return {static_cast<std::size_t>(detail::scheme_of(*claims.suite)),
          claims.suite->keys ? static_cast<std::size_t>(*claims.suite->keys) : 0};
}
Numbers head_options(const Openings& /*claims*/) { return {}; }
Numbers head_options(const Proofs& claims) {
  const groth16::EncodedKey& key = *claims.key;
  return {static_cast<std::size_t>(key.curve), static_cast<std::size_t>(key.encoding),
          key.allow_forgeable ? 1U : 0U};
}

// The lengths go in too, or a client could make its own key pass for another's.
detail::Digest digest_of(const Claims& claims) {
  std::vector<Bytes> fields = std::visit([](const auto& some) { return head_fields(some); }, claims);
  Numbers numbers = std::visit([](const auto& some) { return head_options(some); }, claims);
  numbers.insert(numbers.begin(), {claims.index(), fields.size()});
  for (const Bytes field : fields) numbers.push_back(field.size());
  fields.insert(fields.begin(),
                {reinterpret_cast<const std::uint8_t*>(numbers.data()), std::span(numbers).size_bytes()});
  return detail::sha256(fields);
}

Signatures head_of(const Signatures& claims) { return {claims.suite}; }
Proofs head_of(const Proofs& claims) { return {claims.key}; }
Openings head_of(const Openings& claims) { return {claims.setup}; }

// A message is hashed and paired, and a key that is not in the cache costs a third of a pair.
std::size_t pairs_of(const Signatures& /*claims*/, const bls::Item& item) {
  std::size_t thirds = 0;
  for (const bls::Signed& part : item.parts) thirds += 8 + part.keys.size() + (part.message.size() >> 16);
  return thirds / 3;
}
// Each call looks up the whole key, whatever its proofs hold.
std::size_t pairs_of(const Proofs& claims, const groth16::Proof& /*proof*/) {
  return 1 + claims.key->ic.size() / 64;
}
std::size_t pairs_of(const Openings& /*claims*/, const kzg::Opening& /*opening*/) { return 0; }

}  // namespace

ClaimList::ClaimList(Claims claims) : claims_(std::move(claims)), digest_(digest_of(claims_)) {}

std::size_t ClaimList::pairs(std::size_t item) const {
  return std::visit([item](const auto& some) { return pairs_of(some, some.items[item]); }, claims_);
}

void ClaimList::copy_item(std::size_t item, std::optional<Claims>& to) const {
  std::visit(
      [&]<class Some>(const Some& some) {
        if (!to) to = head_of(some);
        std::get<Some>(*to).items.push_back(some.items[item]);
      },
      claims_);
}

}  // namespace pairlane::service
