// POINT SCALAR [POINT SCALAR ...]
#include "batch/samples/makers.hpp"

namespace pairlane::detail {
namespace {

class Sums : public Sampler {
 public:
  Sums(const Engine& engine, const Recipe& recipe) : engine_(engine), recipe_(recipe) {}

  [[nodiscard]] std::vector<Sample> make(std::uint64_t first, size_t count) const override {
    const Context context = Access::context(engine_, spec_of(recipe_.curve));
    std::vector<Sample> samples(count, Sample(2 * recipe_.size));
    PointTokens points(context, recipe_.group, Form::uncompressed);
    for (Sample& sample : samples) {
      Draws draws(recipe_, first++);
      for (size_t k = 0; k < recipe_.size; ++k) {
        points.set(sample[2 * k], draws.logarithm());
        sample[2 * k + 1] = to_token(draws.scalar());
      }
    }
    points.compute();
    return samples;
  }

  void shift(Sample& sample, int offset) const override {
    shift_point(recipe_.curve, recipe_.group, Form::uncompressed, sample.front(), offset);
  }

  [[nodiscard]] Parameters parameters(Weights /*weights*/) const override {
    return parameters_of(recipe_.curve, recipe_.group, Encoding::standard);
  }

  // Calldata makes the same record in either group.
  void add_job(const Sample& sample, Records& jobs) const override {
    detail::add_job(parameters(Weights::none), G1Msm::packed(jobs.keep(joined(sample))), jobs);
  }

 private:
  const Engine& engine_;
  Recipe recipe_;
};

}  // namespace

std::unique_ptr<Sampler> sample_msm(const Engine& engine, const Recipe& recipe) {
  return std::make_unique<Sums>(engine, recipe);
}

}  // namespace pairlane::detail
