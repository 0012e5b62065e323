#include "batch/embed.hpp"

#include "batch/api/calls.hpp"
#include "batch/runtime/cache.hpp"
#include "batch/runtime/executor.hpp"

namespace pairlane::detail {

SliceEngine::SliceEngine(size_t cache_bytes, Warn warn)
    : cache_(cache_bytes > 0 ? std::make_unique<Cache>(cache_bytes) : nullptr), warn_(std::move(warn)) {}

SliceEngine::~SliceEngine() = default;

// A pair is a third of an ate pairing. An eta or Tate pairing is nearly all subgroup tests and loop.
CostModel SliceEngine::pace(const BatchKey& recipe) const {
  const CurveSpec& curve = spec_of(recipe.curve);
  const Route route = choose_route(curve, recipe.backend, warn_);
  const size_t pairing = size_t{1000} * route.wide_microseconds / route.wide->lanes;
  const size_t pair = curve.symmetric || curve.walker == Group::g1 ? pairing * 9 / 10 : pairing / 3;
  // A fold leaves an item little to do alone. Without one, a verifier's item has several pairs of its own.
  const size_t job =
      recipe.weights != Weights::none ? pair : (recipe.verifies ? pairing + pair : pairing - pair);
  return {.lanes = route.wide->lanes, .pair_nanoseconds = pair, .job_nanoseconds = job};
}

void SliceEngine::run(const BatchKey& recipe, Monitor& monitor,
                      const std::function<void(const Context&)>& work) const {
  const CurveSpec& curve = spec_of(recipe.curve);
  work({curve, choose_route(curve, recipe.backend, warn_), Comparing::allowed, nullptr, cache_.get(),
        &monitor});
}

std::vector<Result<Gt>> products_of(const Context& context, const BatchKey& recipe,
                                    std::span<const Job> jobs) {
  return answer<Gt>(context, jobs, recipe.encoding);
}

std::vector<Result<bool>> verdicts_of(const Context& context, const BatchKey& recipe,
                                      std::span<const Job> jobs) {
  return answer<bool>(context, jobs, recipe.encoding, recipe.weights);
}

}  // namespace pairlane::detail
