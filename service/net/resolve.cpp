#include "service/net/address.hpp"

#include <netdb.h>

#include <array>
#include <memory>
#include <stdexcept>

namespace pairlane::service {

std::vector<Address> resolve(const Address& address) {
  if (address.is_unix()) return {address};
  const auto require = [&](int error) {
    if (error != 0) throw std::runtime_error("cannot resolve " + address.host + ": " + gai_strerror(error));
  };
  addrinfo hints{};
  hints.ai_socktype = SOCK_STREAM;
  addrinfo* list = nullptr;
  require(getaddrinfo(address.host.c_str(), nullptr, &hints, &list));
  const std::unique_ptr<addrinfo, decltype(&freeaddrinfo)> owner(list, &freeaddrinfo);

  std::vector<Address> found;
  for (const int family : {AF_INET, AF_INET6}) {
    for (const addrinfo* entry = list; entry != nullptr; entry = entry->ai_next) {
      if (entry->ai_family != family) continue;
      std::array<char, NI_MAXHOST> host{};
      require(getnameinfo(entry->ai_addr, entry->ai_addrlen, host.data(), host.size(), nullptr, 0,
                          NI_NUMERICHOST));
      found.push_back({.host = host.data(), .port = address.port});
    }
  }
  require(found.empty() ? EAI_NONAME : 0);
  return found;
}

}  // namespace pairlane::service
