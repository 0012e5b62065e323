// All proofs of a blob's cells at once: Feist and Khovratovich, "Fast amortized KZG proofs" (2020).
//
// The proof of cell k commits to f div (X^64 - a), for a = root k. That is a polynomial h(a) over G1, of
// degree 62. In the terms of rows.hpp, let R_i(Y) be the sum of [tau^(64t + i)]G1 Y^(-t - 1), for t below 63.
// Then h is what the sum of f_i(Y) R_i(Y) has without its negative powers, which modulo Y^128 - 1 keep clear
// of the others. The values of that sum are multi-scalar multiplications of the cells' remainders by fixed
// points.
#include "batch/polynomials/point_fft.hpp"
#include "batch/protocols/kzg/blobs.hpp"

namespace pairlane::detail {

ByteVector prove_cells(const Context& context, const BaseTable& table, Scalars remainders) {
  const size_t cells = remainders.size() / kRowLength;
  const size_t words = context.curve.point_words(Group::g1);
  scale_rows(context, remainders, std::vector(cells, context.curve.scalars->reciprocal(kExtendedRows)),
             remainders);

  // Row by row of the table, which then stays in the cache. The results go in the order of their roots'
  // exponents.
  std::vector<Word> values(cells * words);
  std::vector<BaseTable::Sum> sums;
  for (size_t k = 0; k < kExtendedRows; ++k) {
    for (size_t first = 0; first < cells; first += kExtendedRows) {
      sums.push_back({part_of(remainders, first + k, cells),
                      &values[(first + core::bit_reversed(k, kExtendedRows)) * words], k * kRowLength});
    }
  }
  table.sum_multiples_var(context, sums);

  // Transformed again, values give coefficient j at the root of exponent -j.
  PointFft fft(context);
  std::vector<Summand> coefficients = fft.pack(values);
  fft.transform(coefficients, kExtendedRows);
  std::vector<Summand> h(cells);
  for (size_t first = 0; first < cells; first += kExtendedRows) {
    for (size_t j = 0; j + 1 < kRows; ++j)
      h[first + j] = coefficients[first + core::inverse_root(core::bit_reversed(j, kExtendedRows))];
  }
  fft.transform(h, kExtendedRows);
  return compress(context.curve, fft.unpack(h));
}

}  // namespace pairlane::detail
