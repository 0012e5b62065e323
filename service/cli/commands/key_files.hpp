// Small binary files, read and written with no buffer that outlives the call. Failures throw, with the path.
#pragma once

#include <cstdint>
#include <string>

#include "pairlane/secret.hpp"
#include "pairlane/types.hpp"

namespace pairlane::service {

enum class Readers : std::uint8_t { owner, anyone };

struct KeyFile {
  SecretBytes content;
  Readers readers;  ///< anyone, if another user may read or write it
};

[[nodiscard]] KeyFile read_key_file(const std::string& path);
/// It never replaces a file, and leaves none if it fails.
void create_key_file(const std::string& path, Bytes content, Readers readers);

}  // namespace pairlane::service
