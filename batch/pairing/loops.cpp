#include "batch/pairing/loops.hpp"

#include <algorithm>
#include <numeric>

#include "batch/runtime/scratch.hpp"

namespace pairlane::detail {

PieceList::PieceList(size_t pairs) {
  walked_.reserve(pairs);
  prepared_.reserve(pairs);
}

void PieceList::add(const Word* p, const PointState& q, Validity* walk) {
  if (q.lines != nullptr) return prepared_.push_back({p, q.lines, nullptr});
  walked_.push_back({p, q.words, walk});
}

void PieceList::close(size_t job) {
  pieces_.push_back(
      {job, std::span(walked_).subspan(closed_walked_), std::span(prepared_).subspan(closed_prepared_)});
  closed_walked_ = walked_.size();
  closed_prepared_ = prepared_.size();
}

std::vector<Word*> run_miller_loops(const Context& context, std::span<const Piece> pieces, size_t jobs,
                                    Arena& arena) {
  const StrandPlan plan = plan_strands(pieces, context.route, context.threads(), context.curve.loop_parts);
  const size_t words = context.curve.gt_words();
  Word* const values = arena.allocate(plan.strands.size() * words);

  // The values lie job by job, wherever the plan has put the strands.
  std::vector<size_t> next_value(jobs + 1);
  for (const Piece& piece : plan.strands) ++next_value[piece.job + 1];
  std::partial_sum(next_value.begin(), next_value.end(), next_value.begin());
  std::vector<const Word*> terms(plan.strands.size());
  for (size_t k = 0; k < terms.size(); ++k) terms[k] = values + k * words;
  std::vector<Word*> results(jobs);
  std::vector<core::Total> products;
  for (size_t j = 0; j < jobs; ++j) {
    const size_t count = next_value[j + 1] - next_value[j];
    if (count > 0) results[j] = values + next_value[j] * words;
    if (count > 1) products.push_back({std::span(terms).subspan(next_value[j], count), results[j]});
  }
  std::vector<core::Strand> strands;
  strands.reserve(plan.strands.size());
  for (const Piece& piece : plan.strands)
    strands.push_back({piece.walked, piece.prepared, values + next_value[piece.job]++ * words});

  context.run(plan.slices, [&](const Slice& slice) {
    slice.ops->miller(slice.of(strands), slice.part, scratch_for(*slice.ops));
    context.count_lanes(slice);
  });
  multiply_values(context, std::move(products));
  return results;
}

void multiply_values(const Context& context, std::vector<core::Total> products) {
  total_as_trees(context, std::move(products), context.curve.gt_words(),
                 [](const PairingOps& ops) { return ops.multiply; });
}

void final_exponentiate(const Context& context, const std::vector<Word*>& values) {
  context.spread(values.size(), Effort::heavy, [&](const Slice& slice) {
    slice.ops->final_exponentiation(slice.of(values));
    context.count_lanes(slice);
  });
}

Word* make_one(const CurveSpec& curve, Arena& arena) {
  Word* const one = arena.allocate(curve.gt_words());
  std::fill_n(one, curve.gt_words(), 0);
  one[0] = 1;
  return one;
}

}  // namespace pairlane::detail
