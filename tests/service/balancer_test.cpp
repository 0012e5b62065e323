// Which calls HAProxy cuts. TwoDaemons, in server_flag_test.cpp, has the daemon that is killed.
#include "tests/service/balancer.hpp"

#include <gtest/gtest.h>

#include <csignal>
#include <optional>

namespace pairlane::test {
namespace {

// The shipped configuration, but that a silent daemon is down after about a second.
std::string impatient_config() {
  std::string config = read_file(PAIRLANE_HAPROXY_CONFIG);
  for (const auto& [time, shorter] :
       {std::pair{"timeout check 3s", "timeout check 300ms"}, std::pair{" inter 500ms", " inter 100ms"}})
    config.replace(config.find(time), std::string_view(time).size(), shorter);
  return config;
}

// A check of two seconds or so is in progress on `busy`.
class BehindHaproxy : public testing::Test {
 protected:
  void SetUp() override {
    if (tool("haproxy").empty()) GTEST_SKIP() << "no haproxy";
  }

  void start(const Arguments& flags = {}) {
    for (std::optional<Daemon>& daemon : daemons_)
      daemon.emplace(metered(flags + Arguments{"--threads", "1"}));
    balancer_.emplace(*daemons_[0], *daemons_[1], config_.path());
    client.emplace(check(long_job_.path()) + Arguments{"--backend", "portable"});
    const auto has_begun = [&](int k) { return daemons_[k]->metric({"queue_seconds_count"}) > 0; };
    await([&] { return has_begun(0) || has_begun(1); });
    busy = &*daemons_[has_begun(0) ? 0 : 1];
    other = &*daemons_[has_begun(0) ? 1 : 0];
  }

  [[nodiscard]] Arguments check(const std::string& file) const {
    return command({"check", "--curve", "bn254", "--server", balancer_->address(), file});
  }

  Daemon* busy = nullptr;
  Daemon* other = nullptr;
  std::optional<Process> client;

 private:
  TemporaryFile config_{impatient_config()};
  TemporaryFile long_job_{run(command({"gen", "--curve", "bn254", "--count", "1", "--pairs", "4000"})).out};
  std::optional<Daemon> daemons_[2];
  std::optional<Balancer> balancer_;
};

TEST_F(BehindHaproxy, AFrozenDaemonsCallIsCutAndResent) {
  start();
  busy->process().signal(SIGSTOP);
  EXPECT_EQ(client->finish().out, "true\n");
  EXPECT_EQ(other->metric({"jobs_total"}), 1);

  busy->process().signal(SIGCONT);
  other->stop(SIGKILL);
  await([&] { return run(check("-"), "0x\n").out == "true\n"; });
}

TEST_F(BehindHaproxy, ADaemonThatHasClosedItsPortFinishesItsCall) {
  start();
  busy->process().signal(SIGTERM);
  EXPECT_EQ(client->finish().out, "true\n");
  EXPECT_EQ(other->metric({"queue_seconds_count"}), 0);
}

TEST_F(BehindHaproxy, ADrainingDaemonFinishesItsCallAndGetsNoMore) {
  start({"--drain-ms", "60000"});
  busy->process().signal(SIGTERM);
  EXPECT_EQ(client->finish().out, "true\n");
  for (int call = 0; call < 4; ++call) EXPECT_EQ(run(check("-"), "0x\n").out, "true\n");
  EXPECT_EQ(other->metric({"jobs_total"}), 4);
}

}  // namespace
}  // namespace pairlane::test
