#include "batch/runtime/context.hpp"

#include <algorithm>

#include "batch/runtime/cache.hpp"
#include "batch/runtime/executor.hpp"
#include "batch/runtime/options.hpp"

namespace pairlane::detail {
namespace {

// A heavy slice takes about 1 ms: much longer than a handover, but short enough for callers to take turns.
constexpr size_t kHeavyPassesPerSlice = 8;
constexpr size_t kLightItemsPerSlice = 256;
// A batch of its own costs a thread a final exponentiation and a batch test. The bound on the error of a fold
// counts on the second limit: see docs/verify.md.
constexpr size_t kLeastItemsApart = 256;
constexpr size_t kMostItemsTogether = 16384;

}  // namespace

Context Context::single(Curve curve) {
  const CurveSpec& spec = spec_of(curve);
  return {spec, choose_route(spec, kAutoBackend, {}), Comparing::forbidden};
}

size_t Context::threads() const { return executor_ != nullptr && parts_ == 1 ? executor_->budget() : 1; }

size_t Context::most_evicted() const { return cache->capacity() / 8 / parts_; }

void Context::run(std::span<const Slice> slices, const std::function<void(const Slice&)>& work) const {
  const auto start = [&](size_t k) {
    if (cancel_ != nullptr && __atomic_load_n(cancel_, __ATOMIC_RELAXED) != 0) throw Cancelled();
    work(slices[k]);
  };
  if (executor_ != nullptr) return executor_->run(slices.size(), start);
  for (size_t k = 0; k < slices.size(); ++k) {
    start(k);
    if (may_pause()) monitor_->pause();
  }
}

void Context::spread(size_t count, Effort effort, const std::function<void(const Slice&)>& work) const {
  const size_t lanes = route.wide->lanes;
  // The items past the last full vector go one by one if that is faster than a part-empty vector.
  const auto [one_by_one, wide_cost] = route.single(effort);
  const size_t loose = static_cast<double>(count % lanes) < wide_cost ? count % lanes : 0;
  const size_t packed = count - loose;
  // Several slices for each thread even out their ends. Roots are faster in pairs of vectors.
  size_t passes = threads() == 1 ? kHeavyPassesPerSlice : packed / lanes / (4 * threads());
  if (effort == Effort::heavy_and_serial && packed >= 2 * lanes * threads()) passes = passes / 2 * 2 + 2;
  passes = std::clamp<size_t>(passes, 1, kHeavyPassesPerSlice);
  const size_t step = effort == Effort::light ? kLightItemsPerSlice : passes * lanes;

  std::vector<Slice> slices;
  for (size_t first = 0; first < packed; first += step) {
    slices.push_back({lanes > 1 ? route.wide : one_by_one, first, std::min(step, packed - first)});
  }
  for (size_t first = packed; first < count; first += slices.back().count) {
    slices.push_back({one_by_one, first, effort == Effort::light ? loose : 1});
  }
  run(slices, work);
}

void Context::in_steps(size_t count, size_t step, const std::function<void(const Slice&)>& work) const {
  std::vector<Slice> slices;
  for (size_t first = 0; first < count; first += step)
    slices.push_back({route.wide, first, std::min(step, count - first)});
  run(slices, work);
}

void Context::take_turn(const std::function<void()>& step) const {
  const Slice only{};
  run({&only, 1}, [&](const Slice& /*slice*/) { step(); });
}

void Context::run_apart(size_t count, const std::function<void(const Context&, size_t)>& work) const {
  if (count == 1) return work(*this, 0);
  Context own = *this;
  own.parts_ *= count;
  if (executor_ != nullptr) return executor_->run_apart(count, [&](size_t k) { work(own, k); });
  for (size_t k = 0; k < count; ++k) work(own, k);
}

size_t Context::count_batches(size_t items) const {
  if (items < threads() * kLeastItemsApart) return std::max<size_t>(divide_up(items, kMostItemsTogether), 1);
  return threads() * divide_up(items, threads() * kMostItemsTogether);
}

void Context::count_lanes(const Slice& slice) const {
  count(&Counts::lanes_filled, slice.count);
  count(&Counts::lanes_offered, divide_up(slice.count, slice.ops->lanes) * route.wide->lanes);
}

}  // namespace pairlane::detail
