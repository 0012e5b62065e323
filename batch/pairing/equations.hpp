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
  // An equation with no terms is invalid, so a job that yields no terms is never true.
  void add(std::span<const Term> terms) {
    starts_.push_back(terms_.size());
    terms_.insert(terms_.end(), terms.begin(), terms.end());
  }
  // Keeps the place of a malformed job.
  void add_invalid() { add({}); }

  [[nodiscard]] size_t size() const { return starts_.size(); }
  [[nodiscard]] std::span<const Term> terms() const { return terms_; }
  [[nodiscard]] std::span<const Term> operator[](size_t equation) const {
    const size_t end = equation + 1 < size() ? starts_[equation + 1] : terms_.size();
    return terms().first(end).subspan(starts_[equation]);
  }
  // Returns the index of one of these equations' terms in terms().
  [[nodiscard]] size_t place(const Term& term) const { return static_cast<size_t>(&term - terms_.data()); }

 private:
  std::vector<Term> terms_;
  std::vector<size_t> starts_;
};

enum class Verdict : std::uint8_t {
  invalid,  // it has no terms, or a point that is not in its group; its other Q points may be untested
  fails,    // a check of its own, with no weight, gave a product other than 1
  holds,    // such a check gave 1, or a fold that it was part of did
};

// `explain` gives the error of an equation that is invalid. It runs on all threads, as a diagnosis is slow.
inline std::vector<Result<bool>> to_results(const Context& context, std::span<const Verdict> verdicts,
                                            const std::function<Error(size_t)>& explain) {
  std::vector<Result<bool>> results(verdicts.size(), false);
  context.spread(results.size(), Effort::light, [&](const Slice& slice) {
    for (size_t k = slice.first; k < slice.first + slice.count; ++k) {
      if (verdicts[k] == Verdict::holds) results[k] = true;
      if (verdicts[k] == Verdict::invalid) results[k] = explain(k);
    }
  });
  return results;
}

}  // namespace pairlane::detail
