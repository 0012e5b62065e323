#include "batch/pairing/strands.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace pairlane::detail {
namespace {

// The relative time of a Miller loop: its squarings, plus the lines of each pair.
size_t cost(size_t walked, size_t prepared) { return 3 + 5 * walked + 3 * prepared; }

// The cost of running the strands side by side in one vector.
size_t vector_cost(std::span<const JobPairs> strands) {
  size_t walked = 0;
  size_t prepared = 0;
  for (const JobPairs& strand : strands) {
    walked = std::max(walked, strand.walked.size());
    prepared = std::max(prepared, strand.prepared.size());
  }
  return cost(walked, prepared);
}

size_t count_pairs(std::span<const JobPairs> strands) {
  return std::accumulate(strands.begin(), strands.end(), size_t{0},
                         [](size_t sum, const JobPairs& strand) { return sum + strand.size(); });
}

// Adds that many near-equal parts of the strand, with walked and prepared pairs spread evenly.
void add_parts(std::vector<JobPairs>& parts, JobPairs rest, size_t count) {
  for (; count > 0; --count) {
    const size_t walked = divide_up(rest.walked.size(), count);
    const size_t prepared = divide_up(rest.size(), count) - walked;
    parts.push_back({rest.job, rest.walked.first(walked), rest.prepared.first(prepared)});
    rest = {rest.job, rest.walked.subspan(walked), rest.prepared.subspan(prepared)};
  }
}

// Splits each strand into ones of at most `length` pairs.
std::vector<JobPairs> cut(std::span<const JobPairs> strands, size_t length) {
  std::vector<JobPairs> parts;
  parts.reserve(strands.size());
  for (const JobPairs& strand : strands) add_parts(parts, strand, divide_up(strand.size(), length));
  return parts;
}

// Splits fewer than `lanes` strands to fill one vector. Each free lane goes to the one with the longest
// parts.
std::vector<JobPairs> cut_to_fill(std::span<const JobPairs> strands, size_t lanes) {
  std::vector<size_t> counts(strands.size(), 1);
  const auto length = [&](size_t k) { return divide_up(strands[k].size(), counts[k]); };
  for (size_t used = strands.size(); used < lanes; ++used) {
    const size_t longest = std::ranges::max(std::views::iota(size_t{0}, strands.size()), {}, length);
    if (length(longest) > 1) ++counts[longest];
  }
  std::vector<JobPairs> parts;
  for (size_t k = 0; k < strands.size(); ++k) add_parts(parts, strands[k], counts[k]);
  return parts;
}

// The strands of at most one vector, and those that go one by one to the narrow backend.
struct Rest {
  std::vector<JobPairs> wide, narrow;

  [[nodiscard]] double time(const Route& route) const {
    double total = wide.empty() ? 0 : route.narrow.wide_cost * static_cast<double>(vector_cost(wide));
    for (const JobPairs& strand : narrow)
      total += static_cast<double>(cost(strand.walked.size(), strand.prepared.size()));
    return total;
  }
};

// Fills a vector with equal strands of walked pairs, as far as they go, and leaves what is over.
Rest cut_with_remainder(std::span<const JobPairs> strands, size_t lanes, size_t length) {
  Rest rest;
  for (JobPairs left : strands) {
    for (; rest.wide.size() < lanes && left.walked.size() >= length;
         left.walked = left.walked.subspan(length))
      rest.wide.push_back({left.job, left.walked.first(length), {}});
    if (left.size() > 0) rest.narrow.push_back(left);
  }
  return rest;
}

Rest plan_rest(std::span<const JobPairs> strands, const Route& route) {
  if (strands.empty()) return {};
  const size_t lanes = route.wide->lanes;
  std::vector<Rest> plans{{cut_to_fill(strands, lanes), {}}};
  if (route.wide == route.narrow.ops) return plans.front();
  plans.push_back({{}, {strands.begin(), strands.end()}});
  size_t walked = 0;
  for (const JobPairs& strand : strands) walked += strand.walked.size();
  if (walked >= lanes) plans.push_back(cut_with_remainder(strands, lanes, walked / lanes));
  return std::ranges::min(plans, {}, [&](const Rest& plan) { return plan.time(route); });
}

// Groups the strands from `first` on into slices of equal cost, whose number is a multiple of `threads`. Each
// is as large as a backend takes at once, so that the most pairs share each inversion.
void add_slices(StrandPlan& plan, const PairingOps& ops, size_t first, size_t threads, size_t longest) {
  const auto vector_at = [&](size_t at) {
    return std::span<const JobPairs>(plan.strands).subspan(at, std::min(ops.lanes, plan.strands.size() - at));
  };
  const size_t end = plan.strands.size();
  size_t cost_left = 0;
  for (size_t at = first; at < end; at += ops.lanes) cost_left += vector_cost(vector_at(at));
  const size_t pairs = count_pairs(std::span(plan.strands).subspan(first));
  size_t slices_left = divide_up(pairs, ops.lanes * longest * threads) * threads;
  for (size_t at = first; at < end; --slices_left) {
    Slice slice{&ops, at, 0};
    const size_t leave = cost_left - cost_left / slices_left;
    do {
      cost_left -= vector_cost(vector_at(at));
      at += vector_at(at).size();
    } while (cost_left > leave);
    slice.count = at - slice.first;
    plan.slices.push_back(slice);
  }
}

// If there are fewer slices than threads, returns the least number of parts per loop that finishes soonest.
size_t best_parts(size_t slices, size_t threads, size_t most) {
  size_t best = 1;
  for (size_t parts = 2; parts <= most && slices < threads; ++parts) {
    if (divide_up(slices * parts, threads) * best < divide_up(slices * best, threads) * parts) best = parts;
  }
  return best;
}

void cut_loops(StrandPlan& plan, size_t parts) {
  if (parts <= 1) return;
  const StrandPlan whole = std::exchange(plan, {});
  for (unsigned index = 0; index < parts; ++index) {
    for (const Slice& slice : whole.slices) {
      plan.slices.push_back(
          {slice.ops, plan.strands.size() + slice.first, slice.count, {index, static_cast<unsigned>(parts)}});
    }
    plan.strands.insert(plan.strands.end(), whole.strands.begin(), whole.strands.end());
  }
}

}  // namespace

StrandPlan plan_strands(std::span<const JobPairs> jobs, const Route& route, size_t threads, size_t loop_parts,
                        size_t longest) {
  const size_t pairs = count_pairs(jobs);
  if (pairs == 0) return {};
  const size_t lanes = route.wide->lanes;

  // Long strands share more squarings, but every lane of every thread must get one.
  const size_t rounds = divide_up(pairs, lanes * threads * longest);
  StrandPlan plan{cut(jobs, divide_up(pairs, lanes * threads * rounds)), {}};
  const auto shape = [](const JobPairs& strand) {
    return std::pair(strand.walked.size(), strand.prepared.size());
  };
  if (!std::ranges::is_sorted(plan.strands, std::greater(), shape))
    std::ranges::stable_sort(plan.strands, std::greater(), shape);

  // Strands that do not fill a last vector get a plan of their own. So does a lone short job.
  if (threads == 1 && jobs.size() == 1 && pairs <= longest) plan.strands = cut(jobs, pairs);
  const size_t packed = plan.strands.size() / lanes * lanes;
  const Rest rest = plan_rest(std::span(plan.strands).subspan(packed), route);
  plan.strands.resize(packed);
  plan.strands.insert(plan.strands.end(), rest.wide.begin(), rest.wide.end());
  add_slices(plan, *route.wide, 0, threads, longest);
  const size_t first_narrow = plan.strands.size();
  plan.strands.insert(plan.strands.end(), rest.narrow.begin(), rest.narrow.end());
  add_slices(plan, *route.narrow.ops, first_narrow, threads, longest);
  cut_loops(plan, best_parts(plan.slices.size(), threads, loop_parts));
  return plan;
}

}  // namespace pairlane::detail
