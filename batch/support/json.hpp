// A JSON tree, built from nlohmann-json's parser. That library's own tree would round a number of 77 digits,
// nest without a limit, and let the last of two equal keys win.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "pairlane/result.hpp"

namespace pairlane::detail {

// The file readers throw this internally, and return its Error to their callers.
struct ParseError {
  Error error;
};

[[noreturn]] inline void fail_parse(std::string message, ErrorCode code = ErrorCode::bad_input) {
  throw ParseError{{code, std::move(message)}};
}

struct Json {
  // A number is kept as the text that it was written as.
  enum class Kind : std::uint8_t { text, array, object, null, boolean };

  static constexpr std::size_t kMaxDepth = 32;
  static constexpr std::size_t kMaxValues = 1 << 20;

  // `subject` names the document in messages, as in "the key". parse() and find() throw ParseError.
  static Json parse(Bytes document, const std::string& subject);
  // Returns null if there is no such member, and throws if there are two.
  [[nodiscard]] const Json* find(std::string_view member) const;

  Kind kind;
  std::string name = {};  // in its parent, if that is an object
  std::string text = {};
  std::vector<Json> children = {};
};

// Returns the length of the JSON value at the start of `text`. At the end of the text it calls `extend`,
// which lengthens it or returns false. Throws ParseError for bad syntax or a value past Json's limits.
std::size_t measure_json(const std::string_view& text, const std::function<bool()>& extend,
                         const std::string& subject);

}  // namespace pairlane::detail
