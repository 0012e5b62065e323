// What `verify` is asked, of any protocol. The command and the daemon both come this way, so they agree.
#pragma once

#include <memory>
#include <variant>
#include <vector>

#include "pairlane/bls.hpp"
#include "pairlane/groth16.hpp"
#include "pairlane/kzg.hpp"
#include "service/wire/solve.hpp"

namespace pairlane::detail {
class Context;
}  // namespace pairlane::detail

namespace pairlane::service {

struct Signatures {
  static constexpr Kind kKind = Kind::bls;
  std::shared_ptr<const bls::Suite> suite;
  std::vector<bls::Item> items = {};
};

struct Proofs {
  static constexpr Kind kKind = Kind::groth16;
  std::shared_ptr<const groth16::EncodedKey> key;
  std::vector<groth16::Proof> items = {};
};

struct Openings {
  static constexpr Kind kKind = Kind::kzg;
  Bytes setup;
  std::vector<kzg::Opening> items = {};
};

using Claims = std::variant<Signatures, Proofs, Openings>;

[[nodiscard]] Kind kind_of(const Claims& claims);
[[nodiscard]] Curve curve_of(const Claims& claims);
[[nodiscard]] std::size_t count_items(const Claims& claims);

/// One answer for each item, in order. Throws std::invalid_argument for a bad key or setup.
[[nodiscard]] std::vector<Answer> verify(const detail::Context& context, const Claims& claims,
                                         Weights weights);

/// The same, by whoever does the work. Threads may share one.
using Verifier = std::function<std::vector<Answer>(const Claims&)>;

}  // namespace pairlane::service
