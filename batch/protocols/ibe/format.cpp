#include "batch/protocols/ibe/format.hpp"

#include <algorithm>
#include <string>
#include <string_view>

namespace pairlane::detail {
namespace {

constexpr std::string_view kMagic = "PLIBE";
constexpr std::size_t kHeaderBytes = kMagic.size() + 2;

}  // namespace

SecretBytes IbeFormat::wrap(std::initializer_list<Bytes> body) const {
  SecretBytes stored(kHeaderBytes + body_bytes);
  auto next = std::ranges::copy(kMagic, stored.begin()).out;
  *next++ = static_cast<std::uint8_t>(letter);
  *next++ = kIbeVersion;
  for (const Bytes part : body) next = std::ranges::copy(part, next).out;
  return stored;
}

Result<Bytes> IbeFormat::unwrap(Bytes stored) const {
  const std::string is_not = "it is not " + std::string(name);
  if (stored.size() < kHeaderBytes || !std::ranges::equal(stored.first(kMagic.size()), kMagic))
    return Error{ErrorCode::bad_encoding, is_not + ", which would start with " + std::string(kMagic)};
  if (const auto found = static_cast<char>(stored[kMagic.size()]); found != letter) {
    for (const IbeFormat& other : {kMasterKeyFormat, kParametersFormat, kPrivateKeyFormat}) {
      if (other.letter == found) return Error{ErrorCode::bad_encoding, is_not + ", but " + other.name};
    }
    return Error{ErrorCode::bad_encoding, is_not};
  }
  if (const unsigned version = stored[kHeaderBytes - 1]; version != kIbeVersion) {
    return Error{ErrorCode::bad_encoding,
                 "it is of version " + std::to_string(version) + ", which this release does not know"};
  }
  if (stored.size() != kHeaderBytes + body_bytes) {
    return Error{ErrorCode::bad_length, "it has " + std::to_string(stored.size()) + " bytes, not " +
                                            std::to_string(kHeaderBytes + body_bytes)};
  }
  return stored.subspan(kHeaderBytes);
}

}  // namespace pairlane::detail
