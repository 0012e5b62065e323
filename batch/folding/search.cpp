#include "batch/folding/search.hpp"

#include "batch/pairing/loops.hpp"

namespace pairlane::detail {

Search::Search(const Context& context, size_t members, Values values, Arena& arena)
    : context_(context), members_(members), values_(std::move(values)), arena_(arena) {
  const Range all{0, members};
  record(all, values_({&all, 1}).front());
}

void Search::narrow() {
  constexpr size_t kShortestRange = kLeaf / 4;
  size_t length = kLeaf;
  while (length < members_) length *= 8;
  while (length > kShortestRange && count_suspects() > 2 * context_.route.wide->lanes) {
    length = length > kLeaf ? length / 8 : kShortestRange;
    const size_t parts = cut_failures(length);
    // Where every one of many leaves has failed, most quarters of them would too.
    if (length == kLeaf && parts >= 8 && failures_.size() == parts) break;
  }
}

size_t Search::count_suspects() const {
  size_t count = 0;
  for (const TestedRange& failure : failures_) count += failure.range.count;
  return count;
}

std::vector<size_t> Search::members_of(std::span<const TestedRange> ranges) {
  std::vector<size_t> members;
  for (const auto& [range, value] : ranges) {
    for (size_t k = 0; k < range.count; ++k) members.push_back(range.first + k);
  }
  return members;
}

void Search::record(Range range, GtValue value) {
  (is_one(context_.curve, value) ? passes_ : failures_).push_back({range, value});
}

// Returns the number of new ranges. The first of each failure needs no pairing: its value is a quotient.
size_t Search::cut_failures(size_t length) {
  const std::vector<TestedRange> wholes = std::exchange(failures_, {});
  std::vector<Range> later_parts;
  for (const auto& [range, value] : wholes) {
    for (size_t done = length; done < range.count; done += length)
      later_parts.push_back({range.first + done, std::min(length, range.count - done)});
  }
  const std::vector<GtValue> values = values_(later_parts);

  ValueProducts<GtValue> quotients(context_, arena_);
  std::vector<TestedRange> first_parts;
  size_t next = 0;
  for (const auto& [range, value] : wholes) {
    quotients.add(value);
    for (size_t done = length; done < range.count; done += length, ++next) {
      record(later_parts[next], values[next]);
      quotients.add(inverse(context_.curve, values[next], arena_));
    }
    first_parts.push_back({{range.first, std::min(length, range.count)}, quotients.close()});
  }
  quotients.compute();
  for (const auto& [range, value] : first_parts) record(range, value);
  return later_parts.size() + wholes.size();
}

}  // namespace pairlane::detail
