// Short polynomials over the scalars, one in each lane: the NTT both ways, and evaluation from values.
//
// Values are in bit-reversed order. Everything here is linear in them, so they skip Montgomery's form.
#pragma once

#include "core/field/lane_group.hpp"
#include "core/field/transfer.hpp"
#include "core/poly/domain.hpp"

namespace pairlane::core {

template <class F>
class Transforms {
  using Fr = Fp<F>;
  static constexpr const auto& kR = F::Curve::kP;

 public:
  // Cooley and Tukey's: the remainder by X^2m - root[j] becomes those by X^m - root[2j] and X^m + root[2j].
  static void ntt(std::span<const Transform> items, TransformShape shape, Scratch scratch) {
    run(items, shape, scratch, [&](Transforms& self, const Fr& shift) {
      self.scale(shape.size, Fr::one(), shift);
      for (size_t half = shape.size / 2; half > 0; half /= 2) {
        self.twist(shape.size, half, false);
        self.add_and_subtract(shape.size, half);
      }
    });
  }

  static void inverse_ntt(std::span<const Transform> items, TransformShape shape, Scratch scratch) {
    run(items, shape, scratch, [&](Transforms& self, const Fr& shift) {
      Fr over_size = Fr::one();
      for (size_t half = 1; half < shape.size; half *= 2) {
        self.add_and_subtract(shape.size, half);
        self.twist(shape.size, half, true);
        over_size = over_size * constant<F, kR.reciprocal(2)>();
      }
      self.scale(shape.size, over_size, shift);
    });
  }

  static void evaluate(std::span<const Evaluation> items, Scratch scratch) {
    Transforms& self = start(scratch);
    for (size_t first = 0; first < items.size(); first += F::kLanes) {
      const LaneGroup<F, const Evaluation> group(items, first);
      const Sources<F> from = group.sources([](const Evaluation& item) { return item.values->word; });
      for (size_t i = 0; i < kRowLength; ++i) load_raw(self.values_[i], from, i);
      Fr z;
      load(z, group.sources([](const Evaluation& item) { return item.point.word; }), 0);
      store_raw(group.destinations([](const Evaluation& item) { return item.out->word; }), 0,
                self.value_at(z));
    }
  }

 private:
  static constexpr auto kRoots = [] {
    std::array<Scalar256, kMaxTransformSize> roots{};
    fill_bit_reversed(roots, kR, F::Curve::root_of_unity(roots.size()));
    std::array<typename F::Constant, kMaxTransformSize> constants{};
    for (size_t j = 0; j < roots.size(); ++j) constants[j] = F::constant(roots[j]);
    return constants;
  }();

  static Transforms& start(Scratch scratch) {
    auto& self = *reinterpret_cast<Transforms*>(scratch);
    for (size_t j = 0; j < kRoots.size(); ++j) F::broadcast(self.roots_[j], kRoots[j]);
    return self;
  }

  static void run(std::span<const Transform> items, TransformShape shape, Scratch scratch,
                  const auto& transform) {
    Transforms& self = start(scratch);
    for (size_t first = 0; first < items.size(); first += F::kLanes) {
      const LaneGroup<F, const Transform> group(items, first);
      const Sources<F> from = group.sources([](const Transform& item) { return item.in->word; });
      const Destinations<F> to = group.destinations([](const Transform& item) { return item.out->word; });
      Fr shift;
      load(shift, group.sources([](const Transform& item) { return item.shift.word; }), 0);
      for (size_t i = 0; i < shape.size; ++i) load_raw(self.values_[i], from, i * shape.stride);
      transform(self, shift);
      for (size_t i = 0; i < shape.size; ++i) store_raw(to, i * shape.stride, self.values_[i]);
    }
  }

  // Multiplies value i by factor ratio^i.
  void scale(size_t size, Fr factor, const Fr& ratio) {
    for (size_t i = 0; i < size; ++i) {
      Fr next;
      together(set(values_[i], values_[i] * factor), set(next, factor * ratio));
      factor = next;
    }
  }

  void add_and_subtract(size_t size, size_t half) {
    for (size_t i = 0; i < size; i = (i + half + 1) & ~half) {
      const Fr sum = values_[i] + values_[i + half];
      values_[i + half] = values_[i] - values_[i + half];
      values_[i] = sum;
    }
  }

  // Multiplies the upper half of each block j by root 2j, or by its inverse. Block 0 has the root 1, and is
  // taken only to make up a pair.
  void twist(size_t size, size_t half, bool inverts) {
    const auto root = [&](size_t i) -> const Fr& {
      const size_t j = (i >> std::countr_zero(half)) - 1;
      return roots_[inverts ? inverse_root(j) : j];
    };
    for (size_t i = half == 1 ? 1 : 3 * half; i < size;) {
      const size_t next = (i + 1) | half;
      together(set(values_[i], values_[i] * root(i)), set(values_[next], values_[next] * root(next)));
      i = (next + 1) | half;
    }
  }

  // The barycentric formula, as n f(z) = z N(z) - (z^n - 1) sum f(x), where N(z)/(z^n - 1) = sum f(x)/(z -
  // x). Those fractions are added in pairs, x with -x, so nothing is divided and z may be one of the x.
  Fr value_at(const Fr& z) {
    Fr power = z;
    Fr total = Fr::zero();
    for (size_t count = kRowLength; count > 1; count /= 2) {
      for (size_t i = 0; i < count; i += 4) {
        const Fr* const f = values_ + i;
        const Fr sum[] = {f[0] + f[1], f[2] + f[3]};
        const Fr difference[] = {f[0] - f[1], f[2] - f[3]};
        if (count == kRowLength) total = total + sum[0] + sum[1];
        together(set(values_[i / 2], power * sum[0] + roots_[i] * difference[0]),
                 set(values_[i / 2 + 1], power * sum[1] + roots_[i + 2] * difference[1]));
      }
      power = square(power);
    }
    return Fr(z * values_[0] + Fr(Fr::one() - power) * total) * constant<F, kR.reciprocal(kRowLength)>();
  }

  Fr roots_[kMaxTransformSize];
  Fr values_[kMaxTransformSize];
};

}  // namespace pairlane::core
