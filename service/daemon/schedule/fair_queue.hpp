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

#include <list>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "service/daemon/schedule/task.hpp"

namespace pairlane::service {

/// The jobs, or parts of jobs, that one thread takes at once. They all have the same batch key.
struct Slice {
  struct Entry {
    std::shared_ptr<Task> task;
    Part part;
    std::size_t work;
  };
  std::vector<Entry> items;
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
  /// Takes a slice, leaving as much for each of the other `idle_workers`. The queue must not be empty.
  [[nodiscard]] Slice take(std::size_t idle_workers);
  /// Moves the turn of a call that has run for `elapsed` more nanoseconds, and wants to go on.
  void charge(Paused& call, std::size_t elapsed) const;
  /// Takes a slice whose turn comes before the paused call's. The slice is empty if there is none.
  [[nodiscard]] Slice take_before(Paused& call);
  /// Charges the items' flows for the `spent` nanoseconds, in place of the work that was forecast.
  void correct(std::span<const Slice::Entry> items, std::size_t spent);

  [[nodiscard]] bool empty() const { return jobs_ == 0; }
  /// Counts the vectors, or slices if more, that the queued jobs would fill. The queue must not be empty.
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

  /// Returns the flow with that key. A new flow gets the current turn.
  Flow& join(const Key& key);
  const Task& next_task();
  Slice fill(Turns::iterator turn, std::size_t idle_workers, std::size_t longest_job);
  void forget_debts_if_empty();
  [[nodiscard]] std::size_t weight(Flows::const_iterator flow) const;

  // An empty flow stays until its turn comes, so that it cannot jump the queue by leaving and coming back.
  Flows flows_;
  Turns turns_;
  Turn now_ = 0;
  std::size_t jobs_ = 0;
  std::size_t work_ = 0;
};

}  // namespace pairlane::service
