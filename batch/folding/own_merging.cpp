// Decides equations that their verifier merges. The weights, the ranges and the search are those of any fold.
#include "batch/folding/search.hpp"
#include "batch/folding/verdicts.hpp"
#include "batch/folding/weights.hpp"
#include "batch/pairing/loops.hpp"

namespace pairlane::detail {
namespace {

using Product = std::span<const WeightedEquation>;

// Every verdict starts as invalid.
class Decider {
 public:
  Decider(const Context& context, size_t count, const MergeEquations& merge, Arena& arena)
      : context_(context), merge_(merge), arena_(arena), verdicts_(count, Verdict::invalid) {}

  std::vector<Verdict> decide(std::span<const size_t> valid, Weights weights) && {
    if (weights == Weights::none || valid.size() < 2) {
      check_exactly(valid);
    } else {
      const std::vector<size_t> suspects = fold_and_search(valid, weights);
      context_.count(suspects.empty() ? &Counts::folds_passed : &Counts::folds_failed);
      context_.count(&Counts::fallbacks, suspects.size());
      check_exactly(suspects);
    }
    return std::move(verdicts_);
  }

 private:
  // Returns the equations that are still in doubt.
  std::vector<size_t> fold_and_search(std::span<const size_t> valid, Weights weights) {
    std::vector<WeightedEquation> members;
    for (const Scalar256& weight : draw_weights(*context_.curve.scalars, valid.size(), weights))
      members.push_back({valid[members.size()], weight});
    const auto values = [&](std::span<const Range> ranges) {
      std::vector<Product> products;
      products.reserve(ranges.size());
      for (const auto& [first, count] : ranges) products.emplace_back(&members[first], count);
      return final_exponentiate(context_, merge_(products));
    };
    Search search(context_, members.size(), values, arena_);
    if (search.has_failed()) {
      const std::vector<size_t> sample = draw_sample(context_, valid);
      check_exactly(sample);
      if (!is_mostly_false(sample, verdicts_)) search.narrow();
    }
    for (const size_t member : search.passed()) verdicts_[valid[member]] = Verdict::holds;
    std::vector<size_t> suspects = search.suspects();
    for (size_t& suspect : suspects) suspect = valid[suspect];
    return suspects;
  }

  void check_exactly(std::span<const size_t> which) {
    if (which.empty()) return;
    std::vector<WeightedEquation> members(which.size());
    std::vector<Product> products(which.size());
    for (size_t k = 0; k < which.size(); ++k) {
      members[k] = {which[k], {1}};
      products[k] = {&members[k], 1};
    }
    const std::vector<GtValue> values = final_exponentiate(context_, merge_(products));
    for (size_t k = 0; k < which.size(); ++k)
      verdicts_[which[k]] = is_one(context_.curve, values[k]) ? Verdict::holds : Verdict::fails;
  }

  const Context& context_;
  const MergeEquations& merge_;
  Arena& arena_;
  std::vector<Verdict> verdicts_;
};

}  // namespace

std::vector<Verdict> decide(const Context& context, size_t count, std::span<const size_t> valid,
                            const MergeEquations& merge, Weights weights, Arena& arena) {
  return Decider(context, count, merge, arena).decide(valid, weights);
}

}  // namespace pairlane::detail
