// EIP-4844. A blob is the values of a polynomial, and its proof opens that at a hash of the blob and its
// commitment.
#include "batch/protocols/kzg/blobs.hpp"

#include "batch/points/subgroup.hpp"
#include "batch/protocols/kzg/openings.hpp"
#include "batch/support/hashing.hpp"

namespace pairlane::detail {
namespace {

using ScalarBytes = std::array<std::uint8_t, kScalarBytes>;

MaybeError read_blob(const Context& context, Record job, Scalars values) {
  return read_elements(context.curve, job[0].bytes, values, "the blob");
}

// The specification's compute_challenge.
Scalar256 challenge_of(const Context& context, Bytes blob, Bytes commitment) {
  static constexpr auto kLength = core::Uint<2>{kBlobLength}.big_endian();
  Digest digest{};
  context.take_turn([&] {
    digest = sha256(std::array{as_bytes("FSBLOBVERIFY_V1_"), Bytes(kLength), blob, commitment});
  });
  return reduce_scalar(*context.curve.scalars, digest);
}

// Turns a blob's values into those that are to be committed to. It may give bytes to follow the commitment.
using Derive = std::function<Result<ByteVector>(const Context&, Record job, Scalars values)>;

std::vector<Answer> commit_to_each(const Context& context, const TrustedSetup& setup, Jobs all,
                                   const Derive& derive) {
  const BaseTable& table = setup.for_blobs(context);
  return answer_in_groups(context, all, [&](const Context& own, Jobs jobs, std::span<Answer> answers) {
    const size_t words = own.curve.point_words(Group::g1);
    std::vector<Scalar256> values(jobs.size() * kBlobLength);
    std::vector<Word> points(jobs.size() * words);
    std::vector<BaseTable::Sum> sums;
    for (size_t k = 0; k < jobs.size(); ++k) {
      const Scalars blob = part_of(Scalars(values), k, jobs.size());
      const MaybeError error = read_blob(own, jobs[k], blob);
      const Result<ByteVector> tail = error ? *error : derive(own, jobs[k], blob);
      answers[k] = tail.ok() ? Answer(tail.value()) : tail.error();
      if (tail.ok()) sums.push_back({blob, &points[k * words]});
    }
    table.sum_multiples_var(own, sums);
    for (size_t k = 0; k < jobs.size(); ++k) {
      auto* const answer = std::get_if<ByteVector>(&answers[k]);
      if (answer == nullptr) continue;
      const ByteVector point = compress(own.curve, part_of(std::span(points), k, jobs.size()));
      answer->insert(answer->begin(), point.begin(), point.end());
    }
  });
}

// Leaves the quotient, and returns y.
Scalar256 open_at(const Context& context, Scalars values, const Scalar256& z) {
  const Scalar256 y = evaluate(context, values, z);
  divide_by_linear(context, values, z, y);
  return y;
}

}  // namespace

std::vector<Answer> verify_blobs(const Context& context, const TrustedSetup& setup, Jobs jobs,
                                 Weights weights) {
  // The opening of a bad blob has no z, and so is invalid.
  std::vector<kzg::Opening> openings(jobs.size());
  std::vector<std::array<ScalarBytes, 2>> scalars(jobs.size());
  std::vector<MaybeError> errors(jobs.size());
  context.run_apart(jobs.size(), [&](const Context& own, size_t k) {
    const auto values = std::make_unique_for_overwrite<std::array<Scalar256, kBlobLength>>();
    errors[k] = read_blob(own, jobs[k], *values);
    if (errors[k]) return;
    const Scalar256 z = challenge_of(own, jobs[k][0].bytes, jobs[k][1].bytes);
    scalars[k] = {z.big_endian(), evaluate(own, *values, z).big_endian()};
    openings[k] = {jobs[k][1].bytes, scalars[k][0], scalars[k][1], jobs[k][2].bytes};
  });
  std::vector<Answer> answers = to_answers(verify_openings(context, openings, setup.tau, weights));
  for (size_t k = 0; k < jobs.size(); ++k) {
    if (errors[k]) answers[k] = *errors[k];
  }
  return answers;
}

std::vector<Answer> commit_to_blobs(const Context& context, const TrustedSetup& setup, Jobs jobs) {
  return commit_to_each(context, setup, jobs, [](const Context&, Record, Scalars) { return ByteVector(); });
}

std::vector<Answer> prove_blobs(const Context& context, const TrustedSetup& setup, Jobs jobs) {
  return commit_to_each(context, setup, jobs,
                        [](const Context& own, Record job, Scalars values) -> Result<ByteVector> {
                          Arena arena;
                          PointState commitment = PointState::from_bytes(job[1].bytes);
                          require_compressed(own.curve, Group::g1, {&commitment, 1});
                          validate(own, Group::g1, Encoding::standard, {&commitment, 1}, arena);
                          if (!commitment.is_in_subgroup())
                            return diagnose_compressed(own, Group::g1, commitment, "the commitment");
                          open_at(own, values, challenge_of(own, job[0].bytes, job[1].bytes));
                          return ByteVector();
                        });
}

std::vector<Answer> open_blobs(const Context& context, const TrustedSetup& setup, Jobs jobs) {
  return commit_to_each(context, setup, jobs,
                        [](const Context& own, Record job, Scalars values) -> Result<ByteVector> {
                          const std::optional<Scalar256> z = read_scalar(*own.curve.scalars, job[1].bytes);
                          if (!z) return diagnose_scalar(job[1].bytes, "z");
                          return copy_of(open_at(own, values, *z).big_endian());
                        });
}

}  // namespace pairlane::detail
