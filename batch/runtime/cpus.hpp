// How many threads this process can keep busy.
#pragma once

#include <filesystem>
#include <optional>

namespace pairlane::detail {

// The tightest CPU quota of the process's control group and of those above it, in CPUs, rounded up. It knows
// both versions of Linux's cgroups. `root` is where /proc and /sys are.
[[nodiscard]] std::optional<unsigned> cpu_quota(const std::filesystem::path& root = "/");

// The threads to use when `wanted` are asked for, within OMP_THREAD_LIMIT. For 0, one for each CPU that the
// process may run on, within its quota and OMP_NUM_THREADS.
[[nodiscard]] unsigned usable_threads(unsigned wanted);

// Lets this thread, and those it starts, run in all of OpenMP's places. Under OMP_PROC_BIND, libgomp binds
// a program's first thread and each team's to the first place, so they would all share one CPU.
void use_all_places();

}  // namespace pairlane::detail
