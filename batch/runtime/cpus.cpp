#include "batch/runtime/cpus.hpp"

#include <omp.h>
#include <sched.h>

#include <algorithm>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

// The files are described in cgroups(7) and proc_pid_mountinfo(5).
namespace pairlane::detail {
namespace {

using std::filesystem::path;

constexpr long long kNoQuota = 1 << 20;

bool lists_cpu(const std::string& controllers) {
  return (',' + controllers + ',').find(",cpu,") != std::string::npos;
}

// Lines are "ID:CONTROLLERS:PATH". Version 2 names no controller.
std::optional<path> own_group(const path& root, bool is_version_2) {
  std::ifstream file(root / "proc/self/cgroup");
  std::string id;
  std::string controllers;
  std::string group;
  while (std::getline(std::getline(std::getline(file, id, ':'), controllers, ':'), group)) {
    if (is_version_2 ? controllers.empty() : lists_cpu(controllers)) return group;
  }
  return std::nullopt;
}

// Without a quota, version 2 says "max", which reads as 0, and version 1 says -1.
long long quota_at(const path& folder, bool is_version_2) {
  long long quota = 0;
  long long period = 0;
  if (is_version_2) {
    std::ifstream(folder / "cpu.max") >> quota >> period;
  } else {
    std::ifstream(folder / "cpu.cfs_quota_us") >> quota;
    std::ifstream(folder / "cpu.cfs_period_us") >> period;
  }
  return quota > 0 && period > 0 ? (quota - 1) / period + 1 : kNoQuota;
}

// A line is "ID PARENT DEVICE ROOT MOUNT-POINT ... - TYPE SOURCE OPTIONS".
long long quota_under(const path& root, const std::string& mount) {
  std::istringstream line(mount);
  std::vector<std::string> fields;
  for (std::string field; line >> field;) fields.push_back(field);
  if (fields.size() < 10) return kNoQuota;
  const std::string& type = fields[fields.size() - 3];
  const bool is_version_2 = type == "cgroup2";
  if (!is_version_2 && !(type == "cgroup" && lists_cpu(fields.back()))) return kNoQuota;

  // A container sees only its own part of the tree.
  const path below = own_group(root, is_version_2).value_or("").lexically_relative(fields[3]);
  if (below.empty() || *below.begin() == "..") return kNoQuota;
  path folder = root / path(fields[4]).relative_path();
  long long tightest = quota_at(folder, is_version_2);
  for (const path& step : below) tightest = std::min(tightest, quota_at(folder /= step, is_version_2));
  return tightest;
}

}  // namespace

std::optional<unsigned> cpu_quota(const path& root) {
  long long tightest = kNoQuota;
  std::ifstream mounts(root / "proc/self/mountinfo");
  for (std::string mount; std::getline(mounts, mount);) {
    if (mount.find(" - cgroup") != std::string::npos) tightest = std::min(tightest, quota_under(root, mount));
  }
  if (tightest == kNoQuota) return std::nullopt;
  return static_cast<unsigned>(tightest);
}

unsigned usable_threads(unsigned wanted) {
  if (wanted == 0) {
    wanted = static_cast<unsigned>(std::min(omp_get_num_procs(), omp_get_max_threads()));
    wanted = std::min(wanted, cpu_quota().value_or(wanted));
  }
  return std::min(wanted, static_cast<unsigned>(omp_get_thread_limit()));
}

void use_all_places() {
  if (omp_get_proc_bind() == omp_proc_bind_false) return;
  cpu_set_t all{};
  for (int place = 0; place < omp_get_num_places(); ++place) {
    std::vector<int> cpus(static_cast<std::size_t>(omp_get_place_num_procs(place)));
    omp_get_place_proc_ids(place, cpus.data());
    for (const int cpu : cpus) CPU_SET(cpu, &all);
  }
  sched_setaffinity(0, sizeof all, &all);
}

}  // namespace pairlane::detail
