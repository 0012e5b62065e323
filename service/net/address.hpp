// HOST:PORT or unix:PATH, as --listen and --server take it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace pairlane::service {

struct Address {
  std::string host = {};  ///< a name or a numeric address, without IPv6's brackets
  std::uint16_t port = 0;
  std::string path = {};  ///< of a Unix socket, which has no host

  /// Throws std::invalid_argument.
  [[nodiscard]] static Address parse(std::string_view text);
  /// As parse(), but it also takes dns:///HOST:PORT, which is how gRPC's own clients name a server.
  [[nodiscard]] static Address parse_server(std::string_view text);

  [[nodiscard]] bool is_unix() const { return !path.empty(); }
  [[nodiscard]] bool is_ipv6() const { return host.find(':') != std::string::npos; }
  [[nodiscard]] std::string text() const;
  /// Returns the address as a URI for gRPC, with a Unix path escaped.
  [[nodiscard]] std::string uri() const;
};

/// The host of HOST, HOST:PORT, [IPV6] or [IPV6]:PORT.
[[nodiscard]] std::string host_of(std::string_view authority);

/// At least one numeric address, those of IPv4 first. Throws std::runtime_error, with the cause.
[[nodiscard]] std::vector<Address> resolve(const Address& address);

}  // namespace pairlane::service
