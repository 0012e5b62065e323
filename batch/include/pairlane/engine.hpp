// Pairings: in batches through an Engine, or one call at a time.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "pairlane/groups.hpp"
#include "pairlane/job.hpp"
#include "pairlane/result.hpp"
#include "pairlane/types.hpp"

namespace pairlane {

struct Options {
  /// The most threads that compute at once, over all of the engine's callers, up to 1024. 1 starts no thread;
  /// 0 means one for each CPU that the process may use, within its cgroup's quota and OMP_NUM_THREADS.
  unsigned threads = 0;
  /// One of backends(), or "auto" for the fastest for the CPU and the number of jobs.
  std::string backend = "auto";
  /// Memory for keeping, from call to call, the lines of encoded G2 points that recur, and the
  /// verifiers' validated keys. 0 keeps none.
  std::size_t cache_bytes = 0;
  /// Told when "auto" passes over a backend that failed its self-test. If empty, standard error is.
  std::function<void(std::string_view)> warn = {};
};

/// Computes batches across SIMD lanes and cores. Make one and share it: any number of threads may call it.
///
/// Every call gives one result per job, in order. A bad job gets the error of its leftmost bad point and
/// changes no other result. A call throws std::invalid_argument if the curve lacks the encoding or the
/// backend, and std::runtime_error if a backend chosen by name fails its self-test.
///
/// An engine is for public data: it compares points and messages to share work, so its timing shows which are
/// equal.
class Engine {
 public:
  /// Throws std::invalid_argument for too many threads, or a backend that is unknown or cannot run here.
  explicit Engine(Options options = {});
  Engine(Engine&& other) noexcept;
  Engine& operator=(Engine&& other) noexcept;
  ~Engine();

  /// e(P, Q) for each pair.
  [[nodiscard]] std::vector<Result<Gt>> pair(Curve curve, std::span<const Pair> pairs,
                                             Encoding encoding = Encoding::standard) const;
  /// For each job, the product of its pairings.
  [[nodiscard]] std::vector<Result<Gt>> product(Curve curve, std::span<const Job> jobs,
                                                Encoding encoding = Encoding::standard) const;
  /// For each job, whether the product of its pairings is 1.
  [[nodiscard]] std::vector<Result<bool>> check(Curve curve, std::span<const Job> jobs,
                                                Encoding encoding = Encoding::standard) const;
  /// The same verdicts and errors from one weighted product, which is faster if most jobs are true, and most
  /// of all if they share points. On curves other than bn254 and bls12-381 it is check().
  [[nodiscard]] std::vector<Result<bool>> check_randomized(Curve curve, std::span<const Job> jobs,
                                                           Encoding encoding = Encoding::standard,
                                                           Weights weights = Weights::bits64) const;

  /// Validates points once, to be kept and used in later calls.
  [[nodiscard]] std::vector<Result<G1>> decode_g1(Curve curve, std::span<const Bytes> points,
                                                  Encoding encoding = Encoding::standard) const;
  [[nodiscard]] std::vector<Result<G2>> decode_g2(Curve curve, std::span<const Bytes> points,
                                                  Encoding encoding = Encoding::standard) const;
  /// The points must be of one curve.
  [[nodiscard]] std::vector<PreparedG1> prepare(std::span<const G1> points) const;
  [[nodiscard]] std::vector<PreparedG2> prepare(std::span<const G2> points) const;

  /// The thread budget, with 0 resolved.
  [[nodiscard]] unsigned threads() const;

 private:
  friend struct detail::Access;
  struct State;
  std::unique_ptr<State> state_;
};

// Single calls. They run on the calling thread, on the backends that "auto" picks. They compare and cache
// nothing. Except on the eta curves, they are written not to branch on, or index by, a valid point.

[[nodiscard]] Gt pair(const G1& p, const G2& q);
Result<Gt> product(Curve curve, Job job, Encoding encoding = Encoding::standard);
Result<bool> check(Curve curve, Job job, Encoding encoding = Encoding::standard);

}  // namespace pairlane
