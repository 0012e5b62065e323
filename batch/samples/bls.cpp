// KEY MESSAGE [KEY MESSAGE ...] SIGNATURE, in the proof-of-possession suite. No key or message recurs.
#include "batch/protocols/bls/bls.hpp"

#include "batch/points/hash_to_curve.hpp"
#include "batch/samples/makers.hpp"

namespace pairlane::detail {
namespace {

class Signatures : public Sampler {
 public:
  Signatures(const Engine& engine, const Recipe& recipe)
      : engine_(engine),
        recipe_(recipe),
        keys_in_(recipe.curve == Curve::bn254 ? Group::g2 : recipe.group),
        signed_in_(other_group(keys_in_)) {}

  [[nodiscard]] std::vector<Sample> make(std::uint64_t first, size_t count) const override {
    const Context context = Access::context(engine_, spec_of(recipe_.curve));
    std::vector<Sample> samples(count, Sample(2 * recipe_.size + 1));
    PointTokens keys(context, keys_in_, form_on(recipe_.curve));
    std::vector<Scalar> secrets;
    std::vector<Bytes> messages;
    for (Sample& sample : samples) {
      Draws draws(recipe_, first++);
      for (size_t k = 0; k < recipe_.size; ++k) {
        keys.set(sample[2 * k], secrets.emplace_back(draws.logarithm()));
        messages.emplace_back(sample[2 * k + 1] = to_token(draws.scalar()));
      }
    }
    keys.compute();

    Arena arena;
    const std::vector<PointRef> hashes =
        hash_to_curve(context, signed_in_, messages, expander_of(suite_, signed_in_), arena);
    PointTokens signatures(context, signed_in_, form_on(recipe_.curve));
    for (size_t next = 0; Sample & sample : samples) {
      std::vector<Multiple> terms;
      for (; terms.size() < recipe_.size; ++next)
        terms.push_back({hashes[next].words, Access::value(secrets[next])});
      signatures.set(sample.back(), std::move(terms));
    }
    signatures.compute();
    return samples;
  }

  void shift(Sample& sample, int offset) const override {
    shift_point(recipe_.curve, signed_in_, form_on(recipe_.curve), sample.back(), offset);
  }

  [[nodiscard]] Parameters parameters(Weights weights) const override {
    return parameters_of(suite_, weights);
  }

  void add_job(const Sample& sample, Records& jobs) const override {
    bls::Item item({}, sample.back());
    for (size_t k = 0; k < recipe_.size; ++k) item.parts.push_back({{sample[2 * k]}, sample[2 * k + 1]});
    detail::add_job(parameters(Weights::none), item, jobs);
  }

 private:
  const Engine& engine_;
  Recipe recipe_;
  Group keys_in_, signed_in_;
  bls::Suite suite_{.curve = recipe_.curve};
};

}  // namespace

std::unique_ptr<Sampler> sample_bls(const Engine& engine, const Recipe& recipe) {
  return std::make_unique<Signatures>(engine, recipe);
}

}  // namespace pairlane::detail
