// Spreads whole-array operations over backends and cores.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "batch/runtime/monitor.hpp"
#include "batch/runtime/route.hpp"
#include "batch/runtime/values.hpp"
#include "batch/support/number.hpp"

namespace pairlane::detail {

class Cache;
class Executor;

// Consecutive items that one thread gives to one backend.
struct Slice {
  const PairingOps* ops;
  size_t first, count;
  core::LoopPart part = {};  // if the items are strands

  template <class T>
  [[nodiscard]] std::span<const T> of(const std::vector<T>& items) const {
    return std::span(items).subspan(first, count);
  }
};

// How long an operation takes: a light one is not worth waking a thread for unless there are hundreds.
enum class Effort : std::uint8_t { light, heavy, heavy_and_serial };

// Whether a call may compare its points to process equal ones once. Timing then reveals which are equal.
enum class Comparing : std::uint8_t { forbidden, allowed };

// What one call works with. Without an executor, it runs on the calling thread.
class Context {
 public:
  Context(const CurveSpec& spec, Route backends, Comparing policy, Executor* executor = nullptr,
          Cache* kept = nullptr, Monitor* monitor = nullptr)
      : curve(spec),
        route(backends),
        comparing(policy),
        cache(kept),
        executor_(executor),
        monitor_(monitor) {}

  // The context of a call without an Engine: this thread, the backend "auto", and points that may be secret.
  static Context single(Curve curve);

  [[nodiscard]] Context without_cache() const {
    return {curve, route, comparing, executor_, nullptr, monitor_};
  }
  [[nodiscard]] size_t threads() const;

  void run(std::span<const Slice> slices, const std::function<void(const Slice&)>& work) const;
  // Cuts `count` independent items into slices and runs them.
  void spread(size_t count, Effort effort, const std::function<void(const Slice&)>& work) const;
  void count_lanes(const Slice& slice) const;

  const CurveSpec& curve;
  const Route route;
  const Comparing comparing;
  Cache* const cache;  // or null

 private:
  Executor* executor_;
  Monitor* monitor_;  // or null
};

inline const PairingOps& single_ops(Curve curve) { return *Context::single(curve).route.narrow; }

// The multiple of a point, or the power of a value, by a big-endian scalar.
template <class Words = std::vector<Word>>
Words multiplied(decltype(PairingOps::gt_power) operation, std::span<const Word> base, Bytes scalar) {
  Words result(base.size());
  const core::ScalarMultiplication multiple{base.data(), scalar.data(), result.data()};
  operation({&multiple, 1}, scalar.size());
  return result;
}

}  // namespace pairlane::detail
