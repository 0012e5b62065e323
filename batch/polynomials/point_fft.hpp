// The FFT over G1, on public points of the subgroup.
//
// Multiplications are nearly all of the cost. One by the fourth root of 1, which is the cube of the curve's
// seed, takes a third of any other. So the radix is split (Duhamel and Hollmann, 1984): that has the fewest
// others.
#pragma once

#include "batch/points/buckets.hpp"
#include "batch/polynomials/domain.hpp"

namespace pairlane::detail {

// The points that it gives are packed for the context's wide backend, and last as long as this object.
class PointFft {
 public:
  explicit PointFft(const Context& context);

  // From coordinates and back, one point after another.
  std::vector<Summand> pack(std::span<const Word> points);
  [[nodiscard]] std::vector<Word> unpack(std::span<const Summand> points) const;

  // Replaces each run of `size` coefficients by the values at the first `size` of roots_of_unity().
  void transform(std::span<Summand> points, size_t size);

 private:
  using Blocks = std::vector<Summand*>;

  // Those of the blocks' points from `first` on, each with the one `count` further.
  void add_and_subtract(const Blocks& blocks, size_t first, size_t count);
  // The same points, each by the root of that order to its power.
  void multiply(const Blocks& blocks, size_t first, size_t order, std::span<const size_t> exponents);

  const Context& context_;
  const PairingOps& ops_;
  Buckets buckets_;
  Arena arena_;
};

}  // namespace pairlane::detail
