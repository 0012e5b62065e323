#include "batch/secrets.hpp"

#include <openssl/crypto.h>
#include <sys/random.h>

#include <cerrno>
#include <system_error>

namespace pairlane::detail {
namespace {

// Over twice what the deepest operation on the Tate curve uses, which is a table of 16 points in four lanes.
constexpr size_t kStackBytes = 96 * 1024;

}  // namespace

void wipe(void* memory, size_t bytes) { OPENSSL_cleanse(memory, bytes); }

void fill_random(std::span<std::uint8_t> bytes) {
  while (!bytes.empty()) {
    const ssize_t count = getrandom(bytes.data(), bytes.size(), 0);
    if (count < 0 && errno != EINTR)
      throw std::system_error(errno, std::generic_category(), "cannot get random bytes");
    if (count > 0) bytes = bytes.subspan(static_cast<size_t>(count));
  }
}

[[gnu::noinline]] void wipe_traces(const PairingOps& ops) {
  std::byte below[kStackBytes];
  wipe(below, sizeof below);
  wipe(scratch_for(ops), ops.scratch_bytes);
}

}  // namespace pairlane::detail
