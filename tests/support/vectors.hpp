// The known answers in tests/vectors, and hex.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace pairlane::test {

using ByteVector = std::vector<std::uint8_t>;

ByteVector from_hex(std::string_view hex);
std::string to_hex(std::span<const std::uint8_t> bytes);

struct KnownAnswer {
  std::string line;                // the job as the command reads it
  std::vector<ByteVector> points;  // G1, G2, G1, G2, ...
  std::string expected;            // hex, "true", "false" or "error:CODE"
  std::string label;
};

// `kind` is "pair", "product" or "check". Throws if the file is missing or empty.
std::vector<KnownAnswer> known_answers(std::string_view curve, std::string_view kind);

// The same of any file, by its path within tests/vectors. Keys that a '+' joins stay one token of `line`, and
// are not in `points`.
std::vector<KnownAnswer> read_answers(const std::string& name);

std::string vector_path(const std::string& name);
// Throws if it cannot be read.
ByteVector read_bytes(const std::string& path);

// The bytes of that name in tate512-scott.stored.txt.
ByteVector stored(std::string_view name);

}  // namespace pairlane::test
