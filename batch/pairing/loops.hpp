// Miller loops and final exponentiations, spread across lanes and cores.
#pragma once

#include "batch/pairing/strands.hpp"
#include "batch/points/points.hpp"
#include "batch/runtime/reduction.hpp"

namespace pairlane::detail {

// Add the pairs of a product and close it, as often as needed, and then run all the loops at once.
class MillerLoops {
 public:
  // At most `pairs` pairs may be added.
  MillerLoops(const Context& context, size_t pairs);
  MillerLoops(MillerLoops&&) = default;  // a copy would point into the original

  // P must be in its subgroup and Q on its curve. If Q has no lines, `walk` gets its subgroup verdict.
  void add(PointRef p, const PointState& q, Validity* walk);
  void close();
  // Gives the value of each product, in the arena.
  std::vector<MillerValue> run(Arena& arena) const;

 private:
  const Context& context_;
  std::vector<core::MillerPair> walked_, prepared_;
  size_t closed_walked_ = 0, closed_prepared_ = 0;
  std::vector<JobPairs> products_;
};

// Works in place: the results overwrite the Miller values.
std::vector<GtValue> final_exponentiate(const Context& context, const std::vector<MillerValue>& values);

void multiply_words(const Context& context, std::vector<core::Product> products);

// Products of Miller values, or of values of GT. It is used as PointSums is.
template <class Value>
class ValueProducts {
 public:
  ValueProducts(const Context& context, Arena& arena) : context_(context), arena_(arena) {}

  void add(Value factor) { lists_.add(factor.words); }
  Value close() { return {lists_.close(arena_.allocate(context_.curve.gt_words()))}; }
  void compute() const { multiply_words(context_, lists_.operands<core::Product>()); }

 private:
  const Context& context_;
  Arena& arena_;
  TermLists<const Word*> lists_;
};

// Returns 1, which has the same words as a Miller value and as an element of GT.
Word* one(const CurveSpec& curve, Arena& arena);
GtValue inverse(const CurveSpec& curve, GtValue value, Arena& arena);

// It does not branch on the value.
inline bool is_one(const CurveSpec& curve, GtValue value) {
  return static_cast<bool>(static_cast<int>(value.words[0] == 1) &
                           static_cast<int>(core::all_zero(value.words + 1, curve.gt_words() - 1)));
}

}  // namespace pairlane::detail
