// The values of an engine's options that have a meaning of their own.
#pragma once

#include <string_view>

namespace pairlane {

inline constexpr std::string_view kAutoBackend = "auto";
inline constexpr unsigned kMaxThreads = 1024;

}  // namespace pairlane
