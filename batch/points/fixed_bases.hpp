// Multi-scalar multiplication on points that are known beforehand. A table has each point's multiple for each
// window, so that all windows share their buckets and hardly a doubling is left. The digits are Eisenstein's.
#pragma once

#include "batch/points/buckets.hpp"
#include "batch/points/multi_scalar.hpp"
#include "core/curve/eisenstein.hpp"

namespace pairlane::detail {

class BaseTable {
 public:
  // Scalar k multiplies point first_point + k.
  struct Sum {
    std::span<const Scalar256> terms;
    Word* out;
    size_t first_point = 0;
  };

  // The points must be in the subgroup. The table is best for sums of that length. It is in the form of the
  // context's wide backend, which therefore does its additions under any later context too.
  BaseTable(const Context& context, Group group, std::span<const Word* const> points, size_t length);

  [[nodiscard]] size_t size() const { return is_infinite_.size(); }
  [[nodiscard]] size_t bytes() const { return size() * entries() * entry_words() * sizeof(Word); }

  void sum_multiples_var(const Context& context, std::span<const Sum> sums) const;

  const Curve curve;

 private:
  // A scalar, with the place of its point. A part of a sum then knows where it starts.
  struct Term {
    size_t point;
    const Scalar256* scalar;
  };

  struct TermSum {
    std::span<const Term> terms;
    Word* out;
  };

  // For one point: image by image, window by window.
  [[nodiscard]] size_t entries() const { return images_ * windows_; }
  [[nodiscard]] size_t entry_words() const { return ops_.of(group_).multi_scalar->packed_words; }
  void fill(const Context& context, std::span<const Word* const> points, Word* entries) const;
  [[nodiscard]] std::vector<Summand> sum_by_orbits(const Context& context, Buckets& buckets,
                                                   std::span<const TermSum> sums) const;
  void weigh_orbits(const Context& context, Buckets& buckets, std::span<const Summand> by_orbit,
                    std::span<const TermSum> sums) const;

  const PairingOps& ops_;
  const Group group_;
  const size_t images_;  // the point, and on G2 its image under psi
  size_t width_ = 0, windows_ = 0;
  std::vector<core::Eisenstein> orbits_;
  std::vector<core::EisensteinDigit> digits_;
  std::vector<bool> is_infinite_;
  Arena arena_;
  const Word* table_;
};

}  // namespace pairlane::detail
