// One thread for chores that would hold up the network.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <utility>

namespace pairlane::service {

/// Runs the chores in order. The destructor waits for all of them.
class Background {
 public:
  void post(std::function<void()> chore) {
    const std::lock_guard lock(mutex_);
    chores_.push_back(std::move(chore));
    posted_.notify_one();
  }

 private:
  void work(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (posted_.wait(lock, stop, [this] { return !chores_.empty(); })) {
      std::function<void()> chore = std::move(chores_.front());
      chores_.pop_front();
      lock.unlock();
      std::exchange(chore, nullptr)();
      lock.lock();
    }
  }

  std::mutex mutex_;
  std::condition_variable_any posted_;
  std::deque<std::function<void()>> chores_;
  std::jthread thread_{[this](const std::stop_token& stop) { work(stop); }};
};

}  // namespace pairlane::service
