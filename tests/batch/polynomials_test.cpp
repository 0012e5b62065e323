// Each backend's polynomials, against schoolbook arithmetic.
#include <random>

#include "batch/points/points.hpp"
#include "batch/polynomials/point_fft.hpp"
#include "batch/polynomials/rows.hpp"
#include "batch/runtime/scratch.hpp"
#include "tests/batch/fixtures.hpp"

namespace pairlane::test {
namespace {

using detail::kRowLength;
using detail::Scalar256;
using Values = std::vector<Scalar256>;

class Polynomials : public CurveTest {
 protected:
  // Half of them are at the ends of the range.
  Values draw(std::size_t count) {
    Values values(count);
    for (Scalar256& value : values) {
      const Scalar256 any = r.multiply({1}, {random(), random(), random(), random()});
      value = std::array{any, any, Scalar256{}, r.negate({1})}[random() % 4];
    }
    return values;
  }

  [[nodiscard]] Scalar256 horner(std::span<const Scalar256> coefficients, const Scalar256& x) const {
    Scalar256 y{};
    for (std::size_t j = coefficients.size(); j-- > 0;) y = r.add(r.multiply(y, x), coefficients[j]);
    return y;
  }

  // As a blob has them, or with twice the rows.
  Values values_of(const Values& coefficients, std::size_t rows) {
    Values values(rows * kRowLength);
    std::array<Scalar256, kRowLength> column{};
    for (std::size_t i = 0; i < kRowLength; ++i) {
      for (std::size_t j = 0; j < column.size(); ++j) column[j] = coefficients[j * kRowLength + i];
      for (std::size_t k = 0; k < rows; ++k) values[k * kRowLength + i] = horner(column, roots[k]);
    }
    remainders_to_values(context, detail::rows_on_cosets(values, values));
    for (std::size_t i = 1; i < values.size(); i *= 3) EXPECT_EQ(values[i], horner(coefficients, roots[i]));
    return values;
  }

  const detail::Context context = engine.context();
  const core::ScalarField& r = *context.curve.scalars;
  const core::PolynomialOps& ops = *context.route.wide->polynomial;
  const std::span<const Scalar256> roots = detail::roots_of_unity();
  std::mt19937_64 random{1};  // NOLINT(cert-msc32-c,cert-msc51-cpp)
};

TEST_P(Polynomials, TransformsOfEverySizeGoThereAndBack) {
  for (std::size_t size = 4; size <= core::kMaxTransformSize; size *= 2) {
    constexpr std::size_t kCount = 9;
    Values coefficients = draw(size * kCount);
    for (std::size_t i = 0; i < size; ++i) coefficients[i * kCount] = r.negate({1});
    Values values = coefficients;
    std::vector<core::Transform> items;
    items.reserve(kCount);
    for (std::size_t n = 0; n < kCount; ++n) items.push_back({&values[n], &values[n], roots[n * 500]});
    ops.ntt(items, {size, kCount}, detail::scratch_for(*context.route.wide));
    for (std::size_t n = 0; n < kCount; ++n) {
      Values own(size);
      for (std::size_t i = 0; i < size; ++i) own[i] = coefficients[i * kCount + n];
      for (std::size_t i = 0; i < size; ++i)
        ASSERT_EQ(values[i * kCount + n], horner(own, r.multiply(roots[i], items[n].shift))) << size;
      items[n].shift = detail::inverse_of_root(n * 500);
    }
    ops.inverse_ntt(items, {size, kCount}, detail::scratch_for(*context.route.wide));
    EXPECT_EQ(values, coefficients);
  }
}

TEST_P(Polynomials, DivideAnyNumberOfScalarsAndGiveZeroForZero) {
  for (const std::size_t count : {1, 7, 1025, 2100}) {
    const Values numerators = draw(count);
    const Values divisors = draw(count);
    Values quotients = numerators;
    ops.divide(quotients, divisors, detail::scratch_for(*context.route.wide));
    for (std::size_t i = 0; i < count; ++i) {
      const bool by_zero = divisors[i].is_zero();
      ASSERT_EQ(by_zero ? quotients[i] : r.multiply(quotients[i], divisors[i]),
                by_zero ? Scalar256{} : numerators[i]);
    }
  }
}

TEST_P(Polynomials, CombineAnyNumberOfRows) {
  const Values rows = draw(5 * kRowLength);
  std::vector<core::WeightedRow> terms;
  Values expected(kRowLength);
  for (const Scalar256& weight : {r.negate({1}), r.negate({1}), roots[77], Scalar256{}, roots[99]}) {
    terms.push_back({&rows[terms.size() * kRowLength], weight});
    for (std::size_t i = 0; i < kRowLength; ++i)
      expected[i] = r.add(expected[i], r.multiply(terms.back().row[i], weight));
    Values sum(kRowLength);
    detail::combine_rows(context, std::array{core::RowSum{terms, sum.data()}});
    EXPECT_EQ(sum, expected);
  }
}

TEST_P(Polynomials, EvaluateAndDivideInsideTheDomainAndOutside) {
  const Values coefficients = draw(4096);
  const Values values = values_of(coefficients, detail::kRows);
  for (const Scalar256& z : {Scalar256{}, Scalar256{5}, roots[0], roots[1], roots[2999], roots[4096]}) {
    const Scalar256 y = evaluate(context, values, z);
    EXPECT_EQ(y, horner(coefficients, z));
    Values quotient = values;
    divide_by_linear(context, quotient, z, y);
    const Scalar256 x{11};
    EXPECT_EQ(r.add(r.multiply(evaluate(context, quotient, x), r.add(x, r.negate(z))), y),
              horner(coefficients, x));
  }
}

TEST_P(Polynomials, RecoverFromAnyHalfAndNoticeAWrongScalarBeyondIt) {
  Values whole = values_of(draw(4096), detail::kExtendedRows);
  values_to_remainders(context, detail::rows_on_cosets(whole, whole));
  for (const std::size_t count : {64, 65, 128}) {
    std::bitset<detail::kExtendedRows> known;
    known[127] = true;
    while (known.count() < count) known[random() % known.size()] = true;
    Values some = whole;
    for (std::size_t i = 0; i < some.size(); ++i) some[i] = known[i / kRowLength] ? some[i] : Scalar256{7};
    EXPECT_TRUE(recover_remainders(context, some, known));
    EXPECT_EQ(some, whole);
    some.back() = r.add(some.back(), {1});
    EXPECT_EQ(recover_remainders(context, some, known), count == 64);
  }
}

// Equal, opposite and infinite points meet in its butterflies.
TEST_P(Polynomials, ThoseOverG1AreTransformedToo) {
  const auto words_of = [&](const Values& logarithms) {
    std::vector<core::Word> words;
    for (const Scalar256& logarithm : logarithms) {
      const G1 point = G1::generator(curve).multiply(detail::Access::scalar(curve, logarithm));
      std::ranges::copy(detail::Access::words(point), std::back_inserter(words));
    }
    return words;
  };
  for (const std::size_t size : {2, 4, 32}) {
    Values coefficients = draw(2 * size);
    coefficients.resize(3 * size, {9});
    Values expected;
    for (std::size_t i = 0; i < coefficients.size(); ++i)
      expected.push_back(horner(std::span(coefficients).subspan(i - i % size, size), roots[i % size]));
    detail::PointFft fft(context);
    std::vector<detail::Summand> points = fft.pack(words_of(coefficients));
    fft.transform(points, size);
    EXPECT_EQ(fft.unpack(points), words_of(expected)) << size;
  }
}

// Every digit comes first and last, and short scalars share a vector with long ones.
TEST_P(Polynomials, TwiddlesMayBeAnyScalarButZero) {
  Values scalars;
  for (int a = -9; a <= 9; ++a) {
    for (int b = -9; b <= 9; b += 1 + static_cast<int>(a % 3 != 0)) {
      scalars.push_back(r.add(r.from_signed(a), r.multiply(r.from_signed(b), r.cube_root_of_one)));
      if (scalars.back().is_zero() || scalars.size() % 19 == 0) scalars.back() = roots[scalars.size()];
    }
  }
  const G1 point = p(1);
  const core::MultiScalarOps& packing = *context.route.wide->g1.multi_scalar;
  detail::Arena arena;
  const core::Word* const packed =
      detail::pack(context, packing, std::array{detail::Access::words(point).data()}, 1, arena);
  std::vector<core::SplitScalar> splits(scalars.size());
  std::vector<core::PackedMultiplication> items;
  items.reserve(scalars.size());
  for (std::size_t k = 0; k < scalars.size(); ++k)
    items.push_back({packed, &(splits[k] = r.g1.split(scalars[k])), arena.allocate(packing.packed_words)});
  ops.multiply_var(items, detail::scratch_for(*context.route.wide));
  for (std::size_t k = 0; k < scalars.size(); ++k) {
    std::vector<core::Word> words(context.curve.point_words(Group::g1));
    packing.unpack(std::array<const core::Word*, 1>{items[k].out}, words.data());
    ASSERT_EQ(words, detail::Access::words(point.multiply(detail::Access::scalar(curve, scalars[k])))) << k;
  }
}

PAIRLANE_TEST_ON(Polynomials, every_backend(Curve::bls12_381));

}  // namespace
}  // namespace pairlane::test
