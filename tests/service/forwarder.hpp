// A balancer of TCP connections on loopback, as a Kubernetes Service is.
#pragma once

#include <atomic>
#include <list>
#include <thread>

#include "service/daemon/rpc/listener.hpp"
#include "tests/service/programs.hpp"
#include "tests/service/socket.hpp"

namespace pairlane::test {

class Forwarder {
 public:
  // A pause makes it a slow link for responses.
  explicit Forwarder(const Daemon& daemon, std::chrono::milliseconds pause = {}) {
    send_new_connections_to(daemon);
    listener_.open([this, pause](int accepted) {
      links_.emplace_back(accepted, port_, pause);
      ++connections_;
    });
  }

  void send_new_connections_to(const Daemon& daemon) { port_ = port_of(daemon.address()); }
  [[nodiscard]] std::string address() const { return listener_.address().text(); }
  [[nodiscard]] int connections() const { return connections_; }

 private:
  struct Link {
    Link(int accepted, int port, std::chrono::milliseconds pause)
        : client(LoopbackSocket::Accepted{accepted}),
          daemon(port),
          up([this] { client.relay_to(daemon, {}); }),
          down([this, pause] { daemon.relay_to(client, pause); }) {}
    ~Link() {
      client.shut_down();
      daemon.shut_down();
    }

    LoopbackSocket client;
    LoopbackSocket daemon;
    std::jthread up;
    std::jthread down;
  };

  std::atomic<int> port_ = 0;
  std::atomic<int> connections_ = 0;
  std::list<Link> links_;
  service::Listener listener_{service::Address::parse("127.0.0.1:0"), ""};
};

}  // namespace pairlane::test
