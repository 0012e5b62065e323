// What a Batcher holds. The flat C calls submit to it too.
#pragma once

#include "batch/runtime/per_process.hpp"
#include "batch/schedule/local_queue.hpp"
#include "pairlane/batcher.hpp"

namespace pairlane {

struct Batcher::State {
  explicit State(const detail::LocalQueue::Settings& settings) : queue(settings) {}

  detail::PerProcess<detail::LocalQueue, detail::LocalQueue::Settings> queue;
};

}  // namespace pairlane
