// Decides whose jobs go into the next slice. It has no threads and no clock.
//
// This is start-time fair queueing (Goyal, Vin and Cheng, 1996). A flow is the requests of one client that
// have one priority, about one size, and one batch key but for its parameters. The flow with the earliest
// turn goes next, and its turn moves on by the work it got. Clients get equal shares, however many flows they
// have, and the shares of normal and low priority are as 8 to 1.
//
// The first request of that flow decides the slice's batch key, and later requests with that key may pass the
// ones between. Parameters make no flow of their own, or a client could have a fresh turn for each new tag.
#pragma once

#include <cstdint>
#include <list>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "service/daemon/schedule/task.hpp"

namespace pairlane::service {

/// Parts of one batch key, for one thread.
struct Slice {
  struct Item {
    std::shared_ptr<Task> task;
    Part part;
    std::size_t work;
  };
  std::vector<Item> items;
  std::size_t work = 0;
};

class FairQueue {
 public:
  // With weights and many cores, 64 bits of nanoseconds could wrap within weeks.
  using Turn = unsigned __int128;

  /// A call that runs for longer than a slice takes turns as if it were a flow.
  struct Paused {
    bool is_low_priority;
    std::size_t longest_job;  ///< that may pass it
    Turn turn = 0;
  };

  /// The task must have a job.
  void push(std::shared_ptr<Task> task);
  /// Drops what is left of the task, if anything is.
  void remove(const Task& task);
  /// Leaves as much for each of the other `idle_workers`, where there is less than a slice for all. Not if
  /// empty.
  [[nodiscard]] Slice take(std::size_t idle_workers);
  /// Moves the turn of a call that has run for `elapsed` more nanoseconds, and wants to go on.
  void charge(Paused& call, std::size_t elapsed) const;
  /// A slice that is due before that call, or one with no items.
  [[nodiscard]] Slice take_before(Paused& call);
  /// Has the items' flows pay for `spent` nanoseconds, in place of the work that was forecast for them.
  void correct(std::span<const Slice::Item> items, std::size_t spent);

  [[nodiscard]] bool empty() const { return jobs_ == 0; }
  /// How many vectors the queued jobs would fill. A slice of work counts as one. Not if empty.
  [[nodiscard]] std::size_t vectors();

 private:
  struct Key {
    explicit Key(const Task& task);
    bool operator<(const Key& other) const;

    std::string client;
    bool is_low_priority;
    unsigned size_class = 0;
    BatchKey batch;  // without its parameters
  };

  using Flow = std::list<std::shared_ptr<Task>>;
  using Flows = std::map<Key, Flow>;
  using Turns = std::multimap<Turn, Flows::iterator>;

  /// The flow of that key. A new one has its turn now.
  Flow& join(const Key& key);
  const Task& next_task();
  Slice fill(Turns::iterator turn, std::size_t idle_workers, std::size_t longest_job);
  void forget_debts_if_empty();
  [[nodiscard]] std::size_t weight(Flows::const_iterator flow) const;

  // A flow that has run dry stays until its turn comes, so that it cannot jump the queue by coming back.
  Flows flows_;
  Turns turns_;
  Turn now_ = 0;
  std::size_t jobs_ = 0;
  std::size_t work_ = 0;
};

}  // namespace pairlane::service
