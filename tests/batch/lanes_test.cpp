// Jobs in every lane and beside every kind of neighbour, on every backend.
#include <map>
#include <random>

#include "tests/batch/fixtures.hpp"

namespace pairlane::test {
namespace {

class Lanes : public CurveTest {
 protected:
  struct Oddity {
    Group group;
    ByteVector point;
    std::string answer;  // empty if the pair counts as 1
  };

  Lanes() {
    for (std::size_t k = 0; k < most; ++k) {
      points.push_back(p(k).encode());
      points.push_back(q(k).encode());
    }
    if (curve == Curve::bls12_381 || curve == Curve::tate512_scott) {
      oddities.push_back({Group::g1, of_least_order(Group::g1), "error:not_in_subgroup"});
    }
  }

  // The first `size` pairs, with the odd point in one of them.
  [[nodiscard]] std::vector<Pair> with_oddity(std::size_t size, std::size_t position,
                                              const Oddity& odd) const {
    std::vector<Pair> pairs = as_pairs(points);
    pairs.erase(pairs.begin() + static_cast<std::ptrdiff_t>(size), pairs.end());
    if (odd.group == Group::g1) pairs[position].g1 = odd.point;
    if (odd.group == Group::g2) pairs[position].g2 = odd.point;
    return pairs;
  }

  // On most curves it meets the exceptions of the addition formulas.
  [[nodiscard]] ByteVector of_least_order(Group group) const {
    const std::string label = group == Group::g1 ? "G1 point of order" : "G2 point of order";
    for (const KnownAnswer& known : known_answers(info(curve).name, "check")) {
      if (known.label.starts_with(label) && known.expected == "error:not_in_subgroup")
        return known.points[group == Group::g1 ? 0 : 1];
    }
    throw std::runtime_error("there is no " + label);
  }

  // Past two full vectors.
  const std::size_t most = 2 * engine.lanes() + 1;
  std::vector<ByteVector> points;
  std::vector<Oddity> oddities = {
      {Group::g1, G1::infinity(curve).encode(), ""},
      {Group::g2, G2::infinity(curve).encode(), ""},
      {Group::g2, of_least_order(Group::g2), "error:not_in_subgroup"},
      {Group::g1, known_point(curve, Group::g1, "G1 random y"), "error:not_on_curve"},
  };
  // The slowest get one oddity in each position, in rotation.
  const std::size_t stride = GetParam().backend.ends_with("-model") || curve == Curve::bn646_cheung ? 8 : 1;
};

TEST_P(Lanes, EveryBatchSizeWithAnOddPointInEachPosition) {
  EXPECT_THAT(engine.pair({}), testing::IsEmpty());
  std::vector<std::string> values;
  for (std::size_t size = 1; size <= most; ++size) {
    values.push_back(generator_power(logarithm(size - 1, size - 1)));
    for (std::size_t position = 0; position < size; ++position) {
      for (std::size_t kind = (size + position) % stride; kind < oddities.size(); kind += stride) {
        const Oddity& odd = oddities[kind];
        std::vector<std::string> expected = values;
        expected[position] = odd.answer.empty() ? text(Gt::one(curve)) : odd.answer;
        ASSERT_EQ(engine.pair(with_oddity(size, position, odd)), expected)
            << size << " " << position << " " << kind;
      }
    }
  }
}

TEST_P(Lanes, EveryProductSizeWithAnOddPointInEachPosition) {
  std::uint64_t total = 0;
  for (std::size_t size = 1; size <= most; ++size) {
    total += logarithm(size - 1, size - 1);
    for (std::size_t position = 0; position < size; ++position) {
      const Oddity& odd = oddities[(size + position) % oddities.size()];
      const std::vector<Pair> pairs = with_oddity(size, position, odd);
      const Job job = pairs;
      const Result<Gt> result = engine.product({&job, 1}).front();
      ASSERT_EQ(text(result),
                odd.answer.empty() ? generator_power(total - logarithm(position, position)) : odd.answer);
      if (result.ok()) continue;
      EXPECT_EQ(result.error().pair, position);
      EXPECT_EQ(result.error().group, odd.group);
    }
  }
}

// On both sides of each length at which the planner or the loop changes its ways.
TEST_P(Lanes, LongProducts) {
  const std::size_t lanes = engine.lanes();
  for (const std::size_t pairs : {(3 + lanes) * lanes, (3 + lanes) * lanes + 1, 64 * lanes, 64 * lanes + 1}) {
    if (curve == Curve::bn646_cheung && pairs >= 64 * lanes) break;  // seconds, for nothing that is its own
    const ByteVector balanced = random_jobs(1, pairs - 2).front();
    ByteVector calldata;
    for (const ByteVector& part : {G1::infinity(curve).encode(), points[3], balanced, points[0], points[1]}) {
      calldata.insert(calldata.end(), part.begin(), part.end());
    }
    EXPECT_EQ(text(engine.product(packed({calldata})).front()), generator_power(logarithm(0, 0))) << pairs;
  }
}

TEST_P(Lanes, AnyMixOfSizesAgreesWithPortable) {
  std::mt19937 random(1);
  const std::size_t pair_bytes = info(curve).g1_bytes + info(curve).g2_bytes;
  std::vector<ByteVector> jobs;
  for (std::uint64_t k = 0; k < 19; ++k) {
    const std::size_t pairs = k == 7 ? 70 : random() % 6;
    jobs.push_back(random_jobs(1, pairs + 1, k).front());
    jobs.back().resize(pairs * pair_bytes);
  }
  EXPECT_EQ(texts(engine.product(packed(jobs))),
            texts(TestEngine({curve, "portable"}).product(packed(jobs))));
}

TEST_P(Lanes, TheLeftmostBadPointDecides) {
  const ByteVector& outside = oddities[2].point;  // found last of all, by the Miller loop
  const ByteVector& off_curve = oddities[3].point;
  const ByteVector short_point(5);
  const std::vector<std::vector<Pair>> lists = {
      {{points[0], points[1]}, {points[2], outside}, {short_point, points[3]}},
      {{points[0], outside}, {off_curve, points[3]}},
      {{off_curve, outside}},
      {{points[0], points[1]}, {off_curve, short_point}, {points[2], outside}},
  };
  const std::vector<Result<bool>> results = engine.check(as_jobs(lists));
  EXPECT_THAT(texts(results), testing::ElementsAre("error:not_in_subgroup", "error:not_in_subgroup",
                                                   "error:not_on_curve", "error:not_on_curve"));
  const std::size_t pairs[] = {1, 0, 0, 1};
  for (std::size_t k = 0; k < results.size(); ++k) EXPECT_EQ(results[k].error().pair, pairs[k]);
}

// e(P, Q) e(-P, Q) is 1 from the easy part on, so every compressed square is degenerate.
TEST_P(Lanes, AValueOfOneSharesInversionsWithOthers) {
  const G1 minus = -p(0);
  const G2 same = q(0);  // not as bytes, or the two pairs would merge
  std::vector<std::vector<Pair>> lists;
  std::vector<std::string> expected;
  for (std::size_t k = 0; k < engine.lanes() + 1; ++k) {
    lists.push_back(k % 2 == 0 ? std::vector<Pair>{{points[0], points[1]}, {minus, same}}
                               : std::vector<Pair>{{points[2 * k], points[2 * k + 1]}});
    expected.push_back(generator_power(k % 2 == 0 ? 0 : logarithm(k, k)));
  }
  EXPECT_EQ(texts(engine.product(as_jobs(lists))), expected);
}

TEST_P(Lanes, GroupOperationsAgreeWithSingleCalls) {
  using detail::Access;
  const core::PairingOps& ops = *engine.context().route.wide;
  const auto expect_multiples = [&](auto operation, const auto& base, const auto& expected) {
    std::vector<ByteVector> scalars(most);
    std::vector<std::vector<core::Word>> out(most, Access::words(base));
    std::vector<core::ScalarMultiplication> items(most);
    for (std::size_t k = 0; k < most; ++k) {
      scalars[k] = {static_cast<std::uint8_t>(255 * k), static_cast<std::uint8_t>(37 * k)};
      items[k] = {Access::words(base).data(), scalars[k].data(), out[k].data()};
    }
    operation(items, 2);
    for (std::size_t k = 0; k < most; ++k) EXPECT_EQ(out[k], Access::words(expected(scalars[k]))) << k;
  };
  expect_multiples(ops.g1.multiply, p(1), [&](Bytes k) { return p(1).multiply(k); });
  expect_multiples(ops.g2.multiply, q(1), [&](Bytes k) { return q(1).multiply(k); });
  expect_multiples(ops.gt_power, generator, [&](Bytes k) { return generator.power(k); });

  std::vector<core::Word> value = Access::words(generator);
  EXPECT_TRUE(ops.is_in_gt(value.data()));
  value[0] ^= 1;
  EXPECT_FALSE(ops.is_in_gt(value.data()));
}

PAIRLANE_TEST_ON(Lanes, every_backend());

}  // namespace
}  // namespace pairlane::test
