// A JSON document, read by nlohmann-json. Its own tree would round a number of 77 digits, nest without a
// limit, and let the last of two equal keys win.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "pairlane/result.hpp"

namespace pairlane::detail {

// Thrown inside the readers of files, and returned as its Error from them.
struct ParseError {
  Error error;
};

[[noreturn]] inline void fail_parse(std::string message, ErrorCode code = ErrorCode::bad_input) {
  throw ParseError{{code, std::move(message)}};
}

struct Json {
  // A number is kept as the text that it was written as.
  enum class Kind : std::uint8_t { text, array, object, other };

  static constexpr std::size_t kMaxDepth = 32;
  static constexpr std::size_t kMaxValues = 1 << 20;

  // The subject is for messages, as in "the key". Both throw ParseError.
  static Json parse(Bytes document, const std::string& subject);
  // Null if there is no such member.
  [[nodiscard]] const Json* find(std::string_view member) const;

  Kind kind;
  std::string name = {};  // in its parent, if that is an object
  std::string text = {};
  std::vector<Json> children = {};
};

// The length of the value that the text starts with. When the parser has read all of the text it calls
// `extend`, which makes the text longer or returns false. Throws ParseError, also for a value that is past
// the limits of Json.
std::size_t measure_json(const std::string_view& text, const std::function<bool()>& extend,
                         const std::string& subject);

}  // namespace pairlane::detail
