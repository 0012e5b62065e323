#include "service/wire/strictness.hpp"

#include <grpcpp/support/status.h>

#include <set>

#include "batch/protocols/bls/suite.hpp"
#include "batch/support/hashing.hpp"
#include "pairlane/client.hpp"

namespace pairlane::service {
namespace {

// What such a daemon is too old for, or nothing. A key or a setup that it should have refused is tested here.

std::string misreading(const Signatures& claims) {
  const bls::Suite& suite = *claims.suite;
  if (suite.scheme || detail::scheme_of(suite) != bls::Scheme::pop) return "to apply a BLS scheme";
  if (suite.keys) return "to pin the keys' group";
  for (const bls::Item& item : claims.items) {
    std::set<std::string_view> messages;
    for (const bls::Signed& part : item.parts) messages.insert(as_text(part.message));
    if (messages.size() < item.parts.size()) return "to check the keys of a message that recurs in an item";
  }
  return "";
}

std::string misreading(const Proofs& claims) {
  if (claims.key->allow_forgeable) return "to know that a forgeable key is allowed";
  const Result<groth16::Key> key = groth16::Key::prepare(Engine({.threads = 1}), *claims.key);
  return key.ok() ? "" : "to see that " + key.error().message;
}

std::string misreading(const Openings& claims) try {
  static_cast<void>(kzg::verify(Engine({.threads = 1}), {}, claims.setup));
  return "";
} catch (const std::invalid_argument& error) {
  return std::string("to see that ") + error.what();
}

}  // namespace

void require_strict_if_needed(const Claims& claims, const v1::VerifyResponse& response) {
  if (response.strict()) return;
  const std::string task = std::visit([](const auto& some) { return misreading(some); }, claims);
  if (!task.empty())
    throw CallError(grpc::FAILED_PRECONDITION, "upgrade the daemon, which is too old " + task);
}

}  // namespace pairlane::service
