#include "batch/runtime/context.hpp"

#include <algorithm>

#include "batch/runtime/executor.hpp"
#include "batch/runtime/options.hpp"

namespace pairlane::detail {
namespace {

// A heavy slice takes about 1 ms: much longer than a handover, but short enough for callers to take turns.
constexpr size_t kHeavyPassesPerSlice = 8;
constexpr size_t kLightItemsPerSlice = 256;

}  // namespace

Context Context::single(Curve curve) {
  const CurveSpec& spec = spec_of(curve);
  return {spec, choose_route(spec, kAutoBackend, {}), Comparing::forbidden};
}

size_t Context::threads() const { return executor_ != nullptr ? executor_->budget() : 1; }

void Context::run(std::span<const Slice> slices, const std::function<void(const Slice&)>& work) const {
  if (executor_ != nullptr) return executor_->run(slices.size(), [&](size_t k) { work(slices[k]); });
  for (const Slice& slice : slices) {
    work(slice);
    if (monitor_ != nullptr && monitor_->pause) monitor_->pause();
  }
}

void Context::spread(size_t count, Effort effort, const std::function<void(const Slice&)>& work) const {
  const size_t lanes = route.wide->lanes;
  // The items past the last full vector go one by one if that is faster than a part-empty vector.
  const size_t loose = static_cast<double>(count % lanes) < route.wide_cost ? count % lanes : 0;
  const size_t packed = count - loose;
  const size_t passes = std::clamp<size_t>(packed / lanes / (4 * threads()), 1, kHeavyPassesPerSlice);
  const size_t step = effort == Effort::light ? kLightItemsPerSlice : passes * lanes;
  const PairingOps* const one_by_one = effort == Effort::heavy_and_serial ? route.serial : route.narrow;

  std::vector<Slice> slices;
  for (size_t first = 0; first < packed; first += step) {
    slices.push_back({lanes > 1 ? route.wide : one_by_one, first, std::min(step, packed - first)});
  }
  for (size_t first = packed; first < count; first += slices.back().count) {
    slices.push_back({one_by_one, first, effort == Effort::light ? loose : 1});
  }
  run(slices, work);
}

void Context::count_lanes(const Slice& slice) const {
  if (monitor_ == nullptr) return;
  const size_t passes = (slice.count + slice.ops->lanes - 1) / slice.ops->lanes;
  monitor_->lanes.filled += slice.count;
  monitor_->lanes.offered += passes * route.wide->lanes;
}

}  // namespace pairlane::detail
