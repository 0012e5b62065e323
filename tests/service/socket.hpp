// TCP on 127.0.0.1, for tests that speak no gRPC.
#pragma once

#include <chrono>
#include <string>
#include <string_view>

namespace pairlane::test {

class LoopbackSocket {
 public:
  // Connects to the port. With 0, it binds a free port instead, on which nothing listens.
  explicit LoopbackSocket(int port = 0);
  struct Accepted {
    int descriptor;
  };
  explicit LoopbackSocket(Accepted accepted);
  LoopbackSocket(const LoopbackSocket&) = delete;
  LoopbackSocket& operator=(const LoopbackSocket&) = delete;
  ~LoopbackSocket();

  // Its own end, as HOST:PORT.
  [[nodiscard]] std::string address() const;
  // False if the other end has closed.
  bool send(std::string_view bytes) const;
  // What has come, or "" at the end.
  [[nodiscard]] std::string receive() const;
  [[nodiscard]] std::string receive_all() const;
  // Passes on all that comes, and then its end. It pauses after each block of up to 64 KiB.
  void relay_to(const LoopbackSocket& other, std::chrono::milliseconds pause) const;
  void shut_down() const;

 private:
  int descriptor_;
};

int port_of(const std::string& address);

}  // namespace pairlane::test
