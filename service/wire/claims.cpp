#include "service/wire/claims.hpp"

#include <algorithm>
#include <stdexcept>

#include "batch/protocols/verifiers.hpp"

namespace pairlane::service {
namespace {

using Verdicts = std::vector<Result<bool>>;

Verdicts verdicts_of(const detail::Context& context, const Signatures& claims, Weights weights) {
  return verify_signatures(context, *claims.suite, claims.items, weights);
}

// The context's cache makes it cheap to prepare a key again.
Verdicts verdicts_of(const detail::Context& context, const Proofs& claims, Weights weights) {
  const Result<detail::PreparedKey> key = prepare_key(context, *claims.key);
  if (!key.ok()) throw std::invalid_argument(key.error().message);
  return verify_proofs(context, key.value(), claims.items, weights);
}

Verdicts verdicts_of(const detail::Context& context, const Openings& claims, Weights weights) {
  return verify_openings(context, claims.items, claims.setup, weights);
}

}  // namespace

Kind kind_of(const Claims& claims) {
  return std::visit([](const auto& some) { return some.kKind; }, claims);
}

Curve curve_of(const Claims& claims) {
  const Proofs* const proofs = std::get_if<Proofs>(&claims);
  return proofs != nullptr ? proofs->key->curve : Curve::bls12_381;
}

std::size_t count_items(const Claims& claims) {
  return std::visit([](const auto& some) { return some.items.size(); }, claims);
}

std::vector<Answer> verify(const detail::Context& context, const Claims& claims, Weights weights) {
  const Verdicts verdicts =
      std::visit([&](const auto& some) { return verdicts_of(context, some, weights); }, claims);
  std::vector<Answer> answers(verdicts.size());
  std::ranges::transform(verdicts, answers.begin(), to_answer);
  return answers;
}

}  // namespace pairlane::service
