// Spreads whole-array operations over backends and cores.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "batch/runtime/monitor.hpp"
#include "batch/runtime/route.hpp"

namespace pairlane::detail {

class Executor;
class PointCache;

constexpr size_t divide_up(size_t a, size_t b) { return (a + b - 1) / b; }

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

// What one call works with.
class Context {
 public:
  Context(const CurveSpec& spec, Route backends, Executor* executor, PointCache* point_cache,
          Monitor* monitor = nullptr)
      : curve(spec), route(backends), cache(point_cache), executor_(executor), monitor_(monitor) {}

  // For a single call: this thread, "auto", and no comparing of points.
  static Context single(Curve curve);

  [[nodiscard]] bool shares_work() const { return executor_ != nullptr; }
  [[nodiscard]] size_t threads() const;

  void run(std::span<const Slice> slices, const std::function<void(const Slice&)>& work) const;
  // Cuts `count` independent items into slices and runs them.
  void spread(size_t count, Effort effort, const std::function<void(const Slice&)>& work) const;
  void count_lanes(const Slice& slice) const;

  const CurveSpec& curve;
  const Route route;
  PointCache* const cache;  // or null

 private:
  Executor* executor_;
  Monitor* monitor_;  // or null; only where there is one thread
};

// Uninitialised words that live as long as the arena. The threads that first write them pay for their pages.
class Arena {
 public:
  Word* allocate(size_t words) {
    return blocks_.emplace_back(std::make_unique_for_overwrite<Word[]>(words)).get();
  }
  void keep(std::shared_ptr<const Prepared> prepared) { kept_.push_back(std::move(prepared)); }

 private:
  std::vector<std::unique_ptr<Word[]>> blocks_;
  std::vector<std::shared_ptr<const Prepared>> kept_;
};

using TotalOperation = void (*)(std::span<const core::Total>);

// Does totals of any length as trees of short ones, so that one long total fills the lanes too.
void total_as_trees(const Context& context, std::vector<core::Total> totals, size_t words,
                    const std::function<TotalOperation(const PairingOps&)>& operation);

}  // namespace pairlane::detail
