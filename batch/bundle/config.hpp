// The bundle is the library for bn254 and bls12-381 in a few translation units, for cargo and go to compile
// without CMake. Each starts with this, which stands for CMake's definitions and options.
#pragma once

#define NDEBUG
#define PAIRLANE_BUNDLE
#define PAIRLANE_VERSION "bundle"
#define PAIRLANE_CURVES Bn254, Bls12381
#ifdef __x86_64__
#define PAIRLANE_UNITS \
  portable, adx, avx2_vertical, avx2_horizontal, avx512_vertical, ifma_vertical, ifma_horizontal
#else
#define PAIRLANE_UNITS portable
#endif
