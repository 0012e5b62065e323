#pragma once

#include "core/backend/registry.hpp"

namespace pairlane::core {

// Slow stand-ins for the AVX-512 backends, which any CPU can run.
std::span<const Backend> model_backends(Curve curve);

}  // namespace pairlane::core
