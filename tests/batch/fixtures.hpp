// What the tests of the batch API share.
#pragma once

#include <gmock/gmock.h>

#include <algorithm>
#include <string>
#include <vector>

#include "batch/runtime/context.hpp"
#include "pairlane/pairlane.hpp"
#include "tests/support/vectors.hpp"

namespace pairlane::test {

// A result as the vector files write it.
inline std::string text(const Gt& value) { return to_hex(value.encode()); }
inline std::string text(bool value) { return value ? "true" : "false"; }
template <Group kGroup>
std::string text(const Point<kGroup>& point) {
  return to_hex(point.encode());
}
template <class T>
std::string text(const Result<T>& result) {
  return result.ok() ? text(result.value()) : "error:" + std::string(name(result.error().code));
}
template <class T>
std::vector<std::string> texts(const std::vector<T>& results) {
  std::vector<std::string> all(results.size());
  std::ranges::transform(results, all.begin(), [](const T& result) { return text(result); });
  return all;
}

// G1, G2, G1, G2, ... as pairs. The points must outlive them.
inline std::vector<Pair> as_pairs(const std::vector<ByteVector>& points) {
  std::vector<Pair> pairs;
  for (std::size_t k = 0; k + 1 < points.size(); k += 2) pairs.push_back({points[k], points[k + 1]});
  return pairs;
}

template <class List>
std::vector<Job> as_jobs(const std::vector<List>& lists) {
  return {lists.begin(), lists.end()};
}

inline std::vector<Job> packed(const std::vector<ByteVector>& calldata) {
  std::vector<Job> jobs(calldata.size());
  std::ranges::transform(calldata, jobs.begin(), [](Bytes job) { return Job::packed(job); });
  return jobs;
}

// The point of that group in the first pair of the known check whose label starts so.
ByteVector known_point(Curve curve, Group group, std::string_view label);

struct Setting {
  Curve curve;
  std::string backend;
};

std::ostream& operator<<(std::ostream& out, const Setting& setting);

// "auto" on each curve.
std::vector<Setting> every_curve();
// "auto" and every backend, on one curve or on all. A CPU gets models of the AVX-512 backends that it
// lacks, or of all if PAIRLANE_TEST_MODELS is set.
std::vector<Setting> every_backend(std::optional<Curve> only = {});

// Those of the two curves that have verifiers.
std::vector<Setting> every_verifying_backend();

// text(), with the message of an error, and texts() with "error" alone.
std::string full_text(const Result<bool>& result);
std::vector<std::string> brief_texts(const std::vector<Result<bool>>& results);

// An Engine on one thread, whose backend may be a model.
class TestEngine {
 public:
  explicit TestEngine(const Setting& setting);

  [[nodiscard]] std::vector<std::string> pair(std::span<const Pair> pairs,
                                              Encoding encoding = Encoding::standard) const;
  [[nodiscard]] std::vector<Result<Gt>> product(std::span<const Job> jobs,
                                                Encoding encoding = Encoding::standard) const;
  [[nodiscard]] std::vector<Result<bool>> check(std::span<const Job> jobs,
                                                Encoding encoding = Encoding::standard) const;
  [[nodiscard]] std::vector<std::string> decode(Group group, const std::vector<ByteVector>& points) const;
  [[nodiscard]] std::vector<PreparedG2> prepare(std::span<const G2> points) const;
  [[nodiscard]] detail::Context context() const;
  [[nodiscard]] std::size_t lanes() const { return context().route.wide->lanes; }

 private:
  core::CurveSpec spec_;
  Engine engine_;
};

class CurveTest : public testing::TestWithParam<Setting> {
 protected:
  // Distinct for distinct numbers.
  [[nodiscard]] G1 p(std::uint64_t n) const { return G1::generator(curve).multiply(3 * n + 2); }
  [[nodiscard]] G2 q(std::uint64_t n) const { return G2::generator(curve).multiply(5 * n + 3); }
  // e(p(m), q(n)) is this power of e(G1, G2).
  static std::uint64_t logarithm(std::uint64_t m, std::uint64_t n) { return (3 * m + 2) * (5 * n + 3); }
  [[nodiscard]] std::string generator_power(std::uint64_t exponent) const {
    return text(generator.power(exponent));
  }
  [[nodiscard]] std::vector<ByteVector> random_jobs(std::size_t count, std::size_t pairs,
                                                    std::uint64_t seed = 1) const;

  const Curve curve = GetParam().curve;
  const TestEngine engine{GetParam()};
  const Gt generator =
      Gt::decode(curve, from_hex(known_answers(info(curve).name, "pair").front().expected)).value();
};

#define PAIRLANE_TEST_ON(Suite, settings) \
  INSTANTIATE_TEST_SUITE_P(On, Suite, testing::ValuesIn(settings), testing::PrintToStringParamName())

}  // namespace pairlane::test
