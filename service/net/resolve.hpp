// From a host's name to its addresses.
#pragma once

#include <vector>

#include "service/net/address.hpp"

namespace pairlane::service {

/// At least one numeric address, those of IPv4 first. Throws std::runtime_error, with the cause.
[[nodiscard]] std::vector<Address> resolve(const Address& address);

}  // namespace pairlane::service
