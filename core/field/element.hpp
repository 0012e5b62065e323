// Elements of Fp and Fp2 = Fp[i], and the notation that every formula is written in.
//
// A field F holds F::kLanes independent instances in each element, and has two arithmetic operations:
//
//   a linear combination      Fp2<F> d = a - b + times<kXi>(c);
//   sums of products          together(set(x, a * b + c * d), set(y, square(e)));
//
// The operators only collect pointers. The work is done when an expression becomes an element, with one
// reduction however many terms it has. Both operations take and give elements within one bound, and each
// field proves that at compile time, so no formula can overflow a limb. The sums given to together() are
// independent: a vertical field computes them in turn, a horizontal one side by side in its lanes.
#pragma once

#include <concepts>

#include "core/field/lane_io.hpp"
#include "core/field/weight.hpp"

namespace pairlane::core {

template <class F>
struct Fp;
template <class F>
struct Fp2;

template <class T, Weight... kWeights>
struct Combination {
  using Value = T;
  const T* term[sizeof...(kWeights)];
};

template <class T, size_t kCount>
struct Products {
  static_assert(kCount <= kMaxProducts);
  using Result = T;
  const T* left[kCount];
  const T* right[kCount];
};

template <class T>
struct Square {
  using Result = T;
  const T* base;
};

template <class F>
struct Scaled {
  using Result = Fp2<F>;
  const Fp2<F>* value;
  const Fp<F>* factor;
};

template <class Expression>
struct Assignment {
  typename Expression::Result* out;
  Expression value;
};

template <class Expression, class T>
concept ProductIn = std::same_as<typename Expression::Result, T>;

// An assignment may overwrite its own operands, but not those of another in the same call.
template <class Expression>
PAIRLANE_INLINE Assignment<Expression> set(typename Expression::Result& out, const Expression& value) {
  return {&out, value};
}

template <class First, class... Rest>
PAIRLANE_INLINE void together(const Assignment<First>& first, const Assignment<Rest>&... rest) {
  First::Result::Field::evaluate(first, rest...);
}

template <class F>
struct Fp {
  using Field = F;
  using Value = Fp;
  static constexpr size_t kDegree = 1;

  typename F::Limbs limbs;

  Fp() = default;
  Fp(const Fp& other) { *this = other; }
  Fp(const typename F::Constant& constant) { F::broadcast(*this, constant); }
  template <Weight... kWeights>
  Fp(const Combination<Fp, kWeights...>& value) {
    F::combine(*this, value);
  }
  template <ProductIn<Fp> Expression>
  Fp(const Expression& value) {
    together(set(*this, value));
  }
  ~Fp() = default;

  Fp& operator=(const Fp& other) {  // NOLINT(bugprone-unhandled-self-assignment): it copies limb by limb
    F::copy(*this, other);
    return *this;
  }
  template <Weight... kWeights>
  Fp& operator=(const Combination<Fp, kWeights...>& value) {
    F::combine(*this, value);
    return *this;
  }
  template <ProductIn<Fp> Expression>
  Fp& operator=(const Expression& value) {
    together(set(*this, value));
    return *this;
  }

  static Fp zero() { return kZero; }
  static Fp one() { return kOne; }

  Fp& part(size_t /*index*/) { return *this; }
  [[nodiscard]] const Fp& part(size_t /*index*/) const { return *this; }

  friend Products<Fp, 1> operator*(const Fp& a, const Fp& b) { return {{&a}, {&b}}; }
  friend Square<Fp> square(const Fp& a) { return {&a}; }

 private:
  static constexpr typename F::Constant kZero = F::constant({0});
  static constexpr typename F::Constant kOne = F::constant({1});
};

template <class F>
struct Fp2 {
  using Field = F;
  using Value = Fp2;
  static constexpr size_t kDegree = 2;

  Fp<F> re, im;

  Fp2() = default;
  template <class Re, class Im>
  Fp2(const Re& real, const Im& imaginary) : re(real), im(imaginary) {}
  template <Weight... kWeights>
  Fp2(const Combination<Fp2, kWeights...>& value) {
    F::combine(*this, value);
  }
  template <ProductIn<Fp2> Expression>
  Fp2(const Expression& value) {
    together(set(*this, value));
  }

  template <Weight... kWeights>
  Fp2& operator=(const Combination<Fp2, kWeights...>& value) {
    F::combine(*this, value);
    return *this;
  }
  template <ProductIn<Fp2> Expression>
  Fp2& operator=(const Expression& value) {
    together(set(*this, value));
    return *this;
  }

  static Fp2 zero() { return {Fp<F>::zero(), Fp<F>::zero()}; }
  static Fp2 one() { return {Fp<F>::one(), Fp<F>::zero()}; }

  Fp<F>& part(size_t index) { return index == 0 ? re : im; }
  [[nodiscard]] const Fp<F>& part(size_t index) const { return index == 0 ? re : im; }

  friend Products<Fp2, 1> operator*(const Fp2& a, const Fp2& b) { return {{&a}, {&b}}; }
  friend Scaled<F> operator*(const Fp2& a, const Fp<F>& b) { return {&a, &b}; }
  friend Square<Fp2> square(const Fp2& a) { return {&a}; }
};

template <class T, size_t kCount>
PAIRLANE_INLINE Products<T, kCount + 1> operator+(const Products<T, kCount>& a, const Products<T, 1>& b) {
  Products<T, kCount + 1> sum;
  PAIRLANE_UNROLL
  for (size_t k = 0; k < kCount; ++k) {
    sum.left[k] = a.left[k];
    sum.right[k] = a.right[k];
  }
  sum.left[kCount] = b.left[0];
  sum.right[kCount] = b.right[0];
  return sum;
}

// An element or a combination.
template <class X>
concept Linear = requires {
  X::Value::kDegree;
};

template <Weight kFactor, class T, Weight... kWeights>
PAIRLANE_INLINE Combination<T, (kFactor * kWeights)...> times(const Combination<T, kWeights...>& x) {
  Combination<T, (kFactor * kWeights)...> scaled;
  PAIRLANE_UNROLL
  for (size_t k = 0; k < sizeof...(kWeights); ++k) scaled.term[k] = x.term[k];
  return scaled;
}

template <Weight kFactor, class T>
requires std::same_as<T, typename T::Value> PAIRLANE_INLINE Combination<T, kFactor> times(const T& x) {
  return {{&x}};
}

template <int kFactor, Linear X>
PAIRLANE_INLINE auto times(const X& x) {
  return times<Weight{kFactor}>(x);
}

template <class T, Weight... kFirst, Weight... kSecond>
PAIRLANE_INLINE Combination<T, kFirst..., kSecond...> concatenate(const Combination<T, kFirst...>& a,
                                                                  const Combination<T, kSecond...>& b) {
  Combination<T, kFirst..., kSecond...> sum;
  PAIRLANE_UNROLL
  for (size_t k = 0; k < sizeof...(kFirst); ++k) sum.term[k] = a.term[k];
  PAIRLANE_UNROLL
  for (size_t k = 0; k < sizeof...(kSecond); ++k) sum.term[sizeof...(kFirst) + k] = b.term[k];
  return sum;
}

template <Linear A, Linear B>
PAIRLANE_INLINE auto operator+(const A& a, const B& b) {
  return concatenate(times<1>(a), times<1>(b));
}

template <Linear A, Linear B>
PAIRLANE_INLINE auto operator-(const A& a, const B& b) {
  return concatenate(times<1>(a), times<-1>(b));
}

template <Linear A>
PAIRLANE_INLINE auto operator-(const A& a) {
  return times<-1>(a);
}

template <class F>
LaneMask is_zero(const Fp<F>& a) {
  return F::is_zero(a);
}

template <class F>
LaneMask is_zero(const Fp2<F>& a) {
  return F::is_zero(a.re) & F::is_zero(a.im);
}

template <Linear A, Linear B>
LaneMask equal(const A& a, const B& b) {
  return is_zero(typename A::Value(a - b));
}

// In the lanes of the mask, `out` takes the value.
template <class F>
void assign_if(LaneMask mask, Fp<F>& out, const Fp<F>& value) {
  F::assign_if(mask, out, value);
}

template <class F>
void assign_if(LaneMask mask, Fp2<F>& out, const Fp2<F>& value) {
  F::assign_if(mask, out.re, value.re);
  F::assign_if(mask, out.im, value.im);
}

template <class F>
Fp2<F> conjugate(const Fp2<F>& a) {
  return {a.re, -a.im};
}

template <class F>
Fp<F> norm(const Fp<F>& a) {
  return a;
}

template <class F>
auto norm(const Fp2<F>& a) {
  if constexpr (F::Curve::kISquared == -1) {
    return a.re * a.re + a.im * a.im;
  } else {
    return Fp<F>(a.re * a.re + a.im * times<-F::Curve::kISquared>(a.im));
  }
}

}  // namespace pairlane::core
