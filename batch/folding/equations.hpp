// What every protocol comes down to: claims that a product of pairings is 1.
#pragma once

#include <span>
#include <vector>

#include "batch/points/points.hpp"

namespace pairlane::detail {

using core::Scalar256;

// e(P, Q) to the power of the factor, which is below r. Terms share a point if they point to one state.
// P must have passed its subgroup test. Q must be on its curve, and gets that test on the way if it has had
// none. Any other point makes the equation invalid.
struct Term {
  PointState* p;
  PointState* q;
  Scalar256 factor{1};
};

class Equations {
 public:
  // An equation with no terms is invalid, so an item that gives none is never true.
  void add(std::span<const Term> terms) {
    starts_.push_back(terms_.size());
    terms_.insert(terms_.end(), terms.begin(), terms.end());
  }
  // Keeps the place of a malformed item.
  void add_invalid() { add({}); }

  [[nodiscard]] size_t size() const { return starts_.size(); }
  [[nodiscard]] std::span<const Term> terms() const { return terms_; }
  [[nodiscard]] std::span<const Term> operator[](size_t equation) const {
    const size_t end = equation + 1 < size() ? starts_[equation + 1] : terms_.size();
    return terms().first(end).subspan(starts_[equation]);
  }
  // Of one of the terms, among all of them.
  [[nodiscard]] size_t place(const Term& term) const { return static_cast<size_t>(&term - terms_.data()); }

 private:
  std::vector<Term> terms_;
  std::vector<size_t> starts_;
};

}  // namespace pairlane::detail
