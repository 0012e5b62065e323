// Settles where the daemon listens, before gRPC is asked to.
#pragma once

#include <string_view>

#include "service/common/address.hpp"

namespace pairlane::service {

/// The one numeric address, or the Unix socket, to listen on. Given a name with several, gRPC is content to
/// get any of them, and so would start beside another daemon.
///
/// Throws std::runtime_error, with the cause, if the address cannot be had. Unless `objection` is empty, it
/// also throws that for an address beyond loopback.
[[nodiscard]] Address resolve_listener(const Address& address, std::string_view objection);

}  // namespace pairlane::service
