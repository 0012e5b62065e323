// How fast a backend is on this CPU.
#pragma once

#include "core/backend/registry.hpp"

namespace pairlane::core {

// Gives each backend its Backend::trial_nanoseconds. The first call takes about 2 ms, 13 later ones a third
// of that, and the rest no time. The curve must have protocols.
void calibrate(const CurveSpec& curve, std::span<const Backend* const> backends);

}  // namespace pairlane::core
