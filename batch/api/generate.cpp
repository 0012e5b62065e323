#include "batch/api/generate.hpp"

#include "batch/runtime/context.hpp"
#include "batch/support/bytes.hpp"
#include "core/codec/codec.hpp"
#include "pairlane/info.hpp"

namespace pairlane::detail {
namespace {

// Logarithms are plain integers: the largest is a sum of 2^17 products of two words.
using Logarithm = core::Uint<3>;

// With b the last pair's G2 logarithm, the others are (b a_k, b_k) and the last is (-sum of a_k b_k, b).
void draw_job(Word stream, Word job, size_t pairs, std::vector<Logarithm>& g1, std::vector<Logarithm>& g2) {
  const auto draw = [&](size_t pair, Word side) {
    return mix(stream + (2 * (job * pairs + pair) + side) * kGoldenGamma);
  };
  const Word last = draw(pairs - 1, 1);
  Logarithm sum{pairs == 1 ? draw(0, 0) : 0};
  for (size_t k = 0; k + 1 < pairs; ++k) {
    const Logarithm a{draw(k, 0)};
    g1.push_back(a * last);
    g2.push_back({draw(k, 1)});
    sum = sum + a * draw(k, 1);
  }
  g1.push_back(sum);
  g2.push_back({last});
}

// Writes each multiple of the generator into its pair, `offset` bytes in.
void write_points(const Context& context, Group group, std::span<const Logarithm> logarithms, size_t pairs,
                  size_t offset, std::vector<ByteVector>& jobs) {
  const CurveSpec& curve = context.curve;
  const core::PointCodec codec(curve, group, Encoding::standard);
  const size_t scalar_bytes = group == Group::g1 && pairs > 1 ? 19 : 8;
  const size_t words = curve.point_words(group);
  context.spread(logarithms.size(), Effort::heavy, [&](const Slice& slice) {
    ByteVector scalars(slice.count * scalar_bytes);
    std::vector<Word> points(slice.count * words);
    std::vector<core::ScalarMultiplication> multiples;
    for (size_t n = 0; n < slice.count; ++n) {
      for (size_t i = 0; i < scalar_bytes; ++i) {
        scalars[(n + 1) * scalar_bytes - 1 - i] =
            static_cast<std::uint8_t>(logarithms[slice.first + n].bits(8 * i, 8));
      }
      multiples.push_back({curve.generator(group).data(), &scalars[n * scalar_bytes], &points[n * words]});
    }
    slice.ops->of(group).multiply(multiples, scalar_bytes);
    for (size_t n = 0; n < slice.count; ++n) {
      ByteVector& job = jobs[(slice.first + n) / pairs];
      const size_t pair = (slice.first + n) % pairs;
      if (group == Group::g1 && pair + 1 == pairs) curve.negate_point(group, multiples[n].out);
      codec.encode(multiples[n].out, Form::uncompressed, &job[job.size() / pairs * pair + offset]);
    }
  });
}

}  // namespace

std::vector<ByteVector> generate_jobs(const Engine& engine, Curve curve, std::uint64_t seed,
                                      std::uint64_t first, size_t count, size_t pairs) {
  if (pairs > kMaxPairsPerJob)
    throw std::invalid_argument("a job has at most " + std::to_string(kMaxPairsPerJob) + " pairs");
  const Context context = Access::context(engine, spec_of(curve));
  std::vector<Logarithm> g1;
  std::vector<Logarithm> g2;
  for (size_t job = 0; job < count && pairs > 0; ++job)
    draw_job(mix(seed ^ 0x706169726c616e65), first + job, pairs, g1, g2);

  std::vector<ByteVector> jobs(count, ByteVector(pairs * (info(curve).g1_bytes + info(curve).g2_bytes)));
  write_points(context, Group::g1, g1, pairs, 0, jobs);
  write_points(context, Group::g2, g2, pairs, info(curve).g1_bytes, jobs);
  return jobs;
}

}  // namespace pairlane::detail
