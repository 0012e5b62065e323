#ifdef __x86_64__
#define PAIRLANE_BACKEND_FILE "core/backend/ate/avx512_vertical.cpp"
#include "batch/bundle/both_curves.inc"
#endif
