// The way from a fold to a verdict for each equation, whatever form the equations have.
#pragma once

#include "batch/folding/search.hpp"
#include "batch/pairing/loops.hpp"

namespace pairlane::detail {

// Every verdict starts as invalid, and only record() changes one.
class Decider {
 public:
  Decider(const Decider&) = delete;
  Decider& operator=(const Decider&) = delete;
  virtual ~Decider() = default;

 protected:
  Decider(const Context& context, size_t count, Arena& arena)
      : context_(context), arena_(arena), verdicts_(count, Verdict::invalid) {}

  [[nodiscard]] const Context& context() const { return context_; }
  [[nodiscard]] Arena& arena() const { return arena_; }

  // When most equations are false, neither a fold nor a search saves time. This checks a few exactly, or none
  // if that would not be cheap.
  bool sample_is_mostly_false(std::span<const size_t> equations);
  // Tests the fold of the members, and searches it if it fails. Returns those that are still in doubt.
  std::vector<size_t> search(std::span<const size_t> members, Search::Values values,
                             bool was_sampled = false);
  void count_fold(size_t suspects) const;
  // Checks the rest exactly.
  std::vector<Verdict> finish(std::span<const size_t> rest);

 private:
  // Asked after the equation's Miller loops.
  [[nodiscard]] virtual bool has_valid_points(size_t equation) const = 0;
  virtual std::vector<MillerValue> exact_values(std::span<const size_t> equations) = 0;

  void record(size_t equation, Verdict verdict);
  void check_exactly(std::span<const size_t> equations);

  const Context& context_;
  Arena& arena_;
  std::vector<Verdict> verdicts_;
};

}  // namespace pairlane::detail
