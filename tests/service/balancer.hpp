// HAProxy before two daemons, with the configuration that is shipped.
#pragma once

#include <stdexcept>

#include "tests/service/programs.hpp"
#include "tests/service/socket.hpp"

namespace pairlane::test {

class Balancer {
 public:
  Balancer(const Daemon& first, const Daemon& second, const std::string& config = PAIRLANE_HAPROXY_CONFIG)
      : process_({"env", "PAIRLANE_BIND=" + address_, "PAIRLANE_SERVER_1=" + first.address(),
                  "PAIRLANE_SERVER_2=" + second.address(), tool("haproxy"), "-db", "-f", config}) {
    await([&] {
      try {
        const LoopbackSocket connection(port_of(address_));
        return true;
      } catch (const std::runtime_error&) {
        return false;
      }
    });
  }

  [[nodiscard]] const std::string& address() const { return address_; }

 private:
  std::string address_ = LoopbackSocket().address();
  Process process_;
};

}  // namespace pairlane::test
