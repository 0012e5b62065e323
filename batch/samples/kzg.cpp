// COMMITMENT Z Y PROOF, under Ethereum's setup, whose tau nobody knows. The polynomial a + bX needs only
// [tau]G1: its commitment is [a]G1 + [b][tau]G1, and its quotient by X - z is b at every z.
#include "batch/samples/makers.hpp"

namespace pairlane::detail {
namespace {

// The second of the monomial points of G1 in trusted_setup.txt.
constexpr auto kTauG1 =
    core::Uint<6>::from_hex(
        "ad3eb50121139aa34db1d545093ac9374ab7bca2c0f3bf28e27c8dcd8fc7cb42d25926fc0c97b336e9f0fb35e5a04c81")
        .big_endian<48>();

class Openings : public Sampler {
 public:
  Openings(const Engine& engine, const Recipe& recipe) : engine_(engine), recipe_(recipe) {}

  [[nodiscard]] std::vector<Sample> make(std::uint64_t first, size_t count) const override {
    const Context context = Access::context(engine_, spec_of(recipe_.curve));
    const G1 tau = G1::decode(recipe_.curve, kTauG1).value();
    std::vector<Sample> samples(count, Sample(4));
    PointTokens points(context, Group::g1, Form::compressed);
    for (Sample& sample : samples) {
      Draws draws(recipe_, first++);
      const Scalar a = draws.logarithm();
      const Scalar b = draws.logarithm();
      const Scalar z = draws.scalar();
      points.set(sample[0], {{context.curve.generator(Group::g1).data(), Access::value(a)},
                             {Access::words(tau).data(), Access::value(b)}});
      sample[1] = to_token(z);
      sample[2] = to_token(a + b * z);
      points.set(sample[3], b);
    }
    points.compute();
    return samples;
  }

  void shift(Sample& sample, int offset) const override {
    shift_point(recipe_.curve, Group::g1, Form::compressed, sample[0], offset);
  }

  [[nodiscard]] Parameters parameters(Weights weights) const override {
    return parameters_of(kzg::ethereum_setup(), weights);
  }

  void add_job(const Sample& sample, Records& jobs) const override {
    detail::add_job(parameters(Weights::none), kzg::Opening{sample[0], sample[1], sample[2], sample[3]},
                    jobs);
  }

 private:
  const Engine& engine_;
  Recipe recipe_;
};

}  // namespace

std::unique_ptr<Sampler> sample_kzg(const Engine& engine, const Recipe& recipe) {
  return std::make_unique<Openings>(engine, recipe);
}

}  // namespace pairlane::detail
