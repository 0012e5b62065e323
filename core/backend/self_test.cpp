#include "core/backend/self_test.hpp"

#include <algorithm>
#include <vector>

namespace pairlane::core {
namespace {

Word digest(std::span<const Word> words) {
  Word sum = 0;
  for (const Word word : words) sum = sum * 0x9e3779b97f4a7c15 + word;
  return sum;
}

// e(G1, G2) in the even lanes, and with one point negated in the odd ones.
bool pairs_the_generators(const CurveSpec& curve, const PairingOps& ops, Scratch scratch) {
  const std::span<const Word> p = curve.generator(curve.evaluated());
  std::vector<Word> minus_p(p.begin(), p.end());
  curve.negate_point(curve.evaluated(), minus_p.data());

  std::vector<Word> words(ops.lanes * curve.gt_words());
  std::vector<Validity> verdicts(ops.lanes, curve.symmetric ? Validity::valid : Validity::not_in_subgroup);
  std::vector<MillerPair> pairs(ops.lanes);
  std::vector<Strand> strands(ops.lanes);
  std::vector<Word*> values(ops.lanes);
  for (size_t j = 0; j < ops.lanes; ++j) {
    values[j] = &words[j * curve.gt_words()];
    pairs[j] = {j % 2 == 0 ? p.data() : minus_p.data(), curve.generator(curve.walker).data(), &verdicts[j]};
    strands[j] = {{&pairs[j], 1}, {}, values[j]};
  }
  ops.miller(strands, {}, scratch);
  ops.final_exponentiation(values);

  for (size_t j = 0; j < ops.lanes; ++j) {
    if (j % 2 == 1) curve.invert_gt(values[j]);
    if (verdicts[j] != Validity::valid ||
        digest({values[j], curve.gt_words()}) != curve.generator_pairing_digest)
      return false;
  }
  return true;
}

// A generator is on the curve, and with its coordinates exchanged it is not.
bool tells_good_points_from_bad(const CurveSpec& curve, const PairingOps& ops, Group group) {
  const std::span<const Word> good = curve.generator(group);
  std::vector<Word> bad(good.begin(), good.end());
  std::rotate(bad.begin(), bad.begin() + std::ssize(bad) / 2, bad.end());
  Validity verdicts[] = {Validity::not_on_curve, Validity::valid};
  const PointCheck checks[] = {{good.data(), &verdicts[0]}, {bad.data(), &verdicts[1]}};
  ops.of(group).check_curve(std::span(checks));
  return verdicts[0] == Validity::valid && verdicts[1] == Validity::not_on_curve;
}

}  // namespace

bool passes_self_test(const CurveSpec& curve, const Backend& backend, Scratch scratch) {
  // Threads that race here all run the test and agree. That needs no lock, which a fork could leave held.
  if (backend.health == Health::untested) {
    const PairingOps& ops = backend.ops();
    const bool passed = pairs_the_generators(curve, ops, scratch) &&
                        tells_good_points_from_bad(curve, ops, Group::g1) &&
                        tells_good_points_from_bad(curve, ops, Group::g2);
    backend.health = passed ? Health::passed : Health::failed;
  }
  return backend.health == Health::passed;
}

}  // namespace pairlane::core
