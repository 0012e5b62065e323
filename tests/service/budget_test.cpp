#include "service/daemon/admission/budget.hpp"

#include <gmock/gmock.h>

#include <map>

namespace pairlane::service {
namespace {

TEST(Budget, GreedyClientsLeaveRoomForANewcomer) {
  std::size_t used = 0;
  Budget budget(1200, [&](std::size_t amount) { used = amount; });
  std::map<std::string, std::vector<Budget::Lease>> leases;
  const auto grab = [&](const std::string& client, AdmissionClass reach) {
    while (Budget::Lease lease = budget.lend(client, 1, reach)) leases[client].push_back(std::move(lease));
    return leases[client].size();
  };
  EXPECT_EQ(grab("a", AdmissionClass::low_priority), 300U);
  EXPECT_EQ(grab("a", AdmissionClass::ordinary), 450U);
  EXPECT_EQ(grab("a", AdmissionClass::small), 600U);
  EXPECT_EQ(grab("b", AdmissionClass::small), 300U);
  // As its leases end, the first cannot take them again until the two are level.
  for (int turn = 0; turn < 1000; ++turn) {
    leases["a"].pop_back();
    grab("b", AdmissionClass::small);
    grab("a", AdmissionClass::small);
    leases["b"].pop_back();
    grab("a", AdmissionClass::small);
    grab("b", AdmissionClass::small);
  }
  EXPECT_NEAR(leases["a"].size(), 400, 2);
  EXPECT_NEAR(leases["b"].size(), 400, 2);
  leases.clear();
  EXPECT_EQ(used, 0U);
}

}  // namespace
}  // namespace pairlane::service
