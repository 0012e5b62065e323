#include "batch/pairing/loops.hpp"

#include <algorithm>
#include <cassert>
#include <numeric>

#include "batch/runtime/scratch.hpp"

namespace pairlane::detail {

MillerLoops::MillerLoops(const Context& context, size_t pairs) : context_(context) {
  walked_.reserve(pairs);
  prepared_.reserve(pairs);
}

void MillerLoops::add(PointRef p, const PointState& q, Validity* walk) {
  assert(p.words != nullptr && p.group == context_.curve.evaluated());
  assert(q.point.words != nullptr && q.point.group == context_.curve.walker);
  assert(walked_.size() + prepared_.size() < walked_.capacity());  // or the closed products would dangle
  if (q.lines) return prepared_.push_back({p.words, q.lines.words, nullptr});
  walked_.push_back({p.words, q.point.words, walk});
}

void MillerLoops::close() {
  products_.push_back({products_.size(), std::span(walked_).subspan(closed_walked_),
                       std::span(prepared_).subspan(closed_prepared_)});
  closed_walked_ = walked_.size();
  closed_prepared_ = prepared_.size();
}

std::vector<MillerValue> MillerLoops::run(Arena& arena) const {
  // A vector of the longest strands takes some 25 ms, and nothing can pause it.
  const size_t longest = core::kMaxStrandPairs / (context_.may_pause() ? 4 : 1);
  const StrandPlan plan =
      plan_strands(products_, context_.route, context_.threads(), context_.curve.loop_parts, longest);
  const size_t words = context_.curve.gt_words();
  Word* const values = arena.allocate(plan.strands.size() * words);

  // The strands' values are stored in the order of their products, whatever the order of the plan.
  std::vector<size_t> next_value(products_.size() + 1);
  for (const JobPairs& strand : plan.strands) ++next_value[strand.job + 1];
  std::partial_sum(next_value.begin(), next_value.end(), next_value.begin());

  std::vector<MillerValue> results(products_.size());
  TermLists<const Word*> factors;
  for (size_t j = 0; j < results.size(); ++j) {
    const size_t count = next_value[j + 1] - next_value[j];
    results[j] = {count > 0 ? values + next_value[j] * words : one(context_.curve, arena)};
    if (count < 2) continue;
    for (size_t k = 0; k < count; ++k) factors.add(results[j].words + k * words);
    factors.close(results[j].words);
  }

  std::vector<core::Strand> strands;
  strands.reserve(plan.strands.size());
  for (const JobPairs& strand : plan.strands)
    strands.push_back({strand.walked, strand.prepared, values + next_value[strand.job]++ * words});
  context_.run(plan.slices, [&](const Slice& slice) {
    slice.ops->miller(slice.of(strands), slice.part, scratch_for(*slice.ops));
    context_.count_lanes(slice);
  });
  multiply_words(context_, factors.operands<core::Product>());
  return results;
}

std::vector<GtValue> final_exponentiate(const Context& context, const std::vector<MillerValue>& values) {
  std::vector<Word*> operands(values.size());
  std::ranges::transform(values, operands.begin(), &MillerValue::words);
  context.spread(operands.size(), Effort::heavy, [&](const Slice& slice) {
    slice.ops->final_exponentiation(slice.of(operands));
    context.count_lanes(slice);
  });
  std::vector<GtValue> results(values.size());
  std::ranges::transform(operands, results.begin(), [](const Word* words) { return GtValue{words}; });
  return results;
}

void multiply_words(const Context& context, std::vector<core::Product> products) {
  reduce_as_trees(context, std::move(products), context.curve.gt_words(),
                  [](const PairingOps& ops) { return ops.multiply; });
}

Word* one(const CurveSpec& curve, Arena& arena) {
  Word* const words = arena.allocate(curve.gt_words());
  std::fill_n(words, curve.gt_words(), 0);
  words[0] = 1;
  return words;
}

GtValue inverse(const CurveSpec& curve, GtValue value, Arena& arena) {
  Word* const copy = arena.copy(value.words, curve.gt_words());
  curve.invert_gt(copy);
  return {copy};
}

}  // namespace pairlane::detail
