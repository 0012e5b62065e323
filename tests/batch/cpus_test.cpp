// CPU quotas, from trees of files laid out as the kernel's are.
#include "batch/runtime/cpus.hpp"

#include <gtest/gtest.h>
#include <unistd.h>

#include <fstream>
#include <string>

namespace pairlane::detail {
namespace {

namespace fs = std::filesystem;

class CpuQuota : public testing::Test {
 protected:
  ~CpuQuota() override { fs::remove_all(root); }

  void write(const std::string& name, const std::string& text) const {
    fs::create_directories((root / name).parent_path());
    std::ofstream(root / name) << text << '\n';
  }

  const fs::path root = fs::temp_directory_path() / ("pairlane-cgroups-" + std::to_string(getpid()));
};

TEST_F(CpuQuota, Version2TakesTheTightestAncestorRoundedUp) {
  EXPECT_EQ(cpu_quota(root), std::nullopt);
  write("proc/self/mountinfo",
        "30 24 0:26 / /sys/fs/cgroup rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate");
  write("proc/self/cgroup", "0::/system.slice/a:b.service");
  write("sys/fs/cgroup/system.slice/a:b.service/cpu.max", "max 100000");
  EXPECT_EQ(cpu_quota(root), std::nullopt);
  write("sys/fs/cgroup/system.slice/cpu.max", "250000 100000");
  EXPECT_EQ(cpu_quota(root), 3U);
  write("sys/fs/cgroup/system.slice/a:b.service/cpu.max", "800000 100000");
  EXPECT_EQ(cpu_quota(root), 3U);
  write("sys/fs/cgroup/system.slice/a:b.service/cpu.max", "1000 100000");
  EXPECT_EQ(cpu_quota(root), 1U);
}

TEST_F(CpuQuota, Version2InAContainer) {
  write("proc/self/mountinfo", "700 699 0:26 / /sys/fs/cgroup ro - cgroup2 cgroup rw");
  write("proc/self/cgroup", "0::/");
  write("sys/fs/cgroup/cpu.max", "200000 100000");
  EXPECT_EQ(cpu_quota(root), 2U);
}

TEST_F(CpuQuota, Version1InAContainer) {
  write("proc/self/mountinfo",
        "1 0 0:31 /docker/c0ffee /sys/fs/cgroup/cpuset ro - cgroup cgroup rw,cpuset\n"
        "2 0 0:32 /docker/c0ffee /sys/fs/cgroup/cpu,cpuacct ro master:9 - cgroup cgroup rw,cpu,cpuacct\n"
        "3 0 0:26 / /sys/fs/cgroup/unified rw - cgroup2 cgroup2 rw");
  write("proc/self/cgroup", "5:cpuset:/elsewhere\n4:cpu,cpuacct:/docker/c0ffee\n0::/");
  write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "50000");
  write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "-1");
  EXPECT_EQ(cpu_quota(root), std::nullopt);
  write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "200000");
  EXPECT_EQ(cpu_quota(root), 4U);
  write("proc/self/cgroup", "4:cpu,cpuacct:/another");
  EXPECT_EQ(cpu_quota(root), std::nullopt);
}

}  // namespace
}  // namespace pairlane::detail
