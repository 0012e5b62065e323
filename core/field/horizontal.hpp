// Horizontal SIMD: one pairing. An element's limbs lie along the vectors, where linear combinations are
// cheap. The independent products of one together() are transposed into the lanes of the vertical kernels.
#pragma once

#include "core/field/vertical.hpp"

namespace pairlane::core {

template <class CurveType, class Lanes>
class Horizontal {
  using Kernels = LimbKernels<CurveType, Lanes>;
  using R = typename Kernels::R;
  using Vec = typename Lanes::Vec;
  using Packed = typename Kernels::Limbs;
  using Element = Fp<Horizontal>;
  using Complex = Fp2<Horizontal>;
  static constexpr size_t kWidth = Lanes::kWidth;
  static constexpr size_t kLimbs = R::kLimbs;
  static constexpr size_t kVectors = (kLimbs + kWidth - 1) / kWidth;

 public:
  using Curve = CurveType;
  using Int = typename Curve::Int;
  using Constant = typename R::Digits;
  template <class Other>
  using LanesModulo = Vertical<Other, Lanes>;  // even one polynomial has enough to fill them
  static constexpr size_t kLanes = 1;
  static constexpr bool kPacksProducts = true;
  static constexpr Int kR = R::kR;

  // The lanes past the top limb are padding: they are defined, but mean nothing.
  struct Limbs {
    Vec vector[kVectors];
  };

  static constexpr Constant constant(const Int& x) { return R::split(Curve::kP.multiply(x, kR)); }

  PAIRLANE_KERNEL static void broadcast(Element& out, const Constant& x) {
    Word limbs[kVectors * kWidth]{};
    for (size_t i = 0; i < kLimbs; ++i) limbs[i] = x[i];
    for (size_t v = 0; v < kVectors; ++v)
      out.limbs.vector[v] = Lanes::template load<kWidth>(limbs + v * kWidth);
  }

  static void copy(Element& out, const Element& a) {
    PAIRLANE_UNROLL
    for (size_t v = 0; v < kVectors; ++v) out.limbs.vector[v] = a.limbs.vector[v];
  }

  PAIRLANE_KERNEL static void load_raw(Element& out, const Word* const* rows, size_t offset) {
    broadcast(out, R::split(Int::read(rows[0] + offset)));
  }

  PAIRLANE_KERNEL static void store_raw(Int* out, const Element& a) {
    Word limbs[kLimbs];
    PAIRLANE_UNROLL
    for (size_t i = 0; i < kLimbs; ++i) limbs[i] = a.limbs.vector[i / kWidth][i % kWidth];
    *out = R::join(limbs);
  }

  static LaneMask is_zero(const Element& a) {
    Int x;
    store_raw(&x, a);
    return x.is_zero();
  }

  PAIRLANE_KERNEL static void assign_if(LaneMask mask, Element& out, const Element& value) {
    const Vec chosen = Lanes::splat(mask_of(mask & 1));
    PAIRLANE_UNROLL
    for (size_t v = 0; v < kVectors; ++v) {
      out.limbs.vector[v] = out.limbs.vector[v] ^ ((out.limbs.vector[v] ^ value.limbs.vector[v]) & chosen);
    }
  }

  // As in the vertical field, with the single carry as a move across lanes.
  template <class T, Weight... kWeights>
  PAIRLANE_KERNEL static void combine(T& out, const Combination<T, kWeights...>& value) {
    static_assert((kWeights.total() + ...) <= kMaxTotalWeight);
    Limbs sum[T::kDegree];
    sum_terms<0>(sum[0], value);
    if constexpr (T::kDegree == 2) sum_terms<1>(sum[1], value);
    PAIRLANE_UNROLL
    for (size_t part = 0; part < T::kDegree; ++part) shrink(out.part(part).limbs, sum[part]);
  }

  template <class First, class... Rest>
  PAIRLANE_INLINE static void evaluate(const Assignment<First>& first, const Assignment<Rest>&... rest) {
    static_assert((std::same_as<typename First::Result, typename Rest::Result> && ...));
    const Job<typename First::Result> jobs[] = {job(first.out, first.value), job(rest.out, rest.value)...};
    constexpr std::array kCounts{kTermsOf<First>, kTermsOf<Rest>...};
    if constexpr (is_faster_apart<typename First::Result>(kCounts)) {
      run_apart<kCounts>(jobs);
    } else {
      run(jobs, kCounts.size());
    }
  }

 private:
  struct Row {
    constexpr Row(const Constant& limbs) {
      for (size_t i = 0; i < kLimbs; ++i) word[i] = limbs[i];
    }
    PAIRLANE_INLINE Vec operator[](size_t v) const { return Lanes::template load<kWidth>(word + v * kWidth); }

    alignas(sizeof(Vec)) Word word[kVectors * kWidth]{};
  };

  static constexpr Row kComplement = R::kComplement;
  template <unsigned kCount>
  static constexpr Row kBias = R::bias(kCount);
  static constexpr Limbs kZero{};

  template <size_t kPart, class T, Weight... kWeights>
  PAIRLANE_INLINE static void sum_terms(Limbs& out, const Combination<T, kWeights...>& sum) {
    constexpr unsigned kDeficit = (kWeights.deficit(kPart) + ...);
    PAIRLANE_UNROLL
    for (size_t v = 0; v < kVectors; ++v) {
      Vec limbs{};
      if constexpr (kDeficit > 0) limbs = (*opaque(&kBias<kDeficit>))[v];
      const T* const* term = sum.term;
      ((Kernels::template add_multiple<kWeights.entry(kPart, 0)>(limbs, (*term)->part(0).limbs.vector[v]),
        Kernels::template add_multiple<kWeights.entry(kPart, 1)>(limbs, (*term)->part(1).limbs.vector[v]),
        ++term),
       ...);
      out.vector[v] = limbs;
    }
  }

  PAIRLANE_INLINE static void shrink(Limbs& out, const Limbs& sum) {
    const Row& complement = *opaque(&kComplement);
    const Vec q = Kernels::quotient(Lanes::template spread<R::kTop % kWidth>(sum.vector[kVectors - 1]));
    Vec below{};
    PAIRLANE_UNROLL
    for (size_t v = 0; v < kVectors; ++v) {
      Vec x;
      Vec carry;
      if constexpr (R::kIfma) {
        x = Lanes::add_low(sum.vector[v], q, complement[v]);
        carry = Lanes::add_high(Vec{}, q, complement[v]) + (x >> R::kBits);
      } else {
        x = sum.vector[v] + Lanes::multiply(q, complement[v]);
        carry = x >> R::kBits;
      }
      out.vector[v] = (x & Lanes::splat(R::kMask)) + Lanes::shift_up(below, carry);
      below = carry;
    }
  }

  // One sum of products, with a pointer to each part of each operand.
  template <class T>
  struct Job {
    T* out;
    size_t count;
    const Limbs* left[kMaxProducts][T::kDegree];
    const Limbs* right[kMaxProducts][T::kDegree];
  };

  template <class T, size_t kCount>
  PAIRLANE_INLINE static Job<T> job(T* out, const Products<T, kCount>& sum) {
    Job<T> result;
    result.out = out;
    result.count = kCount;
    PAIRLANE_UNROLL
    for (size_t k = 0; k < kMaxProducts; ++k) {
      PAIRLANE_UNROLL
      for (size_t part = 0; part < T::kDegree; ++part) {
        result.left[k][part] = k < kCount ? &sum.left[k]->part(part).limbs : &kZero;
        result.right[k][part] = k < kCount ? &sum.right[k]->part(part).limbs : &kZero;
      }
    }
    return result;
  }

  template <class T>
  PAIRLANE_INLINE static Job<T> job(T* out, const Square<T>& x) {
    return job(out, *x.base * *x.base);
  }

  PAIRLANE_INLINE static Job<Complex> job(Complex* out, const Scaled<Horizontal>& x) {
    Job<Complex> result = job(out, *x.value * *x.value);
    result.right[0][0] = &x.factor->limbs;
    result.right[0][1] = &kZero;
    return result;
  }

  PAIRLANE_INLINE static void pack(Packed& out, const Limbs* const (&rows)[kWidth]) {
    Vec carry{};
    PAIRLANE_UNROLL
    for (size_t v = 0; v < kVectors; ++v) {
      Vec block[kWidth];
      PAIRLANE_UNROLL
      for (size_t lane = 0; lane < kWidth; ++lane) block[lane] = rows[lane]->vector[v];
      Lanes::transpose(block);
      PAIRLANE_UNROLL
      for (size_t j = 0; j < kWidth; ++j) {
        if (v * kWidth + j >= kLimbs) break;
        const Vec limb = Kernels::operand_limb(block[j], carry);
        out.limb[v * kWidth + j] = R::kIfma ? limb & Lanes::splat(R::kMask) : limb;
      }
    }
  }

  PAIRLANE_INLINE static void unpack(Limbs* const (&rows)[kWidth], const Packed& packed) {
    PAIRLANE_UNROLL
    for (size_t v = 0; v < kVectors; ++v) {
      Vec block[kWidth];
      PAIRLANE_UNROLL
      for (size_t j = 0; j < kWidth; ++j)
        block[j] = v * kWidth + j < kLimbs ? packed.limb[v * kWidth + j] : Vec{};
      Lanes::transpose(block);
      PAIRLANE_UNROLL
      for (size_t lane = 0; lane < kWidth; ++lane) rows[lane]->vector[v] = block[lane];
    }
  }

  // The jobs of one pass through a kernel. Lanes past the last job repeat it, and write the same result.
  template <class T, size_t kSlots>
  struct Pass {
    PAIRLANE_INLINE Pass(const Job<T>* jobs, size_t count) {
      PAIRLANE_UNROLL
      for (size_t slot = 0; slot < kSlots; ++slot) {
        job[slot] = jobs + std::min(slot, count - 1);
        terms.count = std::max(terms.count, job[slot]->count);
      }
    }

    // With a slot a lane, every lane takes `part`. With a slot two lanes, each lane takes its own part.
    static constexpr size_t kSpan = kWidth / kSlots;

    PAIRLANE_INLINE void gather(Packed& left, Packed& right, size_t k, size_t part = 0) const {
      const Limbs* rows[kWidth];
      PAIRLANE_UNROLL
      for (size_t lane = 0; lane < kWidth; ++lane)
        rows[lane] = job[lane / kSpan]->left[k][part + lane % kSpan];
      pack(left, rows);
      PAIRLANE_UNROLL
      for (size_t lane = 0; lane < kWidth; ++lane)
        rows[lane] = job[lane / kSpan]->right[k][part + lane % kSpan];
      pack(right, rows);
    }

    PAIRLANE_INLINE void scatter(const Packed& result, size_t part = 0) const {
      Limbs* rows[kWidth];
      PAIRLANE_UNROLL
      for (size_t lane = 0; lane < kWidth; ++lane)
        rows[lane] = &job[lane / kSpan]->out->part(part + lane % kSpan).limbs;
      unpack(rows, result);
    }

    const Job<T>* job[kSlots];
    typename Kernels::Terms terms{};
  };

  // A job a lane.
  template <class T>
  PAIRLANE_KERNEL static void run_whole(const Job<T>* jobs, size_t count) {
    Pass<T, kWidth> pass(jobs, count);
    Packed left[kMaxProducts][T::kDegree];
    Packed right[kMaxProducts][T::kDegree];
    for (size_t k = 0; k < pass.terms.count; ++k) {
      for (size_t part = 0; part < T::kDegree; ++part) pass.gather(left[k][part], right[k][part], k, part);
      pass.terms.left[k] = left[k];
      pass.terms.right[k] = right[k];
    }
    Packed result[T::kDegree];
    if constexpr (T::kDegree == 1) Kernels::sum_of_products(result[0], pass.terms);
    if constexpr (T::kDegree == 2) Kernels::complex_sum_of_products(result, pass.terms);
    for (size_t part = 0; part < T::kDegree; ++part) pass.scatter(result[part], part);
  }

  // A job in two lanes: two products a term and one reduction, where a whole lane costs three and two.
  PAIRLANE_KERNEL static void run_split(const Job<Complex>* jobs, size_t count) {
    Pass<Complex, kWidth / 2> pass(jobs, count);
    Packed left[kMaxProducts][2];
    Packed right[kMaxProducts][2];
    for (size_t k = 0; k < pass.terms.count; ++k) {
      Packed a;
      Packed b;
      pass.gather(a, b, k);
      PAIRLANE_UNROLL
      for (size_t i = 0; i < kLimbs; ++i) {
        left[k][0].limb[i] = Lanes::template within_pairs<0, 0>(a.limb[i]);
        left[k][1].limb[i] = Lanes::template within_pairs<1, 1>(a.limb[i]);
        right[k][0].limb[i] = b.limb[i];
        right[k][1].limb[i] = Lanes::template within_pairs<1, 0>(b.limb[i]);
      }
      pass.terms.left[k] = left[k];
      pass.terms.right[k] = right[k];
    }
    Packed result;
    Kernels::alternating_sum_of_products(result, pass.terms);
    pass.scatter(result);
  }

  template <class T>
  PAIRLANE_INLINE static void run(const Job<T>* jobs, size_t count) {
    PAIRLANE_UNROLL
    for (size_t done = 0; done < count; done += kWidth) {
      if constexpr (T::kDegree == 2) {
        if (2 * (count - done) <= kWidth) return run_split(jobs + done, count - done);
      }
      run_whole(jobs + done, count - done);
    }
  }

  template <class Expression>
  static constexpr size_t kTermsOf = [] {
    if constexpr (requires { &Expression::left; }) return std::extent_v<decltype(Expression::left)>;
    return size_t{1};
  }();

  // The time of run(), in eighths of a product. A pass takes as long as the job with the most terms.
  template <class T>
  static constexpr size_t cost(std::span<const size_t> counts) {
    size_t total = 0;
    for (size_t done = 0; done < counts.size(); done += kWidth) {
      const auto pass = counts.subspan(done, std::min(kWidth, counts.size() - done));
      const size_t terms = std::ranges::max(pass);
      if (T::kDegree == 1) total += 11 * terms + 11;
      if (T::kDegree == 2) total += 2 * pass.size() <= kWidth ? 19 * terms + 11 : 30 * terms + 20;
    }
    return total;
  }

  // Where lanes are free, the terms of a sum can each have their own, and be added afterwards.
  template <class T, size_t kJobs>
  static constexpr bool is_faster_apart(const std::array<size_t, kJobs>& counts) {
    std::array<size_t, kJobs * kMaxProducts> ones{};
    size_t terms = 0;
    for (const size_t count : counts) terms += count;
    ones.fill(1);
    return cost<T>(std::span(ones).first(terms)) + (terms - kJobs) * 2 * T::kDegree < cost<T>(counts);
  }

  template <auto kCounts, class T>
  PAIRLANE_INLINE static void run_apart(const Job<T>* jobs) {
    constexpr size_t kJobs = kCounts.size();
    T products[kJobs][kMaxProducts];
    Job<T> terms[kJobs * kMaxProducts];
    size_t count = 0;
    PAIRLANE_UNROLL
    for (size_t n = 0; n < kJobs; ++n) {
      PAIRLANE_UNROLL
      for (size_t k = 0; k < kMaxProducts; ++k, ++count) {
        if (k == kCounts[n]) break;
        terms[count].out = kCounts[n] == 1 ? jobs[n].out : &products[n][k];
        terms[count].count = 1;
        PAIRLANE_UNROLL
        for (size_t part = 0; part < T::kDegree; ++part) {
          terms[count].left[0][part] = jobs[n].left[k][part];
          terms[count].right[0][part] = jobs[n].right[k][part];
        }
      }
    }
    run(terms, count);
    static_assert(kMaxProducts == 3);
    PAIRLANE_UNROLL
    for (size_t n = 0; n < kJobs; ++n) {
      if (kCounts[n] == 2) *jobs[n].out = products[n][0] + products[n][1];
      if (kCounts[n] == 3) *jobs[n].out = products[n][0] + products[n][1] + products[n][2];
    }
  }
};

}  // namespace pairlane::core
