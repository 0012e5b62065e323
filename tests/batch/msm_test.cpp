// Sums and multi-scalar multiplications: against gnark-crypto's answers, and against known logarithms.
#include <random>

#include "batch/points/fixed_bases.hpp"
#include "batch/points/points.hpp"
#include "batch/points/sums.hpp"
#include "batch/points/units.hpp"
#include "tests/batch/fixtures.hpp"

namespace pairlane::test {
namespace {

using core::Scalar256;
using detail::Access;
using std::size_t;
using Strings = std::vector<std::string>;
using testing::ElementsAre;
using testing::HasSubstr;

// Sums whose terms are -2G to 2G, so that infinity, equal and opposite points meet all the time.
template <Group kGroup>
struct SmallMultiples {
  using P = Point<kGroup>;

  SmallMultiples(Curve on, size_t count) : curve(on) {
    const P g = P::generator(curve);
    const std::vector<P> five{-(g + g), -g, P::infinity(curve), g, g + g};
    for (size_t k = 0; k < count; ++k) {
      logarithms.push_back(static_cast<int>(random() % 5) - 2);
      points.push_back(five[logarithms.back() + 2]);
    }
  }

  [[nodiscard]] std::string expected(std::span<const Scalar256> scalars) const {
    const core::Modulus<4>& r = *detail::spec_of(curve).scalars;
    Scalar256 sum{};
    for (size_t k = 0; k < scalars.size(); ++k)
      sum = r.add(sum, r.multiply(r.from_signed(logarithms[k]), scalars[k]));
    return text(P::generator(curve).multiply(sum.big_endian()));
  }

  std::vector<Scalar256> draw_scalars(size_t count) {
    std::vector<Scalar256> scalars(count);
    for (Scalar256& scalar : scalars) scalar = {random(), random(), random(), random()};
    return scalars;
  }

  [[nodiscard]] const core::Word* words(size_t k) const { return Access::words(points[k]).data(); }
  [[nodiscard]] std::string text_of(std::span<const core::Word> sum) const {
    return text(Access::make<P>(curve, sum));
  }

  const Curve curve;
  std::mt19937_64 random{1};  // NOLINT(cert-msc32-c,cert-msc51-cpp)
  std::vector<int> logarithms;
  std::vector<P> points;
};

class Buckets : public CurveTest {
 protected:
  template <Group kGroup>
  void expect_full_scalars(std::initializer_list<size_t> lengths) {
    SmallMultiples<kGroup> some(curve, std::max(lengths));
    for (const size_t length : lengths) {
      const std::vector<Scalar256> scalars = some.draw_scalars(length);
      std::vector<detail::Multiple> terms;
      terms.reserve(length);
      for (size_t k = 0; k < length; ++k) terms.push_back({some.words(k), scalars[k]});
      std::vector<core::Word> out(context.curve.point_words(kGroup));
      sum_multiples_var(context, kGroup, std::array{detail::SumOfMultiples{terms, out.data()}});
      EXPECT_EQ(some.text_of(out), some.expected(scalars)) << length;
    }
  }

  template <Group kGroup>
  void expect_plain_sums(std::initializer_list<size_t> lengths) {
    const SmallMultiples<kGroup> some(curve, std::max(lengths));
    detail::Arena arena;
    detail::PointSums sums(context, kGroup, arena);
    std::vector<detail::PointRef> results;
    for (const size_t length : lengths) {
      for (size_t k = 0; k < length; ++k) sums.add({some.words(k), kGroup});
      results.push_back(sums.close());
    }
    sums.compute();
    for (size_t k = 0; const size_t length : lengths)
      EXPECT_EQ(some.text_of(words_of(context.curve, results[k++])),
                some.expected(std::vector(length, Scalar256{1})));
  }

  template <Group kGroup>
  void expect_table(size_t count) {
    SmallMultiples<kGroup> some(curve, count);
    std::vector<const core::Word*> points;
    points.reserve(count);
    for (size_t k = 0; k < count; ++k) points.push_back(some.words(k));
    const detail::BaseTable table(context, kGroup, points, count);
    const std::vector<Scalar256> all = some.draw_scalars(count);
    const std::vector<Scalar256> fewer(count / 2, Scalar256{} - Scalar256{1});
    std::vector outs(3, std::vector<core::Word>(context.curve.point_words(kGroup)));
    table.sum_multiples_var(context,
                            std::vector<detail::BaseTable::Sum>{
                                {all, outs[0].data()}, {{}, outs[1].data()}, {fewer, outs[2].data()}});
    EXPECT_EQ(some.text_of(outs[0]), some.expected(all));
    EXPECT_EQ(some.text_of(outs[1]), some.expected({}));
    EXPECT_EQ(some.text_of(outs[2]), some.expected(fewer));
  }

  const detail::Context context = engine.context();
};

TEST_P(Buckets, TakeAnyScalarsOnBothSidesOfEachThreshold) {
  const size_t most_by_straus = std::max<size_t>(2 * engine.lanes(), core::kMaxStrausTerms);
  expect_full_scalars<Group::g1>({0, 1, 6, 7, most_by_straus, most_by_straus + 1, 150});
  expect_full_scalars<Group::g2>({1, 7, most_by_straus + 1});
}

TEST_P(Buckets, AddPlainSums) {
  const size_t least_affine = 32 * engine.lanes();
  expect_plain_sums<Group::g1>({least_affine - 1});
  expect_plain_sums<Group::g1>({least_affine});
  expect_plain_sums<Group::g1>({1, 2, 3000, 2, 17});
  expect_plain_sums<Group::g2>({2, least_affine, 3});
}

TEST_P(Buckets, TakeTheirPointsFromATable) {
  for (const size_t count : {0, 1, 20}) expect_table<Group::g1>(count);
  expect_table<Group::g2>(5);
}

PAIRLANE_TEST_ON(Buckets, every_verifying_backend());

class Msm : public CurveTest {
 protected:
  template <Group kGroup>
  void expect_known_answers(std::string_view group) const {
    std::vector<KnownAnswer> known = known_answers(info(curve).name, "msm");
    std::erase_if(known, [&](const KnownAnswer& answer) { return !answer.label.starts_with(group); });
    ASSERT_EQ(known.size(), 8U);
    for (const KnownAnswer& answer : known) {
      std::vector<MsmTerm<kGroup>> terms;
      std::vector<Point<kGroup>> points;
      std::vector<Scalar> scalars;
      ByteVector calldata;
      for (size_t k = 0; k < answer.points.size(); k += 2) {
        terms.push_back({answer.points[k], answer.points[k + 1]});
        points.push_back(Point<kGroup>::decode(curve, answer.points[k]).value());
        scalars.push_back(Scalar::reduce(curve, answer.points[k + 1]));
      }
      for (const ByteVector& token : answer.points)
        calldata.insert(calldata.end(), token.begin(), token.end());
      const std::vector<MsmJob<kGroup>> jobs{terms, MsmJob<kGroup>::packed(calldata)};
      EXPECT_EQ(texts(msm(two_threads, curve, jobs)), Strings(2, answer.expected)) << answer.label;
      EXPECT_EQ(text(msm(two_threads, curve, points, scalars)), answer.expected) << answer.label;
      EXPECT_EQ(text(FixedBases<kGroup>(two_threads, curve, points).msm(two_threads, scalars)),
                answer.expected);
      for (size_t k = 0; k < points.size(); ++k) points[k] = points[k].multiply(answer.points[2 * k + 1]);
      EXPECT_EQ(text(Point<kGroup>::sum(curve, points)), answer.expected) << answer.label;
      EXPECT_EQ(text(sum(two_threads, curve, points)), answer.expected) << answer.label;
    }
  }

  const Engine two_threads{{.threads = 2}};
};

TEST_P(Msm, GivesTheKnownAnswersByEveryCall) {
  expect_known_answers<Group::g1>("g1");
  expect_known_answers<Group::g2>("g2");
}

TEST_P(Msm, SharesALongSumAmongTheThreads) {
  SmallMultiples<Group::g1> some(curve, 2 * detail::kMostUnitTerms + 1);
  const std::vector<Scalar256> values = some.draw_scalars(some.points.size());
  std::vector<Scalar> scalars;
  scalars.reserve(values.size());
  for (const Scalar256& value : values) scalars.push_back(Scalar::reduce(curve, value.big_endian()));
  EXPECT_EQ(text(msm(two_threads, curve, some.points, scalars)), some.expected(values));
  EXPECT_EQ(text(sum(two_threads, curve, some.points)),
            some.expected(std::vector(values.size(), Scalar256{1})));
  const G1Bases bases(two_threads, curve, std::span(some.points).first(1000));
  EXPECT_EQ(text(bases.msm(two_threads, std::span(scalars).first(999))),
            some.expected(std::span(values).first(999)));
}

TEST_P(Msm, ABadJobNamesItsLeftmostFaultAndSparesTheRest) {
  const G2 good = q(1);
  const ByteVector outside = known_point(curve, Group::g2, "G2 valid point plus");
  const auto two = Scalar(curve, 2).encode();
  const ByteVector stub{1};
  const std::vector<std::vector<MsmTerm<Group::g2>>> lists{
      {{good, two}, {outside, stub}},
      {{good, two}},
      {{good, stub}, {outside, two}},
      {{stub, two}},
      {},
      std::vector<MsmTerm<Group::g2>>(kMaxPairsPerJob + 1, {good, two})};
  std::vector<G2Msm> jobs(lists.begin(), lists.end());
  jobs.push_back(G2Msm::packed(outside));
  const std::vector<Result<G2>> results = msm(two_threads, curve, jobs);
  EXPECT_THAT(texts(results),
              ElementsAre("error:not_in_subgroup", text(good + good), "error:bad_length", "error:bad_length",
                          text(G2::infinity(curve)), "error:too_large", "error:bad_length"));
  EXPECT_EQ(results[0].error().pair, 1U);
  EXPECT_EQ(results[2].error(), (Error{ErrorCode::bad_length, "the scalar has 1 byte, not 32", 0}));
}

TEST_P(Msm, RefusesMisuse) {
  const Curve other = curve == Curve::bn254 ? Curve::bls12_381 : Curve::bn254;
  const std::vector<G1> points{p(1)};
  const std::vector<Scalar> one{Scalar(curve, 1)};
  const std::vector<Scalar> two(2, one.front());
  const std::vector<Scalar> foreign{Scalar(other, 1)};
  const G1Bases bases(two_threads, curve, points);
  for (const std::vector<Scalar>& scalars : {two, foreign}) {
    EXPECT_THROW(static_cast<void>(msm(two_threads, curve, points, scalars)), std::invalid_argument);
    EXPECT_THROW(static_cast<void>(bases.msm(two_threads, scalars)), std::invalid_argument);
  }
  EXPECT_THROW(static_cast<void>(sum(two_threads, other, points)), std::invalid_argument);
  EXPECT_THROW(static_cast<void>(G1::sum(other, points)), std::invalid_argument);
  EXPECT_THROW(static_cast<void>(msm(two_threads, curves()[2].curve, std::span<const G1Msm>())),
               std::invalid_argument);
  EXPECT_TRUE(G1::sum(curve, {}).is_infinity());
  EXPECT_TRUE(msm(two_threads, curve, std::span<const G1>(), {}).is_infinity());
}

PAIRLANE_TEST_ON(Msm, (std::vector<Setting>{{Curve::bn254, "auto"}, {Curve::bls12_381, "auto"}}));

TEST(MsmCalldata, FollowsEip2537) {
  const G1 g = G1::generator(Curve::bls12_381);
  ByteVector calldata = g.encode(Encoding::eip2537);
  calldata.resize(160);
  calldata.back() = 3;
  const std::vector jobs{G1Msm::packed(calldata), G1Msm::packed({}),
                         G1Msm::packed(Bytes(calldata).first(128))};
  const std::vector<Result<G1>> results = msm(Engine(), Curve::bls12_381, jobs, Encoding::eip2537);
  EXPECT_THAT(texts(results), ElementsAre(text(g + g + g), "error:bad_length", "error:bad_length"));
  EXPECT_THAT(results[2].error().message, HasSubstr("has 128 bytes, not a multiple of the 160"));
}

}  // namespace
}  // namespace pairlane::test
