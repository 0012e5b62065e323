// Compiles the backend that PAIRLANE_BACKEND_FILE names, once for each curve.
#include "batch/bundle/config.hpp"

// As pairlane_kernels in CMakeLists.txt. cgo does not allow the flag.
#ifndef __clang__
#pragma GCC optimize("no-tree-vectorize")
#endif

#define PAIRLANE_CURVE Bn254
#include PAIRLANE_BACKEND_FILE
#undef PAIRLANE_CURVE
#define PAIRLANE_CURVE Bls12381
#include PAIRLANE_BACKEND_FILE
#undef PAIRLANE_CURVE
#undef PAIRLANE_BACKEND_FILE
