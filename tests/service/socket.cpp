#include "tests/service/socket.hpp"

#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <stdexcept>
#include <thread>

namespace pairlane::test {

LoopbackSocket::LoopbackSocket(int port) : descriptor_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  const timeval patience{.tv_sec = 60, .tv_usec = 0};
  for (const int option : {SO_RCVTIMEO, SO_SNDTIMEO})
    setsockopt(descriptor_, SOL_SOCKET, option, &patience, sizeof patience);
  const sockaddr_in name{AF_INET, htons(static_cast<in_port_t>(port)), {htonl(INADDR_LOOPBACK)}, {}};
  if ((port == 0 ? bind : connect)(descriptor_, reinterpret_cast<const sockaddr*>(&name), sizeof name) == 0)
    return;
  close(descriptor_);
  throw std::runtime_error("cannot use port " + std::to_string(port));
}

LoopbackSocket::LoopbackSocket(Accepted accepted) : descriptor_(accepted.descriptor) {
  fcntl(descriptor_, F_SETFL, 0);  // so that it blocks
}

LoopbackSocket::~LoopbackSocket() { close(descriptor_); }

std::string LoopbackSocket::address() const {
  sockaddr_in name{};
  socklen_t size = sizeof name;
  getsockname(descriptor_, reinterpret_cast<sockaddr*>(&name), &size);
  return "127.0.0.1:" + std::to_string(ntohs(name.sin_port));
}

bool LoopbackSocket::send(std::string_view bytes) const {
  return ::send(descriptor_, bytes.data(), bytes.size(), MSG_NOSIGNAL) == std::ssize(bytes);
}

std::string LoopbackSocket::receive() const {
  std::array<char, 65536> block;
  const ssize_t size = read(descriptor_, block.data(), block.size());
  return {block.data(), size > 0 ? static_cast<std::size_t>(size) : 0};
}

std::string LoopbackSocket::receive_all() const {
  std::string bytes;
  for (std::string block; !(block = receive()).empty();) bytes += block;
  return bytes;
}

void LoopbackSocket::relay_to(const LoopbackSocket& other, std::chrono::milliseconds pause) const {
  const int on = 1;
  setsockopt(other.descriptor_, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  for (std::string block; !(block = receive()).empty() && other.send(block);)
    std::this_thread::sleep_for(pause);
  shutdown(other.descriptor_, SHUT_WR);
}

void LoopbackSocket::shut_down() const { shutdown(descriptor_, SHUT_RDWR); }

int port_of(const std::string& address) { return std::stoi(address.substr(address.rfind(':') + 1)); }

}  // namespace pairlane::test
