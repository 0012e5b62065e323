// A B C and the public inputs, from the simulator of Groth (2016), section 3.2. In logarithms, it draws a and
// b, and solves ab = alpha beta + gamma (ic_0 + sum of x_k ic_k) + delta c for c.
#include "batch/samples/makers.hpp"
#include "batch/support/hex.hpp"
#include "batch/support/text.hpp"

namespace pairlane::detail {
namespace {

// snarkjs's JSON, with numbers in hex. No point is infinity, so none has a flag in its bytes.

std::string number_json(Bytes number) {
  std::string text = "\"0x";
  append_hex(text, number);
  return text + '"';
}

std::string g1_json(Bytes point) {
  const size_t half = point.size() / 2;
  return '[' + number_json(point.first(half)) + ',' + number_json(point.last(half)) + R"(,"1"])";
}

// The bytes have the imaginary part first, and snarkjs has it last.
std::string g2_json(Bytes point) {
  const auto part = [&](size_t k) { return number_json(part_of(point, k, 4)); };
  return "[[" + part(1) + ',' + part(0) + "],[" + part(3) + ',' + part(2) + R"(],["1","0"]])";
}

class Proofs : public Sampler {
 public:
  Proofs(const Engine& engine, const Recipe& recipe) : engine_(engine), recipe_(recipe) {
    const Context context = Access::context(engine_, spec_of(recipe_.curve));
    PointTokens g1(context, Group::g1, Form::uncompressed);
    PointTokens g2(context, Group::g2, Form::uncompressed);
    g1.set(key_.alpha, alpha_);
    g2.set(key_.beta, beta_);
    g2.set(key_.gamma, gamma_);
    g2.set(key_.delta, delta_);
    key_.ic.resize(recipe.size + 1);
    for (ByteVector& point : key_.ic) g1.set(point, ic_.emplace_back(trapdoor_.logarithm()));
    g1.compute();
    g2.compute();
  }

  [[nodiscard]] std::vector<Sample> make(std::uint64_t first, size_t count) const override {
    const Context context = Access::context(engine_, spec_of(recipe_.curve));
    std::vector<Sample> samples(count, Sample(3));
    PointTokens g1(context, Group::g1, Form::uncompressed);
    PointTokens g2(context, Group::g2, Form::uncompressed);
    const Scalar over_delta = delta_.inverse();
    for (Sample& sample : samples) {
      Draws draws(recipe_, first++);
      Scalar sum = ic_.front();
      for (const Scalar& logarithm : std::span(ic_).subspan(1)) {
        const Scalar input = draws.scalar();
        sample.push_back(to_token(input));
        sum = sum + input * logarithm;
      }
      const Scalar a = draws.logarithm();
      const Scalar b = draws.logarithm();
      g1.set(sample[0], a);
      g2.set(sample[1], b);
      g1.set(sample[2], (a * b - alpha_ * beta_ - gamma_ * sum) * over_delta);
    }
    g1.compute();
    g2.compute();
    return samples;
  }

  void shift(Sample& sample, int offset) const override {
    shift_point(recipe_.curve, Group::g1, Form::uncompressed, sample[2], offset);
  }

  [[nodiscard]] Parameters parameters(Weights weights) const override { return parameters_of(key_, weights); }

  void add_job(const Sample& sample, Records& jobs) const override {
    const groth16::Proof proof{sample[0], sample[1], sample[2], {sample.begin() + 3, sample.end()}};
    detail::add_job({&kGroth16, recipe_.curve, Encoding::standard, Weights::none}, proof, jobs);
  }

  void append_line(const Sample& sample, std::string& text) const override {
    text += R"({"proof":{"pi_a":)" + g1_json(sample[0]) + R"(,"pi_b":)" + g2_json(sample[1]) + R"(,"pi_c":)" +
            g1_json(sample[2]) + R"(},"publicSignals":[)" +
            join(std::span(sample).subspan(3), number_json, ",") + "]}\n";
  }

  [[nodiscard]] std::string key_file() const override {
    return R"({"protocol":"groth16","curve":")" +
           std::string(recipe_.curve == Curve::bn254 ? "bn128" : "bls12381") + R"(","nPublic":)" +
           std::to_string(recipe_.size) + R"(,"vk_alpha_1":)" + g1_json(key_.alpha) + R"(,"vk_beta_2":)" +
           g2_json(key_.beta) + R"(,"vk_gamma_2":)" + g2_json(key_.gamma) + R"(,"vk_delta_2":)" +
           g2_json(key_.delta) + R"(,"IC":[)" + join(key_.ic, g1_json, ",") + "]}\n";
  }

 private:
  const Engine& engine_;
  Recipe recipe_;
  Draws trapdoor_{recipe_, ~std::uint64_t{0}};  // no job has that number
  Scalar alpha_ = trapdoor_.logarithm();
  Scalar beta_ = trapdoor_.logarithm();
  Scalar gamma_ = trapdoor_.logarithm();
  Scalar delta_ = trapdoor_.logarithm();
  std::vector<Scalar> ic_;
  groth16::EncodedKey key_{recipe_.curve, Encoding::standard, {}, {}, {}, {}, {}};
};

}  // namespace

std::unique_ptr<Sampler> sample_groth16(const Engine& engine, const Recipe& recipe) {
  return std::make_unique<Proofs>(engine, recipe);
}

}  // namespace pairlane::detail
