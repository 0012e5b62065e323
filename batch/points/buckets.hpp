// Sums of public points by batched affine addition, and the bucket method on top of that. Each object works
// for one thread, on one backend. The points may be outside the subgroup.
#pragma once

#include "batch/runtime/context.hpp"

namespace pairlane::detail {

// Room for packed points, each of which starts a cache line.
Word* allocate_packed(Arena& arena, size_t words);

// Gives the images of each point that `images` asks for, as MultiScalarOps::pack does. None may be infinity.
const Word* pack(const Context& context, const core::MultiScalarOps& ops, std::span<const Word* const> points,
                 unsigned images, Arena& arena);

// A packed point or its negative. The default is infinity. The flags are in the low bits of the address.
class Summand {
 public:
  Summand() = default;
  explicit Summand(const Word* packed, bool negative = false, bool temporary = false)
      : tagged_(reinterpret_cast<const std::byte*>(packed) + (negative ? 1 : 0) + (temporary ? 2 : 0)) {}

  [[nodiscard]] bool is_infinity() const { return tagged_ == nullptr; }
  [[nodiscard]] const Word* packed() const { return reinterpret_cast<const Word*>(tagged_ - flags()); }
  [[nodiscard]] bool is_negative() const { return (flags() & 1) != 0; }
  // Whether it is a partial sum, whose memory is used again once it has been added.
  [[nodiscard]] bool is_temporary() const { return (flags() & 2) != 0; }
  // Only a temporary's may be written.
  [[nodiscard]] Word* place() const { return const_cast<Word*>(packed()); }  // NOLINT(*-const-cast)
  // The same point or its negative, for one that is added more than once.
  [[nodiscard]] Summand kept(bool negates = false) const {
    return is_infinity() ? *this : Summand(packed(), is_negative() != negates);
  }

 private:
  [[nodiscard]] size_t flags() const { return reinterpret_cast<std::uintptr_t>(tagged_) & 3; }

  const std::byte* tagged_ = nullptr;
};

// A bucket holds at most one point. When a second comes the two join a queue, and their sum comes back once
// the queue is long enough to share an inversion. So the work does not depend on how the points are spread.
class Buckets {
 public:
  Buckets(const Context& context, const PairingOps& backend, Group group);

  // Adds that many empty buckets, and returns the first.
  size_t open(size_t count);

  // The point must not be infinity.
  void add(size_t bucket, Summand point) {
    hold(bucket, point);
    while (queued_ == queue_.size()) flush();
  }

  void add_if_finite(size_t bucket, Summand point) {
    if (!point.is_infinity()) add(bucket, point);
  }

  // Gives each bucket's sum, which lasts as long as this object, and leaves no bucket.
  std::vector<Summand> close();
  // Takes three lists of one length, and gives the sums of the first, w times the second and w^2 times the
  // third, for the w of MultiScalarOps::turn. There must be no bucket.
  std::vector<Summand> join_turns(std::vector<Summand> lists);
  // Takes back the memory of every sum that it has given.
  void forget_sums() { spare_ = all_; }
  // Writes point k's coordinates to place k of `all`, and sets finite[k] to them, unless it is infinity.
  void unpack(std::span<const Summand> points, Word* all, std::span<const Word*> finite) const;

 private:
  struct Pending {
    Summand a, b;
    size_t bucket;
  };

  // Whether a bucket is full cannot be predicted, so this does not branch on it.
  void hold(size_t bucket, Summand point) {
    const Summand held = held_[bucket];
    const Summand next[] = {point, {}};
    queue_[queued_] = {held, point, bucket};
    queued_ += held.is_infinity() ? 0 : 1;
    held_[bucket] = next[held.is_infinity() ? 0 : 1];
  }

  void reserve(size_t spares);
  void turn(std::span<Summand> points, unsigned turns);
  void flush();

  const Context& context_;
  const Group group_;
  const PairingOps& backend_;
  const core::MultiScalarOps& ops_;
  Arena arena_;
  std::vector<Summand> held_;
  std::vector<Pending> queue_;
  size_t queued_ = 0;
  std::vector<core::Addition> additions_;
  std::vector<Word*> all_, spare_;  // places for sums
};

// Turns sums of small multiples into sums by bits: S[0], S[1], ..., which stand for S[0] + 2 S[1] + ...
//
// A row takes multipliers of `digits` balanced digits, with a bucket for each magnitude. Each bucket then
// goes into two rows of half as many digits, until one is left. That takes no more additions than running
// sums do, and they are independent.
class BitSums {
 public:
  explicit BitSums(Buckets& buckets) : buckets_(buckets) {}

  // The bits that a balanced digit needs: 1 in base 2 or 3.
  static unsigned bits_per_digit(unsigned base);
  // The largest magnitude of a row's multipliers.
  static size_t most(unsigned base, unsigned digits);

  // Returns the row's name for add(). Its digit k becomes the bit sums from first_bit + k bits_per_digit()
  // on, which no other row may have.
  size_t open_row(unsigned base, unsigned digits, size_t first_bit);

  void add(size_t row, int multiplier, const Word* packed, bool negative = false) {
    if (multiplier == 0) return;
    buckets_.add(row + static_cast<size_t>(std::abs(multiplier)) - 1,
                 Summand(packed, negative != (multiplier < 0)));
  }

  // Gives the sums for the first `bits` bits, which must cover every row.
  std::vector<Summand> close(size_t bits);

 private:
  struct Row {
    size_t first_bucket;
    unsigned base, digits;
    size_t first_bit;
  };

  void split(Row row, std::span<const Summand> sums);

  Buckets& buckets_;
  std::vector<Row> rows_;
};

// The rows of a BitSums, which have that many bit sums and about that many additions in all.
struct Rows {
  size_t count, bits, additions;
  std::function<void(BitSums&, size_t)> fill;  // opens and fills one row, on any thread
};

// Gives the bit sums' coordinates, or null for infinity. Threads that are idle take some of the rows.
std::vector<const Word*> sum_by_bits(const Context& context, const PairingOps& backend, Group group,
                                     const Rows& rows, Arena& arena);

// Gives each sum of bits its value. The terms are as MultiScalarOps::join_bits_var takes them.
void join_bits_var(const Context& context, Group group, const std::vector<core::Sum>& sums);

}  // namespace pairlane::detail
