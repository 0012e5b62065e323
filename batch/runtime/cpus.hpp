// How many threads this process can keep busy.
#pragma once

#include <filesystem>
#include <optional>

namespace pairlane::detail {

// The tightest CPU quota of the process's control group and of those above it, in CPUs, rounded up. It knows
// both versions of Linux's cgroups. `root` is where /proc and /sys are.
[[nodiscard]] std::optional<unsigned> cpu_quota(const std::filesystem::path& root = "/");

// Counts the CPUs that the process may run on, capped by its quota. OpenMP ignores the quota.
[[nodiscard]] unsigned available_cpus();

}  // namespace pairlane::detail
