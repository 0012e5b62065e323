// What is particular to the eta curves: one group, a test by the trace, and loops that can be cut.
#include "tests/batch/fixtures.hpp"

namespace pairlane::test {
namespace {

using core::Word;
using detail::Access;
using testing::Each;

class Eta : public CurveTest {
 protected:
  // The finite points over the prime field. On eta2-1223 that leaves out (0, 0), which encodes infinity.
  [[nodiscard]] std::vector<std::vector<Word>> small_points() const {
    using Coordinates = std::vector<std::pair<Word, Word>>;
    std::vector<std::vector<Word>> points;
    for (const auto& [x, y] : curve == Curve::eta2_1223
                                  ? Coordinates{{0, 1}, {1, 0}, {1, 1}}
                                  : Coordinates{{0, 1}, {0, 2}, {1, 1}, {1, 2}, {2, 1}, {2, 2}}) {
      points.emplace_back(2 * spec.element_words).front() = x;
      points.back()[spec.element_words] = y;
    }
    return points;
  }

  [[nodiscard]] ByteVector encoded(const std::vector<Word>& point) const {
    ByteVector bytes;
    for (const std::size_t first : {std::size_t{0}, spec.element_words}) {
      for (std::size_t i = spec.element_bytes; i-- > 0;) bytes.push_back(point[first + i / 8] >> i % 8 * 8);
    }
    return bytes;
  }

  const core::CurveSpec& spec = detail::spec_of(curve);
  const core::PairingOps& ops = *engine.context().route.wide;
};

TEST_P(Eta, NoPointOfThePrimeFieldNorOfItsCosetIsInTheGroup) {
  const std::vector<Word> valid = Access::words(p(0));
  std::vector<ByteVector> points;
  for (std::vector<Word> point : small_points()) {
    points.push_back(encoded(point));
    const Word* const terms[] = {point.data(), valid.data()};
    const core::Sum sum{terms, point.data()};
    ops.g1.sum({&sum, 1});
    points.push_back(encoded(point));
  }
  for (const Group group : {Group::g1, Group::g2})
    EXPECT_THAT(engine.decode(group, points), Each("error:not_in_subgroup"));
}

TEST_P(Eta, ThePairingIsSymmetric) {
  const std::vector<ByteVector> points = {p(1).encode(), q(2).encode(), q(2).encode(), p(1).encode()};
  EXPECT_THAT(engine.pair(as_pairs(points)), Each(generator_power(logarithm(1, 2))));
}

TEST_P(Eta, ThePartsOfALoopMultiplyToTheWhole) {
  const G1 a = p(1);
  const G2 b = q(2);
  const core::MillerPair pair{Access::words(a).data(), Access::words(b).data(), nullptr};
  const auto in_parts = [&](unsigned count) {
    std::vector<std::vector<Word>> values(count, std::vector<Word>(spec.gt_words()));
    std::vector<const Word*> terms;
    for (unsigned index = 0; index < count; ++index) {
      const core::Strand strand{{&pair, 1}, {}, values[index].data()};
      ops.miller({&strand, 1}, {index, count}, nullptr);
      terms.push_back(strand.value);
    }
    const core::Product product{terms, values.front().data()};
    ops.multiply({&product, 1});
    return values.front();
  };
  const std::vector<Word> whole = in_parts(1);
  for (unsigned count = 2; count <= spec.loop_parts; ++count) EXPECT_EQ(in_parts(count), whole) << count;
}

std::vector<Setting> every_eta_backend() {
  std::vector<Setting> all = every_backend(Curve::eta2_1223);
  std::ranges::copy(every_backend(Curve::eta3_509), std::back_inserter(all));
  return all;
}

PAIRLANE_TEST_ON(Eta, every_eta_backend());

}  // namespace
}  // namespace pairlane::test
