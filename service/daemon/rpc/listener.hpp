// The daemon's listening socket. Left to itself, gRPC 1.51 shares a port that is taken, deletes another
// daemon's Unix socket, never accepts again once it has run out of descriptors, and cannot close a connection
// whose client has stopped reading.
#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <string_view>
#include <thread>
#include <vector>

#include "service/net/address.hpp"
#include "service/net/descriptor.hpp"

namespace pairlane::service {

class Listener {
 public:
  /// Binds the first address that the name resolves to, or throws std::runtime_error with the cause. If
  /// `objection` is not empty, an address beyond loopback also throws, with that text.
  Listener(const Address& address, std::string_view objection);
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;
  ~Listener() { close(); }

  /// The bound address, in numeric form and with the port that was chosen.
  [[nodiscard]] const Address& address() const { return address_; }
  [[nodiscard]] int descriptor() const { return socket_.get(); }

  /// Starts a thread that accepts connections and passes each descriptor to `hand_over`.
  void open(std::function<void(int)> hand_over);
  /// Breaks the Unix connections that take no more data. TCP breaks its own after 20 seconds.
  void close_stalled_connections();
  void close();

 private:
  void accept_until_closed(const std::function<void(int)>& hand_over);
  void keep_duplicate(int connection);

  Address address_;
  Descriptor socket_;
  std::atomic<bool> is_closed_ = false;
  std::jthread acceptor_;
  std::mutex mutex_;
  std::vector<Descriptor> duplicate_fds_;  // of the Unix connections that may still be open
};

}  // namespace pairlane::service
