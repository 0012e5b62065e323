// What every protocol comes down to: claims that a product of pairings is 1.
#pragma once

#include <span>
#include <vector>

#include "batch/points.hpp"

namespace pairlane::detail {

using core::Scalar256;

// e(P, Q) to the power of the factor, which is below r. Terms share a point if they point to one state.
// P is valid. Q is on its curve, and gets its subgroup test on the way, if it has had none.
struct Term {
  PointState* p;
  PointState* q;
  Scalar256 factor{1};
};

class Equations {
 public:
  // An equation with no terms holds.
  void begin() { starts_.push_back(terms_.size()); }
  void add(const Term& term) { terms_.push_back(term); }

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
