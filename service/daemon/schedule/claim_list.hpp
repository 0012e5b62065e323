// The items of a verify request as the scheduler sees them: what each weighs, and which may fold together.
#pragma once

#include "batch/support/hashing.hpp"
#include "service/wire/claims.hpp"

namespace pairlane::service {

class ClaimList {
 public:
  explicit ClaimList(Claims claims);

  [[nodiscard]] Kind kind() const { return kind_of(claims_); }
  [[nodiscard]] std::size_t size() const { return count_items(claims_); }
  /// About how many pairs of a product the item costs, beside the work that every job has.
  [[nodiscard]] std::size_t pairs(std::size_t item) const;
  /// Of all but the items. Lists with one digest can be verified together.
  [[nodiscard]] const detail::Digest& digest() const { return digest_; }

  /// Adds a copy of the item to claims of the same digest, or begins them.
  void copy_item(std::size_t item, std::optional<Claims>& to) const;

 private:
  Claims claims_;
  detail::Digest digest_;
};

}  // namespace pairlane::service
