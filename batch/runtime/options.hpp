// Special values and limits of an engine's options.
#pragma once

#include <string_view>

namespace pairlane {

inline constexpr std::string_view kAutoBackend = "auto";
inline constexpr unsigned kMaxThreads = 1024;

}  // namespace pairlane
