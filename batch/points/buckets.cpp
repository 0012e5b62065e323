#include "batch/points/buckets.hpp"

#include <atomic>
#include <bit>
#include <utility>

#include "batch/runtime/scratch.hpp"

namespace pairlane::detail {

Word* allocate_packed(Arena& arena, size_t words) {
  constexpr size_t kLineWords = core::kScratchAlignment / sizeof(Word);
  Word* const block = arena.allocate(words + kLineWords);
  return block + kLineWords - reinterpret_cast<std::uintptr_t>(block) / sizeof(Word) % kLineWords;
}

const Word* pack(const Context& context, const core::MultiScalarOps& ops, std::span<const Word* const> points,
                 unsigned images, Arena& arena) {
  const size_t words = static_cast<size_t>(std::popcount(images)) * ops.packed_words;
  Word* const packed = allocate_packed(arena, points.size() * words);
  context.in_steps(points.size(), ops.max_additions, [&](const Slice& slice) {
    ops.pack(points.subspan(slice.first, slice.count), images, packed + slice.first * words);
  });
  return packed;
}

Buckets::Buckets(const Context& context, const PairingOps& backend, Group group)
    : context_(context),
      group_(group),
      backend_(backend),
      ops_(*backend.of(group).multi_scalar),
      queue_(ops_.max_additions) {}

size_t Buckets::open(size_t count) {
  held_.resize(held_.size() + count);
  return held_.size() - count;
}

std::vector<Summand> Buckets::close() {
  while (queued_ > 0) flush();
  return std::exchange(held_, {});
}

void Buckets::unpack(std::span<const Summand> points, Word* all, std::span<const Word*> finite) const {
  std::vector<const Word*> packed;
  for (const Summand point : points) {
    if (!point.is_infinity()) packed.push_back(point.packed());
  }
  const size_t words = context_.curve.point_words(group_);
  std::vector<Word> unpacked(packed.size() * words);
  ops_.unpack(packed, unpacked.data());

  for (size_t k = 0, next = 0; k < points.size(); ++k) {
    if (points[k].is_infinity()) continue;
    Word* const point = std::copy_n(&unpacked[next++ * words], words, all + k * words) - words;
    if (points[k].is_negative()) context_.curve.negate_point(group_, point);
    finite[k] = point;
  }
}

std::vector<Summand> Buckets::join_turns(std::vector<Summand> lists) {
  const size_t count = lists.size() / 3;
  open(count);
  for (unsigned turns = 0; turns < 3; ++turns) {
    for (size_t first = 0; first < count; first += queue_.size()) {
      const auto some =
          std::span(lists).subspan(turns * count + first, std::min(queue_.size(), count - first));
      if (turns > 0) turn(some, turns);
      for (size_t k = 0; k < some.size(); ++k) add_if_finite(first + k, some[k]);
    }
  }
  return close();
}

void Buckets::reserve(size_t spares) {
  if (spare_.size() >= spares) return;
  Word* fresh = allocate_packed(arena_, (spares - spare_.size()) * ops_.packed_words);
  for (; spare_.size() < spares; fresh += ops_.packed_words) spare_.push_back(all_.emplace_back(fresh));
}

void Buckets::turn(std::span<Summand> points, unsigned turns) {
  reserve(points.size());
  std::vector<const Word*> from;
  std::vector<Word*> to;
  for (Summand& point : points) {
    if (point.is_infinity()) continue;
    from.push_back(point.packed());
    to.push_back(point.is_temporary() ? point.place() : spare_.back());
    if (!point.is_temporary()) spare_.pop_back();
    point = Summand(to.back(), point.is_negative(), true);
  }
  context_.take_turn([&] { ops_.turn(from, turns, to); });
}

// A sum has the sign of its first point, so the backend needs only to know whether the two signs differ.
void Buckets::flush() {
  const size_t count = std::exchange(queued_, 0);
  reserve(count);
  size_t spares = spare_.size();
  additions_.resize(count);
  for (size_t k = 0; k < count; ++k) {
    const auto& [a, b, bucket] = queue_[k];
    additions_[k] = {a.packed(), b.packed(), spare_[--spares], a.is_negative() != b.is_negative()};
  }
  context_.take_turn([&] { ops_.add_var(additions_, scratch_for(backend_)); });

  // A sum queues at most one addition, so it overwrites none that is still to be read.
  spare_.resize(spares + 3 * count);
  for (size_t k = 0; k < count; ++k) {
    const auto [a, b, bucket] = queue_[k];
    for (const Summand used : {a, b}) {
      spare_[spares] = used.place();
      spares += used.is_temporary() ? 1 : 0;
    }
    if (additions_[k].cancels) {
      spare_[spares++] = additions_[k].sum;
    } else {
      hold(bucket, Summand(additions_[k].sum, a.is_negative(), true));
    }
  }
  spare_.resize(spares);
}

unsigned BitSums::bits_per_digit(unsigned base) {
  return static_cast<unsigned>(std::bit_width(base / 2 - 1)) + 1;
}

size_t BitSums::most(unsigned base, unsigned digits) {
  return core::Uint<1>::power(base, digits).word[0] / 2;
}

size_t BitSums::open_row(unsigned base, unsigned digits, size_t first_bit) {
  return rows_.emplace_back(Row{buckets_.open(most(base, digits)), base, digits, first_bit}).first_bucket;
}

std::vector<Summand> BitSums::close(size_t bits) {
  std::vector<Summand> results(bits);
  while (!rows_.empty()) {
    const std::vector<Summand> sums = buckets_.close();
    for (const Row& row : std::exchange(rows_, {})) {
      const auto own = std::span(sums).subspan(row.first_bucket, most(row.base, row.digits));
      if (own.size() == 1) results.at(row.first_bit) = own.front();
      if (own.size() > 1) split(row, own);
    }
  }
  return results;
}

void BitSums::split(Row row, std::span<const Summand> sums) {
  if (row.digits == 1) row = {row.first_bucket, 2, bits_per_digit(row.base), row.first_bit};
  const unsigned half = row.digits / 2;
  const auto step = static_cast<int>(core::Uint<1>::power(row.base, half).word[0]);
  const size_t low_row = open_row(row.base, half, row.first_bit);
  const size_t high_row =
      open_row(row.base, row.digits - half, row.first_bit + size_t{half} * bits_per_digit(row.base));
  int low = 0;
  int high = 0;
  for (const Summand sum : sums) {
    if (++low > step / 2) {
      low -= step;
      ++high;
    }
    if (sum.is_infinity()) continue;
    add(low_row, low, sum.packed(), sum.is_negative());
    add(high_row, high, sum.packed(), sum.is_negative());
  }
}

// Each thread that joins in has buckets of its own, and pays some forty inversions to close them.
std::vector<const Word*> sum_by_bits(const Context& context, const PairingOps& backend, Group group,
                                     const Rows& rows, Arena& arena) {
  constexpr size_t kLeastAdditionsApart = 16384;
  Word* const all = arena.allocate(rows.bits * context.curve.point_words(group));
  std::vector<const Word*> sums(rows.bits);
  std::atomic<size_t> next = 0;
  const size_t most_threads =
      std::max<size_t>(std::min(rows.additions / kLeastAdditionsApart, rows.count), 1);
  context.run_apart(most_threads, [&](const Context& own, size_t /*part*/) {
    if (next >= rows.count) return;
    Buckets buckets(own, backend, group);
    BitSums bit_sums(buckets);
    for (size_t row = next++; row < rows.count; row = next++) rows.fill(bit_sums, row);
    buckets.unpack(bit_sums.close(rows.bits), all, sums);
  });
  return sums;
}

void join_bits_var(const Context& context, Group group, const std::vector<core::Sum>& sums) {
  context.spread(sums.size(), effort_in(group), [&](const Slice& slice) {
    slice.ops->of(group).multi_scalar->join_bits_var(slice.of(sums));
  });
}

}  // namespace pairlane::detail
