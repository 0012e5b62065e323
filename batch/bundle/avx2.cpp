#ifdef __x86_64__
#define PAIRLANE_BACKEND_FILE "core/backend/ate/avx2_vertical.cpp"
#include "batch/bundle/both_curves.inc"
#define PAIRLANE_BACKEND_FILE "core/backend/ate/avx2_horizontal.cpp"
#include "batch/bundle/both_curves.inc"
#endif
