#include "service/net/address.hpp"

#include <sys/un.h>

#include <algorithm>
#include <cctype>
#include <stdexcept>

#include "batch/support/hex.hpp"
#include "batch/support/number.hpp"
#include "batch/support/text.hpp"

namespace pairlane::service {
namespace {

constexpr std::string_view kUnix = "unix:";
constexpr std::string_view kDns = "dns:///";

bool is_alphanumeric_or(std::string_view punctuation, char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || punctuation.find(c) != std::string_view::npos;
}

Address parse_unix(std::string_view text) {
  std::string_view path = text.substr(kUnix.size());
  if (path.starts_with("///")) path.remove_prefix(2);  // as gRPC's tools write it
  constexpr std::size_t kLongest = sizeof(sockaddr_un::sun_path) - 1;
  // Commas separate addresses.
  if (path.empty() || path.size() > kLongest || path.find(',') != std::string_view::npos) {
    throw std::invalid_argument(quote(text) + " is not unix:PATH, with a path of 1 to " +
                                std::to_string(kLongest) + " bytes and no comma");
  }
  return {.path = std::string(path)};
}

Address parse_host_and_port(std::string_view text) {
  const std::size_t colon = text.rfind(':');
  const auto port = parse_decimal<std::uint16_t>(text.substr(colon + 1));
  std::string_view host = text.substr(0, colon);
  const bool is_bracketed = host.starts_with('[') && host.ends_with(']');
  if (is_bracketed) host = host.substr(1, host.size() - 2);

  const bool is_host = !host.empty() && std::ranges::all_of(host, [&](char c) {
    return is_alphanumeric_or(is_bracketed ? ":." : ".-_", c);
  });
  if (colon == std::string_view::npos || !is_host || !port) {
    throw std::invalid_argument(quote(text) +
                                " is not HOST:PORT, such as 127.0.0.1:50051 or [::1]:50051, nor unix:PATH");
  }
  return {.host = std::string(host), .port = *port};
}

}  // namespace

Address Address::parse(std::string_view text) {
  return text.starts_with(kUnix) ? parse_unix(text) : parse_host_and_port(text);
}

Address Address::parse_server(std::string_view text) {
  return text.starts_with(kDns) ? parse_host_and_port(text.substr(kDns.size())) : parse(text);
}

std::string Address::text() const {
  if (is_unix()) return std::string(kUnix) + path;
  return (is_ipv6() ? '[' + host + ']' : host) + ':' + std::to_string(port);
}

std::string Address::uri() const {
  if (!is_unix()) return std::string(kDns) + text();
  std::string escaped(kUnix);
  for (const char c : path) {
    if (is_alphanumeric_or(".-_", c)) {
      escaped += c;
    } else {
      append_hex(escaped += '%', as_bytes({&c, 1}));
    }
  }
  return escaped;
}

std::string host_of(std::string_view authority) {
  if (authority.starts_with('[')) return std::string(authority.substr(1, authority.find(']') - 1));
  const bool has_port = std::ranges::count(authority, ':') == 1;  // a bare IPv6 address has more
  return std::string(has_port ? authority.substr(0, authority.find(':')) : authority);
}

}  // namespace pairlane::service
