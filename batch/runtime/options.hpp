// Special values, limits and checks of an engine's options.
#pragma once

#include <string_view>

#include "pairlane/engine.hpp"

namespace pairlane {

inline constexpr std::string_view kAutoBackend = "auto";
inline constexpr unsigned kMaxThreads = 1024;

namespace detail {
// Gives the threads their number. Throws std::invalid_argument, as an Engine's constructor does.
Options resolved(Options options);
}  // namespace detail

}  // namespace pairlane
