#include "batch/points/subgroup.hpp"
#include "batch/points/sums.hpp"
#include "batch/polynomials/point_fft.hpp"
#include "batch/polynomials/rows.hpp"
#include "batch/protocols/fields.hpp"
#include "batch/protocols/kzg/openings.hpp"
#include "batch/protocols/kzg/setup.hpp"
#include "batch/runtime/random.hpp"
#include "batch/support/json.hpp"
#include "batch/support/text.hpp"

namespace pairlane::detail {
namespace {

constexpr Weights kWeights = Weights::bits128;

std::string name_of(const std::string& list, size_t index) {
  return "the setup's " + list + '[' + std::to_string(index) + ']';
}

// Its functions throw ParseError.
class Validation {
 public:
  explicit Validation(const Context& context) : context_(context) {}

  void run(SetupPoints& setup) {
    lagrange_ = read(Group::g1, setup.g1_lagrange, kSetupG1Points, "g1_lagrange");
    g2_powers_ = read(Group::g2, setup.g2_monomial, kSetupG2Points, "g2_monomial");
    if (is_generator(lagrange_[0]))
      fail_parse(
          "the setup's g1_lagrange starts with the generator, so it is in monomial form, and not in "
          "Lagrange's");
    if (const auto weakness = weakness_of_tau(context_.curve, g2_powers_[1].point)) fail_parse(*weakness);
    if (const auto weakness = weakness_of_tau(context_.curve, g2_powers_[kRowLength].point, "tau^64"))
      fail_parse(*weakness);
    const bool lacks_powers = setup.g1_monomial.empty();
    if (lacks_powers) setup.g1_monomial = powers_from_lagrange();
    powers_ = read(Group::g1, setup.g1_monomial, kSetupG1Points, "g1_monomial");

    if (!is_generator(g2_powers_[0])) fail_parse(name_of("g2_monomial", 0) + " is not the generator");
    if (!lacks_powers && !is_generator(powers_[0]))
      fail_parse(name_of("g1_monomial", 0) + " is not the generator");
    // Derived powers that are wrong show a fault of the points that they came from.
    if (!lacks_powers && !has_powers_of_tau())
      fail_parse("the setup's g1_monomial is not the powers of the tau in g2_monomial[1]");
    if (lacks_powers ? !is_generator(powers_[0]) || !has_powers_of_tau() : !commits_alike())
      fail_parse(
          "the setup's g1_lagrange is not the Lagrange basis at the tau in g2_monomial[1], in its natural "
          "order");
    require_same_powers_in_g2();
  }

 private:
  std::vector<PointState> read(Group group, Bytes bytes, size_t count, const std::string& list) {
    const size_t size = group == Group::g1 ? kG1Bytes : kG2Bytes;
    if (bytes.size() != count * size) {
      fail_parse("the setup's " + list + " has " + counted(bytes.size(), "byte") + ", not the " +
                     std::to_string(count * size) + " of " + counted(count, "point"),
                 ErrorCode::bad_length);
    }
    std::vector<PointState> points = states_of(bytes, size);
    validate(context_, group, Encoding::standard, points, arena_, bits_of(kWeights));
    for (size_t k = 0; k < count; ++k) {
      if (!points[k].is_in_subgroup())
        throw ParseError{diagnose(context_, group, Encoding::standard, points[k], name_of(list, k))};
    }
    return points;
  }

  [[nodiscard]] bool are_equal(PointRef a, PointRef b) const {
    return std::ranges::equal(words_of(context_.curve, a), words_of(context_.curve, b));
  }
  [[nodiscard]] bool is_generator(const PointState& point) const {
    return are_equal(point.point, generator(context_.curve, point.point.group));
  }

  // X^j is the sum of the Lagrange polynomials, each times its root to the power j.
  ByteVector powers_from_lagrange() {
    std::vector<Word> words;
    for (const PointState& point : lagrange_)
      std::ranges::copy(words_of(context_.curve, point.point), std::back_inserter(words));
    PointFft fft(context_);
    std::vector<Summand> points = fft.pack(words);
    fft.transform(points, points.size());
    std::vector<Summand> in_order(points.size());
    for (size_t j = 0; j < points.size(); ++j) in_order[j] = points[core::bit_reversed(j, points.size())];
    return compress(context_.curve, fft.unpack(in_order));
  }

  static std::vector<Scalar256> draw_scalars(size_t count) {
    std::vector<std::uint8_t> bytes(count * 16);
    fill_random(bytes);
    std::vector<Scalar256> scalars(count);
    for (size_t k = 0; k < count; ++k)
      scalars[k] = Scalar256::from_big_endian(Bytes(bytes).subspan(16 * k, 16));
    return scalars;
  }

  // One random sum of the powers, times tau, is the same sum of the next ones.
  bool has_powers_of_tau() {
    PointState minus_tau = negated(context_.curve, g2_powers_[1].point, arena_);
    std::vector<Term> terms;
    for (size_t j = 0; const Scalar256& weight : draw_scalars(powers_.size() - 1)) {
      terms.push_back({&powers_[j], &minus_tau, weight});
      terms.push_back({&powers_[++j], g2_powers_.data(), weight});
    }
    Equations equation;
    equation.add(terms);
    return decide(context_, equation, Weights::none, arena_).front() == Verdict::holds;
  }

  // A random polynomial has one commitment in both bases.
  bool commits_alike() {
    std::vector<Scalar256> scalars = draw_scalars(kSetupG1Points);
    WeightedSums sums(context_, Group::g1, arena_);
    for (size_t i = 0; i < scalars.size(); ++i)
      sums.add(lagrange_[core::bit_reversed(i, scalars.size())].point, scalars[i]);
    const PointRef from_values = sums.close();
    values_to_remainders(context_, rows_on_cosets(scalars, scalars));
    remainders_to_coefficients(context_, scalars, scalars);
    for (size_t j = 0; j < scalars.size(); ++j) sums.add(powers_[j].point, scalars[j]);
    const PointRef from_coefficients = sums.close();
    sums.compute_var();
    return are_equal(from_values, from_coefficients);
  }

  void require_same_powers_in_g2() {
    PointState minus_g1 = negated(context_.curve, powers_[0].point, arena_);
    Equations equations;
    for (size_t j = 0; j < g2_powers_.size(); ++j)
      equations.add(std::array{Term{&powers_[j], g2_powers_.data()}, Term{&minus_g1, &g2_powers_[j]}});
    const std::vector<Verdict> verdicts = decide(context_, equations, kWeights, arena_);
    for (size_t j = 0; j < verdicts.size(); ++j) {
      if (verdicts[j] != Verdict::holds)
        fail_parse(name_of("g2_monomial", j) + " is not that power of the tau in g2_monomial[1]");
    }
  }

  const Context& context_;
  Arena arena_;
  std::vector<PointState> lagrange_, powers_, g2_powers_;
};

}  // namespace

Result<std::shared_ptr<const TrustedSetup>> TrustedSetup::validate(const Context& context,
                                                                   SetupPoints points) try {
  Validation(context).run(points);
  return std::make_shared<const TrustedSetup>(context, std::move(points));
} catch (const ParseError& failure) {
  return failure.error;
}

}  // namespace pairlane::detail
