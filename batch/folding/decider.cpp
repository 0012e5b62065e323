#include "batch/folding/decider.hpp"

#include "batch/runtime/random.hpp"

namespace pairlane::detail {

bool Decider::sample_is_mostly_false(std::span<const size_t> equations) {
  const size_t size = std::max<size_t>(context_.route.wide->lanes, 4);
  if (equations.size() < 16 * size) return false;
  std::vector<size_t> sample;
  for (const size_t drawn : draw_below(0xffff, size))
    sample.push_back(equations[drawn * equations.size() >> 16]);
  check_exactly(sample);
  return 2 * std::ranges::count(sample, Verdict::holds, [this](size_t k) { return verdicts_[k]; }) <
         std::ssize(sample);
}

std::vector<size_t> Decider::search(std::span<const size_t> members, Search::Values values,
                                    bool was_sampled) {
  Search search(context_, members.size(), std::move(values), arena_);
  if (search.has_failed() && (was_sampled || !sample_is_mostly_false(members))) search.narrow();
  for (const size_t place : search.passed()) record(members[place], Verdict::holds);
  std::vector<size_t> suspects = search.suspects();
  for (size_t& suspect : suspects) suspect = members[suspect];
  return suspects;
}

void Decider::count_fold(size_t suspects) const {
  context_.count(suspects == 0 ? &Counts::folds_passed : &Counts::folds_failed);
  context_.count(&Counts::fallbacks, suspects);
}

std::vector<Verdict> Decider::finish(std::span<const size_t> rest) {
  check_exactly(rest);
  return std::move(verdicts_);
}

void Decider::record(size_t equation, Verdict verdict) {
  if (has_valid_points(equation)) verdicts_[equation] = verdict;
}

void Decider::check_exactly(std::span<const size_t> equations) {
  if (equations.empty()) return;
  const std::vector<GtValue> values = final_exponentiate(context_, exact_values(equations));
  for (size_t k = 0; k < equations.size(); ++k)
    record(equations[k], is_one(context_.curve, values[k]) ? Verdict::holds : Verdict::fails);
}

}  // namespace pairlane::detail
