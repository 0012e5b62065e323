// The planner, which takes jobs from bytes to values of GT. In a pair, Q is the point that walks through the
// Miller loop, and P is the point at which its lines are evaluated. Q is in G2, except on the Tate curve.
#pragma once

#include <optional>
#include <vector>

#include "batch/pairing/equations.hpp"
#include "batch/pairing/loops.hpp"
#include "batch/points/recurring.hpp"

namespace pairlane::detail {

// Add the jobs, then ask once for values or verdicts. The jobs' bytes and points must outlive this object.
class Products {
 public:
  Products(const Context& context, Encoding encoding);

  void add(const Job& job);
  [[nodiscard]] std::vector<Result<Gt>> values();
  // Whether each value is 1.
  [[nodiscard]] std::vector<Result<bool>> verdicts();
  // Whether each value is 1, as judged by `decide`, which is given one equation for each job.
  [[nodiscard]] std::vector<Result<bool>> verdicts(
      Weights weights, const std::function<std::vector<Verdict>(const Equations&, Arena&)>& decide);

 private:
  struct JobState {
    size_t first_pair, pairs;
    std::unique_ptr<Error> error = nullptr;
    bool runs_loops = false;  // no error was found before the Miller loops
  };

  struct PairState {
    size_t p, q;  // equal Q points are one point, the first of them; in a fold, so are equal P points
    Validity walk = Validity::valid;     // the verdict of the Miller loop, if this pair walked
    Validity ignored = Validity::valid;  // takes the verdict for a known valid Q, which may be secret
  };

  struct BadPoint {
    size_t pair;  // in its job
    Group group;
    PointState point;
  };

  void add_packed(Bytes calldata);
  void add_pairs(std::span<const Pair> pairs);
  void add_pair(const PointState& g1, const PointState& g2);
  bool admit(size_t pairs);
  void set_error(Error error);

  std::vector<Usage> deduplicate_q();
  void deduplicate_p();
  void consult_cache(std::span<Usage> usages);
  void test_points(Weights weights);
  void validate_points(Weights weights);
  void set_aside_invalid_jobs();
  MillerLoops merge_pairs();
  std::vector<GtValue> compute_values();
  [[nodiscard]] Error explain(const JobState& job) const;
  // For each job its error, or what `answer_of` makes of its value.
  template <class Answer>
  std::vector<Result<Answer>> answer_exactly(const std::function<Answer(GtValue)>& answer_of);

  [[nodiscard]] std::span<const PairState> pairs_of(const JobState& job) const {
    return std::span(pairs_).subspan(job.first_pair, job.pairs);
  }
  [[nodiscard]] std::optional<BadPoint> leftmost_bad_point(const JobState& job) const;

  const Context& context_;
  const Encoding encoding_;
  Arena arena_;
  std::vector<JobState> jobs_;
  // These three have one element for every pair of every job.
  std::vector<PairState> pairs_;
  std::vector<PointState> p_, q_;
};

}  // namespace pairlane::detail
