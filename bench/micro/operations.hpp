// A backend's table, with inputs for each of its operations.
#pragma once

#include <vector>

#include "batch/runtime/route.hpp"
#include "batch/runtime/scratch.hpp"

namespace pairlane::core {

// The generators stand in for all points: no operation branches on a value.
class Operations {
 public:
  Operations(const CurveSpec& curve, const PairingOps& ops)
      : curve_(curve),
        ops_(ops),
        lines_(curve.line_words),
        values_(kMaxStrandPairs * ops.lanes * curve.gt_words()) {
    if (ops.prepare != nullptr) prepare();
    miller(1, 1, 0);
  }

  // Each of these does some work, and returns the number of items in it.

  size_t miller(size_t vectors, size_t walked, size_t prepared) {
    const std::vector<MillerPair> points(walked, {p(), q(), &verdict_});
    const std::vector<MillerPair> lines(prepared, {p(), lines_.data(), nullptr});
    std::vector<Strand> strands(vectors * ops_.lanes);
    for (size_t k = 0; k < strands.size(); ++k) strands[k] = {points, lines, value(k)};
    ops_.miller(strands, {}, detail::scratch_for(ops_));
    return strands.size() * (walked + prepared);
  }

  size_t final_exponentiation(size_t vectors) {
    std::vector<Word*> values(vectors * ops_.lanes);
    for (size_t k = 0; k < values.size(); ++k) values[k] = value(k);
    ops_.final_exponentiation(values);
    return values.size();
  }

  size_t prepare() {
    const std::vector<Preparation> items(ops_.lanes, {q(), lines_.data(), &verdict_});
    ops_.prepare(items, detail::scratch_for(ops_));
    return items.size();
  }

  size_t check_subgroup(Group group) {
    ops_.of(group).check_subgroup(
        std::vector<PointCheck>(ops_.lanes, {curve_.generator(group).data(), &verdict_}));
    return ops_.lanes;
  }

  size_t decompress(Group group) {
    std::vector<Word> point(curve_.generator(group).begin(), curve_.generator(group).end());
    ops_.of(group).decompress(std::vector<Decompression>(ops_.lanes, {point.data(), false}));
    return ops_.lanes;
  }

  size_t iterate(FieldOperation operation, size_t count) {
    std::vector<FieldOperands> items(ops_.lanes);
    for (size_t k = 0; k < items.size(); ++k) items[k] = {value(k), q() + curve_.element_words};
    ops_.iterate(operation, items, count);
    return items.size() * count;
  }

 private:
  [[nodiscard]] const Word* p() const { return curve_.generator(curve_.evaluated()).data(); }
  [[nodiscard]] const Word* q() const { return curve_.generator(curve_.walker).data(); }
  Word* value(size_t k) { return &values_[k * curve_.gt_words()]; }

  const CurveSpec& curve_;
  const PairingOps& ops_;
  std::vector<Word> lines_, values_;
  Validity verdict_ = Validity::valid;
};

}  // namespace pairlane::core
