// G1 G2 [G1 G2 ...], on any curve. The product of more than one pair is 1.
#include "batch/samples/makers.hpp"
#include "pairlane/info.hpp"

namespace pairlane::detail {
namespace {

class Pairs : public Sampler {
 public:
  Pairs(const Engine& engine, const Recipe& recipe) : engine_(engine), recipe_(recipe) {}

  [[nodiscard]] std::vector<Sample> make(std::uint64_t first, size_t count) const override {
    const CurveInfo& curve = info(recipe_.curve);
    std::vector<Sample> samples;
    for (const ByteVector& packed :
         generate_jobs(engine_, recipe_.curve, recipe_.seed, first, count, recipe_.size)) {
      Sample& sample = samples.emplace_back();
      for (Bytes rest = packed; !rest.empty(); rest = rest.subspan(sample.back().size()))
        sample.push_back(copy_of(rest.first(sample.size() % 2 == 0 ? curve.g1_bytes : curve.g2_bytes)));
    }
    return samples;
  }

  [[nodiscard]] bool verdict() const override { return recipe_.size > 1; }

  void shift(Sample& sample, int offset) const override {
    shift_point(recipe_.curve, Group::g1, Form::uncompressed, sample.front(), offset);
  }

  [[nodiscard]] Parameters parameters(Weights weights) const override {
    return {recipe_.protocol, recipe_.curve, Encoding::standard, weights};
  }

  void add_job(const Sample& sample, Records& jobs) const override {
    detail::add_job(parameters(Weights::none), Job::packed(jobs.keep(joined(sample))), jobs);
  }

 private:
  const Engine& engine_;
  Recipe recipe_;
};

}  // namespace

std::unique_ptr<Sampler> sample_pairs(const Engine& engine, const Recipe& recipe) {
  return std::make_unique<Pairs>(engine, recipe);
}

}  // namespace pairlane::detail
