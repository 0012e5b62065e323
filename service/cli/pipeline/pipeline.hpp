// Overlaps reading, computing and writing, and keeps the order.
#pragma once

#include <exception>
#include <future>
#include <mutex>
#include <optional>
#include <thread>
#include <type_traits>
#include <utility>
#include <vector>

namespace pairlane::service {

/// Does write(compute(*read())) until read() gives nothing, with up to `depth` items under way. Each of
/// `depth` threads takes an item all the way, so a depth of 1 starts no thread. Reads take turns, and
/// writes take turns in the same order.
///
/// If a step throws, the items before its own are still written, and no later one is. `interrupt` is then
/// called, to make read() give nothing, and the earliest item's exception is thrown on.
template <class Read, class Compute, class Write, class Interrupt>
void run_pipeline(unsigned depth, Read read, Compute compute, Write write, Interrupt interrupt) {
  std::mutex reading;
  std::promise<void> start;
  std::future<void> all_written = start.get_future();  // of the items read so far
  start.set_value();

  const auto carry_one = [&] {
    std::unique_lock lock(reading);
    std::promise<void> written;
    std::future<void> earlier_written = std::exchange(all_written, written.get_future());
    std::optional<std::invoke_result_t<Compute, decltype(*read())>> result;
    std::exception_ptr failure;
    try {
      auto item = read();
      lock.unlock();
      if (item) result = compute(std::move(*item));
    } catch (...) {
      failure = std::current_exception();
    }
    try {
      earlier_written.get();
      if (failure) std::rethrow_exception(failure);
      if (result) write(*result);
      written.set_value();
      return result.has_value();
    } catch (...) {
      written.set_exception(std::current_exception());
      interrupt();
      return false;
    }
  };
  const auto carry_all = [&] {
    while (carry_one()) {
    }
  };

  {
    std::vector<std::jthread> helpers;
    for (unsigned i = 1; i < depth; ++i) helpers.emplace_back(carry_all);
    carry_all();
  }
  all_written.get();
}

}  // namespace pairlane::service
