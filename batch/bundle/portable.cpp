#define PAIRLANE_BACKEND_FILE "core/backend/ate/portable.cpp"
#include "batch/bundle/both_curves.inc"

// It is here because it needs the same constants, which are slow to derive.
#include "core/backend/registry.cpp"
