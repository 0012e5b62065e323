#include "service/daemon/schedule/fair_queue.hpp"

#include <algorithm>
#include <limits>
#include <tuple>
#include <utility>

#include "batch/support/number.hpp"

namespace pairlane::service {
namespace {

constexpr std::size_t kLowPriorityWeight = 8;
// How many requests with other parameters a slice looks past in a flow. It bounds the time under the lock.
constexpr std::size_t kLookahead = 256;

bool has_job(const std::list<std::shared_ptr<Task>>& flow, std::size_t longest) {
  return !flow.empty() && flow.front()->least_work() <= longest;
}

// Decides when a slice is full enough.
struct Goal {
  std::size_t work;
  std::size_t most_work;  // for filling its last vector
  std::size_t lanes;

  // A few jobs finish sooner on cores of their own than in a vector.
  [[nodiscard]] bool is_met(const Slice& slice) const {
    const std::size_t jobs = slice.items.size();
    return slice.work >= most_work || (slice.work >= work && (jobs % lanes == 0 || jobs <= lanes / 2));
  }
};

}  // namespace

// A request waits in line only behind those of at most four times its size.
FairQueue::Key::Key(const Task& task)
    : client(task.client), is_low_priority(task.is_low_priority), batch(task.key) {
  batch.parameters = {};
  for (std::size_t work = task.slice_work() / 4; work < task.work(); work *= 4) ++size_class;
}

bool FairQueue::Key::operator<(const Key& other) const {
  const auto fields = [](const Key& key) {
    return std::tie(key.client, key.is_low_priority, key.size_class, key.batch);
  };
  return fields(*this) < fields(other);
}

FairQueue::Flow& FairQueue::join(const Key& key) {
  const auto [entry, is_new] = flows_.try_emplace(key);
  if (is_new) turns_.emplace(now_, entry);
  return entry->second;
}

void FairQueue::push(std::shared_ptr<Task> task) {
  Flow& flow = join(Key(*task));
  const Task& pushed = *flow.emplace_back(std::move(task));
  jobs_ += pushed.jobs_left();
  work_ += pushed.work_left();
}

void FairQueue::remove(const Task& task) {
  if (task.jobs_left() == 0) return;
  const auto entry = flows_.find(Key(task));
  if (entry == flows_.end()) return;
  Flow& tasks = entry->second;
  const auto place = std::ranges::find(tasks, &task, &std::shared_ptr<Task>::get);
  if (place == tasks.end()) return;
  jobs_ -= task.jobs_left();
  work_ -= task.work_left();
  tasks.erase(place);
  forget_debts_if_empty();
}

void FairQueue::forget_debts_if_empty() {
  if (!empty()) return;
  turns_.clear();
  flows_.clear();
}

const Task& FairQueue::next_task() {
  while (turns_.begin()->second->second.empty()) {
    flows_.erase(turns_.begin()->second);
    turns_.erase(turns_.begin());
  }
  return *turns_.begin()->second->second.front();
}

std::size_t FairQueue::vectors() {
  const Task& next = next_task();
  return std::max(jobs_ / next.cost_model.lanes, work_ / next.slice_work());
}

// A client's flows of one priority, which are neighbours in the map, divide one share between them.
std::size_t FairQueue::weight(Flows::const_iterator flow) const {
  const Key& key = flow->first;
  const auto is_sibling = [&](Flows::const_iterator other) {
    return other->first.client == key.client && other->first.is_low_priority == key.is_low_priority;
  };
  while (flow != flows_.begin() && is_sibling(std::prev(flow))) --flow;
  std::size_t busy = 0;
  for (; flow != flows_.end() && is_sibling(flow); ++flow) busy += flow->second.empty() ? 0 : 1;
  return std::max<std::size_t>(busy, 1) * (key.is_low_priority ? kLowPriorityWeight : 1);
}

Slice FairQueue::take(std::size_t idle_workers) {
  next_task();
  return fill(turns_.begin(), idle_workers, std::numeric_limits<std::size_t>::max());
}

void FairQueue::charge(Paused& call, std::size_t elapsed) const {
  call.turn = std::max(call.turn, now_) + Turn{call.is_low_priority ? kLowPriorityWeight : 1} * elapsed;
}

Slice FairQueue::take_before(Paused& call) {
  const auto turn = std::ranges::find_if(turns_, [&](const Turns::value_type& entry) {
    return has_job(entry.second->second, call.longest_job);
  });
  if (turn == turns_.end()) call.turn = now_;  // time that nobody wanted is no debt
  return turn == turns_.end() || turn->first >= call.turn ? Slice() : fill(turn, 1, call.longest_job);
}

// A flow that has left the queue rejoins it if it was undercharged, so that leaving does not clear a debt.
void FairQueue::correct(std::span<const Slice::Entry> items, std::size_t spent) {
  if (empty()) return;
  std::map<Key, std::size_t> forecasts;
  std::size_t total = 0;
  for (const Slice::Entry& item : items) {
    forecasts[Key(*item.task)] += item.work;
    total += item.work;
  }
  if (spent > total) {
    for (const auto& [key, forecast] : forecasts) join(key);
  }
  std::vector<Turns::node_type> moved;
  for (auto turn = turns_.begin(); turn != turns_.end();) {
    const auto forecast = forecasts.find(turn->second->first);
    if (const auto current = turn++; forecast != forecasts.end()) {
      const Turn paid = Turn{weight(current->second)} * forecast->second;
      Turn& key = moved.emplace_back(turns_.extract(current)).key();
      key = std::max(key + paid * spent / total, paid) - paid;
    }
  }
  for (Turns::node_type& node : moved) turns_.insert(std::move(node));
}

// Fills a slice from the flow at `turn`, which must have a task, and from the flows after it.
Slice FairQueue::fill(Turns::iterator turn, std::size_t idle_workers, std::size_t longest_job) {
  const Task& first = *turn->second->second.front();
  const BatchKey batch = first.key;
  const std::size_t full = first.slice_work();
  const Goal goal{std::min(full, divide_up(work_, idle_workers)), full + full / 2, first.cost_model.lanes};
  now_ = std::max(now_, turn->first);

  // Flows whose turn is near join the slice. One whose turn is further off would only delay the others.
  Slice slice;
  std::vector<Turns::node_type> served;
  while (turn != turns_.end() && !goal.is_met(slice)) {
    if (turn->first > now_ + full / 2) break;
    // A flow joins only with its first request. Otherwise its later ones could use up its turns for ever.
    Flow& flow = turn->second->second;
    if (!has_job(flow, longest_job) || flow.front()->key != batch) {
      ++turn;
      continue;
    }
    const std::size_t price = weight(turn->second);
    const std::size_t work_before = slice.work;
    std::size_t passed = 0;
    for (auto next = flow.begin(); next != flow.end() && passed < kLookahead && !goal.is_met(slice);) {
      Task& task = **next;
      if (task.key != batch || task.least_work() > longest_job) {
        ++next;
        ++passed;
        continue;
      }
      const std::size_t work_left = task.work_left();
      const std::size_t jobs_left = task.jobs_left();
      const Part part = task.cut(goal.work - std::min(goal.work, slice.work), goal.work);
      slice.items.push_back({*next, part, work_left - task.work_left()});
      slice.work += slice.items.back().work;
      jobs_ -= jobs_left - task.jobs_left();
      if (task.jobs_left() == 0) next = flow.erase(next);
    }
    served.push_back(turns_.extract(turn++));
    served.back().key() += Turn{price} * (slice.work - work_before);
  }
  for (Turns::node_type& node : served) turns_.insert(std::move(node));
  work_ -= slice.work;
  forget_debts_if_empty();
  return slice;
}

}  // namespace pairlane::service
