// Builds a Json from the tokens of any parser. Its functions throw ParseError.
#pragma once

#include <optional>

#include "batch/support/json.hpp"

namespace pairlane::detail {

// `offset` is that of the byte that the parser could not take. By default the cause is that byte.
[[noreturn]] void fail_syntax(std::string_view document, std::size_t offset, const std::string& subject,
                              std::string cause = {});

class JsonTree {
 public:
  // Refuses a document that holds a zero byte, which some parsers take for its end.
  JsonTree(std::string_view document, const std::string& subject);

  // In an object, every other text is a name.
  void add(Json::Kind kind, std::string text = {});
  void open(Json::Kind kind);
  void close();

  // There must have been one whole value.
  Json finish() && { return std::move(open_.front().children.at(0)); }

 private:
  const std::string& subject_;
  std::vector<Json> open_{{Json::Kind::array}};
  std::optional<std::string> name_;
  std::size_t values_ = 0;
};

}  // namespace pairlane::detail
