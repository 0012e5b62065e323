#include "batch/polynomials/rows.hpp"

#include "batch/runtime/scratch.hpp"

namespace pairlane::detail {
namespace {

using core::PolynomialOps;
using Ntt = decltype(&PolynomialOps::ntt);

// About half a millisecond.
constexpr size_t kRowsPerSlice = 64;

const PolynomialOps& ops_of(const Context& context) { return *context.route.wide->polynomial; }
core::Scratch scratch_of(const Context& context) { return scratch_for(*context.route.wide); }

void transform(const Context& context, Ntt ntt, core::TransformShape shape,
               const std::vector<core::Transform>& items) {
  context.in_steps(items.size(), kRowsPerSlice, [&](const Slice& slice) {
    (ops_of(context).*ntt)(slice.of(items), shape, scratch_of(context));
  });
}

void transform_columns(const Context& context, Ntt ntt, ConstScalars in, Scalars out,
                       const Scalar256& shift = {1}) {
  std::vector<core::Transform> columns(kRowLength);
  for (size_t i = 0; i < kRowLength; ++i) columns[i] = {&in[i], &out[i], shift};
  transform(context, ntt, {in.size() / kRowLength, kRowLength}, columns);
}

// The polynomial Z that is zero at the roots of the rows that are not known: its values, and those of Y
// Z'(Y).
std::pair<std::vector<Scalar256>, std::vector<Scalar256>> vanishing_values(
    const Context& context, const std::bitset<kExtendedRows>& known) {
  const core::ScalarField& r = *context.curve.scalars;
  std::vector<Scalar256> z(kExtendedRows);
  z[0] = {1};
  for (size_t k = 0, degree = 0; k < kExtendedRows; ++k) {
    if (known[k]) continue;
    // Times 1 - Y/root.
    const Scalar256 factor = r.negate(inverse_of_root(k));
    for (size_t j = ++degree; j > 0; --j) z[j] = r.add(z[j], r.multiply(z[j - 1], factor));
  }
  std::vector<Scalar256> slopes(kExtendedRows);
  for (Word j = 0; j < kExtendedRows; ++j) slopes[j] = r.multiply(z[j], {j});
  transform(context, &PolynomialOps::ntt, {kExtendedRows, 1},
            {{z.data(), z.data(), {1}}, {slopes.data(), slopes.data(), {1}}});
  return {std::move(z), std::move(slopes)};
}

}  // namespace

std::vector<RowOnCoset> rows_on_cosets(ConstScalars in, Scalars out, size_t first) {
  std::vector<RowOnCoset> rows(in.size() / kRowLength);
  for (size_t k = 0; k < rows.size(); ++k) rows[k] = {&in[k * kRowLength], &out[k * kRowLength], first + k};
  return rows;
}

void values_to_remainders(const Context& context, std::span<const RowOnCoset> rows) {
  std::vector<core::Transform> items;
  for (const auto& [in, out, coset] : rows) items.push_back({in, out, inverse_of_root(coset * kRowLength)});
  transform(context, &PolynomialOps::inverse_ntt, {kRowLength, 1}, items);
}

void remainders_to_values(const Context& context, std::span<const RowOnCoset> rows) {
  std::vector<core::Transform> items;
  for (const auto& [in, out, coset] : rows) items.push_back({in, out, roots_of_unity()[coset * kRowLength]});
  transform(context, &PolynomialOps::ntt, {kRowLength, 1}, items);
}

void combine_rows(const Context& context, std::span<const core::RowSum> sums) {
  size_t terms = 1;
  for (const core::RowSum& sum : sums) terms += sum.terms.size();
  context.in_steps(sums.size(), sums.size() * 4 * kRowsPerSlice / terms + 1, [&](const Slice& slice) {
    ops_of(context).combine_rows(sums.subspan(slice.first, slice.count));
  });
}

void scale_rows(const Context& context, ConstScalars in, ConstScalars factors, Scalars out) {
  std::vector<core::WeightedRow> terms(factors.size());
  std::vector<core::RowSum> sums(factors.size());
  for (size_t k = 0; k < factors.size(); ++k) {
    terms[k] = {&in[k * kRowLength], factors[k]};
    sums[k] = {{&terms[k], factors[k].is_zero() ? 0U : 1U}, &out[k * kRowLength]};
  }
  combine_rows(context, sums);
}

void remainders_to_coefficients(const Context& context, ConstScalars remainders, Scalars out) {
  transform_columns(context, &PolynomialOps::inverse_ntt, remainders, out);
}

void extend_remainders(const Context& context, Scalars remainders) {
  const Scalars second = remainders.subspan(kRows * kRowLength);
  remainders_to_coefficients(context, remainders.first(kRows * kRowLength), second);
  transform_columns(context, &PolynomialOps::ntt, second, second, roots_of_unity()[kRows]);
}

// For each column's f, all values of f Z are known, and so are its coefficients. Where Z is zero, the
// derivative of f Z is f Z'. And f has a degree below kRows exactly if the coefficients end in time.
bool recover_remainders(const Context& context, Scalars remainders, const std::bitset<kExtendedRows>& known) {
  const auto [z, slopes] = vanishing_values(context, known);
  std::vector<Scalar256> product(remainders.size());
  scale_rows(context, remainders, z, product);
  transform_columns(context, &PolynomialOps::inverse_ntt, product, product);
  if (!std::ranges::all_of(Scalars(product).last((known.count() - kRows) * kRowLength), &Scalar256::is_zero))
    return false;

  std::vector<Scalar256> factors(kExtendedRows);
  for (Word j = 0; j < kExtendedRows; ++j) factors[j] = {j};
  scale_rows(context, product, factors, product);
  transform_columns(context, &PolynomialOps::ntt, product, product);
  for (size_t k = 0; k < kExtendedRows; ++k) factors[k] = {known[k] ? 0U : 1U};
  context.take_turn(
      [&, &divisors = slopes] { ops_of(context).divide(factors, divisors, scratch_of(context)); });
  scale_rows(context, product, factors, product);
  for (size_t k = 0; k < kExtendedRows; ++k) {
    if (!known[k]) std::copy_n(&product[k * kRowLength], kRowLength, &remainders[k * kRowLength]);
  }
  return true;
}

// As a polynomial in Y, the sum of z^i f_i(Y) has at root k the value of remainder k at z, and at z^64 the
// value f(z).
Scalar256 evaluate(const Context& context, ConstScalars values, const Scalar256& z) {
  const core::ScalarField& r = *context.curve.scalars;
  std::array<Scalar256, kRows> by_row{};
  std::array<core::Evaluation, kRows> rows{};
  for (size_t k = 0; k < kRows; ++k)
    rows[k] = {&values[k * kRowLength], r.multiply(z, inverse_of_root(k * kRowLength)), &by_row[k]};
  Scalar256 y{};
  const core::Evaluation across{by_row.data(), r.power_var(z, core::Uint<1>{kRowLength}), &y};
  context.take_turn([&] {
    ops_of(context).evaluate(rows, scratch_of(context));
    ops_of(context).evaluate({&across, 1}, scratch_of(context));
  });
  return y;
}

void divide_by_linear(const Context& context, Scalars values, const Scalar256& z, const Scalar256& y) {
  const core::ScalarField& r = *context.curve.scalars;
  const ConstScalars roots = roots_of_unity().first(values.size());
  const Scalar256 minus_y = r.negate(y);
  const Scalar256 minus_z = r.negate(z);
  std::vector<Scalar256> divisors(values.size());
  for (size_t i = 0; i < values.size(); ++i) {
    values[i] = r.add(values[i], minus_y);
    divisors[i] = r.add(roots[i], minus_z);
  }
  context.take_turn([&] { ops_of(context).divide(values, divisors, scratch_of(context)); });

  // The quotient lacks the top coefficient, so its values times their roots sum to zero. That gives the one
  // at z.
  const auto at = static_cast<size_t>(std::ranges::find_if(divisors, &Scalar256::is_zero) - divisors.begin());
  if (at == values.size()) return;
  Scalar256 others{};
  for (size_t i = 0; i < values.size(); ++i) others = r.add(others, r.multiply(values[i], roots[i]));
  values[at] = r.negate(r.multiply(others, inverse_of_root(at)));
}

}  // namespace pairlane::detail
