// Spreads whole-array operations over backends and cores.
#pragma once

#include <algorithm>
#include <functional>
#include <span>
#include <stdexcept>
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

constexpr Effort effort_in(Group group) {
  return group == Group::g1 ? Effort::heavy_in_g1 : Effort::heavy_in_g2;
}

// Part k of `count` near-equal ones.
template <class T>
std::span<T> part_of(std::span<T> all, size_t k, size_t count) {
  const size_t first = all.size() * k / count;
  return all.subspan(first, all.size() * (k + 1) / count - first);
}

// Whether a call may compare its points to process equal ones once. Timing then reveals which are equal.
enum class Comparing : std::uint8_t { forbidden, allowed };

struct Cancelled : std::runtime_error {
  Cancelled() : std::runtime_error("the call was cancelled") {}
};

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
    Context other(curve, route, comparing, executor_, nullptr, monitor_);
    other.parts_ = parts_;
    other.cancel_ = cancel_;
    return other;
  }
  // Once another thread has set the flag, this one starts no more slices, and throws Cancelled.
  [[nodiscard]] Context until(const std::uint32_t* flag) const {
    Context other = *this;
    other.cancel_ = flag;
    return other;
  }
  // How many threads to plan for.
  [[nodiscard]] size_t threads() const;
  // The bytes that this part of a call may push out of the cache, which there must be. The call's are an
  // eighth.
  [[nodiscard]] size_t most_evicted() const;

  void run(std::span<const Slice> slices, const std::function<void(const Slice&)>& work) const;
  // Cuts `count` independent items into slices and runs them.
  void spread(size_t count, Effort effort, const std::function<void(const Slice&)>& work) const;
  // The same in slices of `step` items, all for the wide backend.
  void in_steps(size_t count, size_t step, const std::function<void(const Slice&)>& work) const;
  // Runs one short step of a long computation, and lets other callers have their turn.
  void take_turn(const std::function<void()>& step) const;
  // Lets them have it now and then during planning. A loop over terms or points calls this for each.
  void tick() const {
    if (may_pause() && ++monitor_->ticks % 1024 == 0) monitor_->pause();
  }
  [[nodiscard]] bool may_pause() const { return monitor_ != nullptr && monitor_->pause; }
  // For a step that may itself be long. It is empty unless may_pause().
  [[nodiscard]] std::function<void()> pause() const {
    return may_pause() ? std::cref(monitor_->pause) : std::function<void()>();
  }
  // Runs long, independent computations side by side. Each gets a context that plans for one thread, though
  // threads that are idle still take its slices.
  void run_apart(size_t count, const std::function<void(const Context&, size_t)>& work) const;

  // How many smaller batches a large one is cut into, so that planning runs on all threads too.
  [[nodiscard]] size_t count_batches(size_t items) const;
  // answer(context, items) must give a vector with a result for each item.
  template <class Item>
  auto answer_apart(std::span<const Item> items, const auto& answer) const {
    std::vector<decltype(answer(*this, items))> parts(count_batches(items.size()));
    run_apart(parts.size(),
              [&](const Context& own, size_t k) { parts[k] = answer(own, part_of(items, k, parts.size())); });
    auto results = std::move(parts.front());
    results.reserve(items.size());
    for (auto& part : std::span(parts).subspan(1)) std::ranges::move(part, std::back_inserter(results));
    return results;
  }

  void count(size_t Counts::*counter, size_t amount = 1) const {
    if (monitor_ != nullptr) monitor_->counts.*counter += amount;
  }
  void count_lanes(const Slice& slice) const;

  const CurveSpec& curve;
  const Route route;
  const Comparing comparing;
  Cache* const cache;  // or null

 private:
  Executor* executor_;
  Monitor* monitor_;  // or null
  size_t parts_ = 1;  // into which the call has been cut
  const std::uint32_t* cancel_ = nullptr;
};

inline const PairingOps& single_ops(Curve curve) { return *Context::single(curve).route.narrow.ops; }

// The multiple of a point, or the power of a value, by a big-endian scalar.
template <class Words = std::vector<Word>>
Words multiplied(decltype(PairingOps::gt_power) operation, std::span<const Word> base, Bytes scalar) {
  Words result(base.size());
  const core::ScalarMultiplication multiple{base.data(), scalar.data(), result.data()};
  operation({&multiple, 1}, scalar.size());
  return result;
}

}  // namespace pairlane::detail
