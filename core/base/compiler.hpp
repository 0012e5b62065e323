// What we ask of GCC and Clang beyond the standard.
#pragma once

#define PAIRLANE_INLINE [[gnu::always_inline]] inline
// Leaf kernels stay out of line: inlined into the tower, they overflow the instruction cache.
#define PAIRLANE_KERNEL [[gnu::noinline]]
// A kernel that takes in everything it calls, but for other kernels. GCC stops at a function that is
// PAIRLANE_INLINE, and may leave that one's lambdas out of line: keep it for the leaves.
#define PAIRLANE_FLAT_KERNEL [[gnu::noinline, gnu::flatten]]
// Unrolls a loop of constant length, so that the arrays it indexes can live in registers.
// Not where a sanitizer watches the kernels, which would then take minutes to compile.
#if defined(PAIRLANE_SANITIZED) && !defined(PAIRLANE_SPARE_KERNELS)
#define PAIRLANE_UNROLL
#else
#define PAIRLANE_UNROLL _Pragma("GCC unroll 64")
#endif
#define PAIRLANE_NO_UNROLL _Pragma("GCC unroll 1")

#define PAIRLANE_PRAGMA(text) _Pragma(#text)

// Code between these may use the named instruction sets. See core/backend/prelude.hpp for the rules.
#ifdef __clang__
#define PAIRLANE_BEGIN_TARGET(sets) \
  PAIRLANE_PRAGMA(clang attribute push(__attribute__((target(sets))), apply_to = function))
#define PAIRLANE_END_TARGET PAIRLANE_PRAGMA(clang attribute pop)
#else
#define PAIRLANE_BEGIN_TARGET(sets) PAIRLANE_PRAGMA(GCC push_options) PAIRLANE_PRAGMA(GCC target(sets))
#define PAIRLANE_END_TARGET PAIRLANE_PRAGMA(GCC pop_options)
#endif

namespace pairlane::core {

// Hides a value from the optimiser, so that a mask does not become a branch, nor a table immediates.
template <class T>
PAIRLANE_INLINE T opaque(T value) {
  asm("" : "+r"(value));
  return value;
}

// Makes the compiler read operands from memory again, where it would otherwise spill copies of them.
PAIRLANE_INLINE void forget_loads() { asm volatile("" ::: "memory"); }

}  // namespace pairlane::core
