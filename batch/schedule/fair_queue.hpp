// Decides whose work goes on next. It has no threads and no clock.
//
// This is start-time fair queueing (Goyal, Vin and Cheng, 1996). A flow is the requests of one client that
// have one priority, about one size, and one batch key but for its parameters. The flow with the earliest
// turn goes next, and its turn moves on by the time that its work took. Clients get equal shares, however
// many flows they have, and the shares of normal and low priority are as 8 to 1.
//
// A slice runs in stints. Between two it may wait in its flows, ahead of their requests, so a flow never has
// more slices under way than there are cores.
//
// The first request of a flow decides a new slice's batch key, and later requests with that key may pass the
// ones between. Parameters make no flow of their own, or a client could have a fresh turn for each new tag.
#pragma once

#include <condition_variable>
#include <list>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "batch/schedule/task.hpp"

namespace pairlane::detail {

// How long a slice runs before another may have its core.
inline constexpr std::chrono::nanoseconds kStint = std::chrono::milliseconds(4);

// With weights and many cores, 64 bits of nanoseconds could wrap within weeks.
using Turn = __int128;

struct FlowKey {
  explicit FlowKey(const Task& task);
  bool operator<(const FlowKey& other) const;

  std::string client;
  bool is_low_priority;
  unsigned size_class = 0;
  BatchKey batch;  // without its parameters
};

// The jobs, or parts of jobs, that one thread computes in one call. They all have the same batch key.
struct JobSlice {
  struct Entry {
    std::shared_ptr<Task> task;
    Part part;
    std::size_t work;
  };
  struct Share {
    FlowKey flow;
    std::size_t work;
    Turn prepaid = 0;  // for the stint that is running
  };

  std::vector<Entry> items;
  std::vector<Share> shares;
  std::size_t work = 0;
  std::condition_variable* sleeper = nullptr;  // wakes its thread, while it is paused
};

class FairQueue {
 public:
  struct Cores {
    std::size_t idle = 1, all = 1;
  };
  // Whether a client's jobs may share no fold with those of others.
  using IsApart = std::function<bool(const std::string& client)>;

  // The task must have a job.
  void push(std::shared_ptr<Task> task);
  // Drops what is left of the task, if anything is.
  void remove(const Task& task);
  // Takes a paused slice, or a new one that leaves as much for each of the other idle cores. Gives null if
  // none can start.
  [[nodiscard]] std::shared_ptr<JobSlice> take(Cores cores, const IsApart& is_apart = {});

  // Ends a stint, which took `spent`.
  void charge(JobSlice& slice, std::chrono::nanoseconds spent);
  // After that, a slice that is not finished goes on or pauses.
  [[nodiscard]] bool has_earlier_turn_than(const JobSlice& slice) const;
  void go_on(JobSlice& slice);
  void pause(const std::shared_ptr<JobSlice>& slice);
  // For when a core has nothing to do.
  void forget_debts();

  // No slice with this key's parameters starts until release(), which gives their tasks what was prepared.
  void hold(const BatchKey& key) { held_.insert(key.preparation()); }
  void release(const BatchKey& key, const Preparation& preparation);

  [[nodiscard]] bool empty() const { return jobs_ == 0 && paused_ == 0; }
  // Counts the vectors, or slices if more, that the queue would fill.
  [[nodiscard]] std::size_t vectors() const;

 private:
  struct Flow;
  using Flows = std::map<FlowKey, Flow>;
  using Turns = std::multimap<Turn, std::pair<const FlowKey, Flow>*>;
  struct Flow {
    std::list<std::shared_ptr<JobSlice>> paused;
    std::list<std::shared_ptr<Task>> tasks;
    std::size_t work = 0;  // of the tasks
    Turns::iterator turn;

    [[nodiscard]] bool empty() const { return paused.empty() && tasks.empty(); }
  };
  struct Goal;

  // Returns the flow with that key. A new flow gets the current turn.
  Flow& join(const FlowKey& key);
  void advance_to(Turn turn);
  void move_turn(Flow& flow, Turn by);
  [[nodiscard]] Turn price(const JobSlice& slice, const JobSlice::Share& share,
                           std::chrono::nanoseconds time) const;
  void prepay(JobSlice& slice, std::chrono::nanoseconds time);
  [[nodiscard]] Turn turn_of(const JobSlice& slice) const;
  [[nodiscard]] bool can_start(const Flow& flow) const;
  std::shared_ptr<JobSlice> resume(std::shared_ptr<JobSlice> slice);
  std::shared_ptr<JobSlice> fill(Turns::iterator turn, Cores cores, const IsApart& is_apart);
  void fill_from(Flow& flow, const Goal& goal, JobSlice& slice);

  // An empty flow stays until its turn comes, so that it cannot jump the queue by leaving and coming back.
  Flows flows_;
  Turns turns_;
  Turn now_ = 0;
  std::set<std::tuple<Curve, Encoding, Digest>> held_;
  std::size_t jobs_ = 0;
  std::size_t work_ = 0;
  std::size_t paused_ = 0;
};

}  // namespace pairlane::detail
