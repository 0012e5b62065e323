// What the samplers of this folder share.
#pragma once

#include "batch/api/generate.hpp"
#include "batch/points/multi_scalar.hpp"
#include "batch/protocols/table.hpp"
#include "batch/samples/sampler.hpp"

namespace pairlane::detail {

std::unique_ptr<Sampler> sample_pairs(const Engine& engine, const Recipe& recipe);
std::unique_ptr<Sampler> sample_bls(const Engine& engine, const Recipe& recipe);
std::unique_ptr<Sampler> sample_groth16(const Engine& engine, const Recipe& recipe);
std::unique_ptr<Sampler> sample_kzg(const Engine& engine, const Recipe& recipe);
std::unique_ptr<Sampler> sample_msm(const Engine& engine, const Recipe& recipe);
std::unique_ptr<Sampler> sample_blobs(const Engine& engine, const Recipe& recipe);
std::unique_ptr<Sampler> sample_cells(const Engine& engine, const Recipe& recipe);
std::unique_ptr<Sampler> sample_recoveries(const Engine& engine, const Recipe& recipe);

// The random numbers of one job, from SplitMix64.
class Draws {
 public:
  Draws(const Recipe& recipe, std::uint64_t job)
      : curve_(recipe.curve), state_(mix(mix(recipe.seed) + job)) {}

  // Of 64 bits, so that its multiples are quick to compute, and never zero.
  Scalar logarithm() { return {curve_, word() | 1}; }
  // Of 253 bits, which is below r on both curves.
  Scalar scalar() { return Access::scalar(curve_, {word(), word(), word(), word() >> 3}); }

  Word word() { return mix(state_ += kGoldenGamma); }

 private:
  Curve curve_;
  Word state_;
};

inline ByteVector to_token(const Scalar& scalar) { return copy_of(scalar.encode()); }

// The job as calldata.
inline ByteVector joined(const Sample& sample) {
  ByteVector bytes;
  for (const ByteVector& token : sample) bytes.insert(bytes.end(), token.begin(), token.end());
  return bytes;
}

// Tokens that are sums of multiples of points. Name them all, and then compute them side by side.
class PointTokens {
 public:
  PointTokens(const Context& context, Group group, Form form)
      : context_(context), group_(group), form_(form) {}

  // The points and the token must stay where they are until compute() has returned.
  void set(ByteVector& token, std::vector<Multiple> terms) { tokens_.emplace_back(&token, std::move(terms)); }
  void set(ByteVector& token, const Scalar& logarithm) {
    set(token, {{context_.curve.generator(group_).data(), Access::value(logarithm)}});
  }
  void compute() const;

 private:
  const Context& context_;
  Group group_;
  Form form_;
  std::vector<std::pair<ByteVector*, std::vector<Multiple>>> tokens_;
};

// Adds `offset` times the generator to a valid point.
void shift_point(Curve curve, Group group, Form form, ByteVector& point, int offset);

}  // namespace pairlane::detail
