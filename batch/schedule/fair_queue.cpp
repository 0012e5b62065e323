#include "batch/schedule/fair_queue.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "batch/support/number.hpp"

namespace pairlane::detail {
namespace {

using std::chrono::nanoseconds;

constexpr std::size_t kLowPriorityWeight = 8;
// How many requests with other parameters a slice looks past in a flow. It bounds the time under the lock.
constexpr std::size_t kLookahead = 256;

}  // namespace

// A request waits in line only behind those of at most four times its size.
FlowKey::FlowKey(const Task& task)
    : client(task.client), is_low_priority(task.is_low_priority), batch(task.key) {
  batch.parameters = {};
  for (std::size_t work = task.slice_work() / 4; work < task.work(); work *= 4) ++size_class;
}

bool FlowKey::operator<(const FlowKey& other) const {
  const auto fields = [](const FlowKey& key) {
    return std::tie(key.client, key.is_low_priority, key.size_class, key.batch);
  };
  return fields(*this) < fields(other);
}

// Decides when a slice is full enough.
struct FairQueue::Goal {
  BatchKey batch;
  std::size_t work;
  std::size_t most_work;  // for filling its last vector
  std::size_t lanes;

  // A few jobs finish sooner on cores of their own than in a vector.
  [[nodiscard]] bool is_met(const JobSlice& slice) const {
    const std::size_t jobs = slice.items.size();
    return slice.work >= most_work || (slice.work >= work && (jobs % lanes == 0 || jobs <= lanes / 2));
  }
  // A long job joins no others, who would have to wait for it.
  [[nodiscard]] bool admits(const JobSlice& slice, const Task& task) const {
    return task.key == batch && task.has_room() &&
           (slice.items.empty() || task.least_work() <= most_work / 2);
  }
};

FairQueue::Flow& FairQueue::join(const FlowKey& key) {
  const auto [entry, is_new] = flows_.try_emplace(key);
  try {
    if (is_new) entry->second.turn = turns_.emplace(now_, &*entry);
  } catch (const std::bad_alloc&) {
    flows_.erase(entry);
    throw;
  }
  return entry->second;
}

void FairQueue::push(std::shared_ptr<Task> task) {
  Flow& flow = join(FlowKey(*task));
  const Task& pushed = *flow.tasks.emplace_back(std::move(task));
  jobs_ += pushed.jobs_left();
  work_ += pushed.work_left();
  flow.work += pushed.work_left();
}

void FairQueue::remove(const Task& task) {
  if (task.jobs_left() == 0) return;
  const auto entry = flows_.find(FlowKey(task));
  if (entry == flows_.end()) return;
  Flow& flow = entry->second;
  const auto place = std::ranges::find(flow.tasks, &task, &std::shared_ptr<Task>::get);
  if (place == flow.tasks.end()) return;
  jobs_ -= task.jobs_left();
  work_ -= task.work_left();
  flow.work -= task.work_left();
  flow.tasks.erase(place);
}

void FairQueue::release(const BatchKey& key, const Preparation& preparation) {
  held_.erase(key.preparation());
  for (const auto& [flow_key, flow] : flows_) {
    for (const std::shared_ptr<Task>& task : flow.tasks) {
      if (task->key.preparation() == key.preparation() && !task->preparation) task->preparation = preparation;
    }
  }
}

void FairQueue::forget_debts() {
  if (!empty()) return;
  turns_.clear();
  flows_.clear();
}

// A flow that cannot start saves up no turns, as one that is absent does not.
void FairQueue::advance_to(Turn turn) {
  now_ = std::max(now_, turn);
  for (auto next = turns_.begin(); next != turns_.end() && next->first < now_;) {
    auto& [key, flow] = *next->second;
    if (flow.empty()) {
      flows_.erase(flows_.find(key));
      next = turns_.erase(next);
    } else {
      const Turn lag = now_ - (next++)->first;
      if (flow.paused.empty() && !can_start(flow)) move_turn(flow, lag);
    }
  }
}

void FairQueue::move_turn(Flow& flow, Turn by) {
  Turns::node_type node = turns_.extract(flow.turn);
  node.key() += by;
  flow.turn = turns_.insert(std::move(node));
}

// A client's flows of one priority, which are neighbours in the map, divide one share between them.
Turn FairQueue::price(const JobSlice& slice, const JobSlice::Share& share, nanoseconds time) const {
  const FlowKey& key = share.flow;
  const auto is_sibling = [&](const Flows::value_type& other) {
    return other.first.client == key.client && other.first.is_low_priority == key.is_low_priority;
  };
  const auto [first, last] = flows_.equal_range(key);
  std::size_t busy = 1;
  for (auto flow = std::make_reverse_iterator(first); flow != flows_.rend() && is_sibling(*flow); ++flow)
    busy += flow->second.empty() ? 0 : 1;
  for (auto flow = last; flow != flows_.end() && is_sibling(*flow); ++flow)
    busy += flow->second.empty() ? 0 : 1;
  return Turn{time.count()} * busy * (key.is_low_priority ? kLowPriorityWeight : 1) * share.work / slice.work;
}

// Without this, one flow would get every core that came free during its first stint.
void FairQueue::prepay(JobSlice& slice, nanoseconds time) {
  for (JobSlice::Share& share : slice.shares)
    move_turn(join(share.flow), share.prepaid = price(slice, share, time));
}

// A flow that has left the queue rejoins it if it owes more, so that leaving does not clear a debt.
void FairQueue::charge(JobSlice& slice, nanoseconds spent) {
  for (JobSlice::Share& share : slice.shares) {
    const Turn owed = price(slice, share, spent) - std::exchange(share.prepaid, 0);
    if (owed > 0 || flows_.contains(share.flow)) move_turn(join(share.flow), owed);
  }
}

Turn FairQueue::turn_of(const JobSlice& slice) const {
  return std::ranges::min(slice.shares | std::views::transform([this](const JobSlice::Share& share) {
                            const auto entry = flows_.find(share.flow);
                            return entry != flows_.end() ? entry->second.turn->first : now_;
                          }));
}

bool FairQueue::can_start(const Flow& flow) const {
  return !flow.tasks.empty() && flow.tasks.front()->has_room() &&
         !held_.contains(flow.tasks.front()->key.preparation());
}

bool FairQueue::has_earlier_turn_than(const JobSlice& slice) const {
  return std::any_of(turns_.begin(), turns_.lower_bound(turn_of(slice)), [this](const auto& turn) {
    return !turn.second->second.paused.empty() || can_start(turn.second->second);
  });
}

void FairQueue::go_on(JobSlice& slice) {
  if (!has_earlier_turn_than(slice)) advance_to(turn_of(slice));
  prepay(slice, kStint);
}

void FairQueue::pause(const std::shared_ptr<JobSlice>& slice) {
  std::list places(slice->shares.size(), slice);
  for (const JobSlice::Share& share : slice->shares) join(share.flow);  // nothing throws after this
  for (const JobSlice::Share& share : slice->shares) {
    auto& paused = join(share.flow).paused;
    paused.splice(paused.end(), places, places.begin());
  }
  ++paused_;
}

std::shared_ptr<JobSlice> FairQueue::resume(std::shared_ptr<JobSlice> slice) {
  for (const JobSlice::Share& share : slice->shares) join(share.flow).paused.remove(slice);
  --paused_;
  prepay(*slice, kStint);
  return slice;
}

std::size_t FairQueue::vectors() const {
  for (const auto& [turn, entry] : turns_) {
    if (entry->second.tasks.empty()) continue;
    const Task& next = *entry->second.tasks.front();
    return paused_ + std::max(jobs_ / next.cost_model.lanes, work_ / next.slice_work());
  }
  return paused_;
}

std::shared_ptr<JobSlice> FairQueue::take(Cores cores, const IsApart& is_apart) {
  const auto turn = std::ranges::find_if(turns_, [this](const auto& entry) {
    return !entry.second->second.paused.empty() || can_start(entry.second->second);
  });
  if (turn == turns_.end()) return nullptr;
  advance_to(turn->first);
  const Flow& flow = turn->second->second;
  return flow.paused.empty() ? fill(turn, cores, is_apart) : resume(flow.paused.front());
}

// Fills a slice from the flow at `turn`, and from those whose turn is near. A later one would only delay the
// others. So would a flow with a backlog delay one without.
std::shared_ptr<JobSlice> FairQueue::fill(Turns::iterator turn, Cores cores, const IsApart& is_apart) {
  const auto& [first_key, first_flow] = *turn->second;
  const Task& first = *first_flow.tasks.front();
  const std::size_t least = first.slice_work();
  const std::size_t full = std::clamp(work_ / cores.all, least, first.longest_slice_work());
  const Goal goal{first.key, std::min(full, divide_up(work_, cores.idle)), full + least / 2,
                  first.cost_model.lanes};
  const bool has_backlog = first_flow.work > least / 2;
  const auto keeps_apart = [&](const FlowKey& key) {
    return goal.batch.weights != Weights::none && is_apart && is_apart(key.client);
  };
  const bool is_closed = keeps_apart(first_key);

  auto slice = std::make_shared<JobSlice>();
  for (; turn != turns_.end() && turn->first <= now_ + least / 2 && !goal.is_met(*slice); ++turn) {
    auto& [key, flow] = *turn->second;
    // A flow joins only with its first request. Otherwise its later ones could use up its turns for ever.
    if (!flow.paused.empty() || flow.tasks.empty() || !goal.admits(*slice, *flow.tasks.front())) continue;
    if ((flow.work > least / 2) != has_backlog) continue;
    if (key.client != first_key.client && (is_closed || keeps_apart(key))) continue;
    const std::size_t before = slice->work;
    fill_from(flow, goal, *slice);
    slice->shares.push_back({key, slice->work - before});
  }
  prepay(*slice, std::min(nanoseconds(slice->work), kStint));
  return slice;
}

void FairQueue::fill_from(Flow& flow, const Goal& goal, JobSlice& slice) {
  std::size_t passed = 0;
  for (auto next = flow.tasks.begin();
       next != flow.tasks.end() && passed < kLookahead && !goal.is_met(slice);) {
    Task& task = **next;
    if (!goal.admits(slice, task)) {
      ++next;
      ++passed;
      continue;
    }
    const std::size_t work_left = task.work_left();
    const std::size_t jobs_left = task.jobs_left();
    const Part part = task.cut(goal.work - std::min(goal.work, slice.work), goal.work);
    const std::size_t work = work_left - task.work_left();
    slice.items.push_back({*next, part, work});
    slice.work += work;
    flow.work -= work;
    work_ -= work;
    jobs_ -= jobs_left - task.jobs_left();
    if (task.jobs_left() == 0) next = flow.tasks.erase(next);
  }
}

}  // namespace pairlane::detail
