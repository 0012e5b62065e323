#include "batch/protocols/kzg/setup.hpp"

#include "batch/polynomials/point_fft.hpp"
#include "batch/polynomials/rows.hpp"
#include "batch/protocols/fields.hpp"

namespace pairlane::detail {
namespace {

std::vector<const Word*> decompress(const Context& context, Group group, Bytes valid, Arena& arena) {
  std::vector<PointState> points = states_of(valid, group == Group::g1 ? kG1Bytes : kG2Bytes);
  check_curve(context, group, Encoding::standard, points, arena);
  std::vector<const Word*> words(points.size());
  std::ranges::transform(points, words.begin(), [](const PointState& point) { return point.point.words; });
  return words;
}

// With S(i, t) = [tau^(64t + i)]G1, point i of row k is the sum of S(i, t) Y^(-t - 1) for t below 63, at root
// k.
std::vector<Word> cell_proof_points(const Context& context, std::span<const Word* const> powers) {
  constexpr size_t kColumnsAtOnce = 8;
  const size_t words = context.curve.point_words(Group::g1);
  std::vector<Word> rows(kExtendedRows * kRowLength * words);
  context.run_apart(kRowLength / kColumnsAtOnce, [&](const Context& own, size_t part) {
    std::vector<Word> columns(kColumnsAtOnce * kExtendedRows * words);
    for (size_t n = 0; n < kColumnsAtOnce; ++n) {
      for (size_t t = 0; t + 1 < kRows; ++t)
        std::copy_n(powers[t * kRowLength + part * kColumnsAtOnce + n], words,
                    &columns[((n + 1) * kExtendedRows - 1 - t) * words]);
    }
    PointFft fft(own);
    std::vector<Summand> points = fft.pack(columns);
    fft.transform(points, kExtendedRows);
    columns = fft.unpack(points);
    for (size_t n = 0; n < kColumnsAtOnce; ++n) {
      for (size_t k = 0; k < kExtendedRows; ++k)
        std::copy_n(&columns[(n * kExtendedRows + k) * words], words,
                    &rows[(k * kRowLength + part * kColumnsAtOnce + n) * words]);
    }
  });
  return rows;
}

}  // namespace

// It is never destroyed, so that a call from a destructor or from atexit finds it.
const std::shared_ptr<const TrustedSetup>& TrustedSetup::ethereum() {
  static const auto& setup = *new std::shared_ptr(
      std::make_shared<const TrustedSetup>(Context::single(Curve::bls12_381), SetupPoints::ethereum()));
  return setup;
}

TrustedSetup::TrustedSetup(const Context& context, SetupPoints valid) : points(std::move(valid)) {
  const auto power = [&](size_t exponent) {
    const Bytes bytes = Bytes(points.g2_monomial).subspan(exponent * kG2Bytes, kG2Bytes);
    return PointRef{decompress(context, Group::g2, bytes, arena_).front(), Group::g2};
  };
  one = PointState::from_valid(generator(context.curve, Group::g2));
  tau = PointState::from_valid(power(1));
  minus_tau_to_64 = negated(context.curve, power(kRowLength), arena_);
  for (auto& prepared : prepare(context, Group::g2, std::array{&one, &tau, &minus_tau_to_64}))
    arena_.keep(std::move(prepared));
}

const BaseTable& TrustedSetup::for_blobs(const Context& context) const {
  return for_blobs_.get(context, [&] {
    Arena arena;
    const std::vector<const Word*> lagrange = decompress(context, Group::g1, points.g1_lagrange, arena);
    std::vector<const Word*> reordered(lagrange.size());
    for (size_t i = 0; i < lagrange.size(); ++i)
      reordered[i] = lagrange[core::bit_reversed(i, lagrange.size())];
    return BaseTable(context, Group::g1, reordered, reordered.size());
  });
}

const BaseTable& TrustedSetup::for_remainders(const Context& context) const {
  return for_remainders_.get(context, [&] {
    Arena arena;
    const Bytes powers = Bytes(points.g1_monomial).first(kRowLength * kG1Bytes);
    return BaseTable(context, Group::g1, decompress(context, Group::g1, powers, arena), kRowLength);
  });
}

const BaseTable& TrustedSetup::for_cell_proofs(const Context& context) const {
  return for_cell_proofs_.get(context, [&] {
    Arena arena;
    const std::vector<Word> rows =
        cell_proof_points(context, decompress(context, Group::g1, points.g1_monomial, arena));
    std::vector<const Word*> all;
    for (size_t at = 0; at < rows.size(); at += context.curve.point_words(Group::g1))
      all.push_back(&rows[at]);
    return BaseTable(context, Group::g1, all, kRowLength);
  });
}

}  // namespace pairlane::detail
