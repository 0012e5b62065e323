#include "batch/protocols/kzg/setup_points.hpp"

#include <algorithm>

#include "batch/support/hex.hpp"
#include "batch/support/json.hpp"
#include "batch/support/number.hpp"
#include "batch/support/text.hpp"

namespace pairlane::detail {
namespace {

#include "batch/protocols/kzg/ceremony.inc"

ByteVector from_hex(const auto& lines) {
  ByteVector bytes;
  for (const auto& line : lines) append_from_hex(bytes, {line, sizeof line - 1});
  return bytes;
}

void append_point(ByteVector& points, std::string_view hex, size_t bytes, const std::string& place) {
  if (hex.starts_with("0x") || hex.starts_with("0X")) hex.remove_prefix(2);
  if (!std::ranges::all_of(hex, is_hex_digit)) fail_parse(place + ": " + quote(hex) + " is not hex");
  if (hex.size() != 2 * bytes) {
    fail_parse(place + " has " + counted(hex.size(), "hex digit") + ", not the " + std::to_string(2 * bytes) +
                   " of a compressed point of " + (bytes == kG1Bytes ? "G1" : "G2"),
               ErrorCode::bad_length);
  }
  append_from_hex(points, hex);
}

// The words of a text, without its comments.
class Words {
 public:
  explicit Words(std::string_view text) : text_(text) {}

  // Gives "" at the end.
  std::string_view next() {
    constexpr std::string_view kEnds = "# \t\r\n";
    for (bool in_comment = false; !text_.empty() && (in_comment || kEnds.find(text_[0]) != kEnds.npos);
         text_.remove_prefix(1)) {
      const bool ends_line = text_[0] == '\n' || (text_[0] == '\r' && !text_.starts_with("\r\n"));
      in_comment = text_[0] == '#' || (in_comment && !ends_line);
      line_ += ends_line ? 1 : 0;
    }
    const std::string_view word = text_.substr(0, text_.find_first_of(kEnds));
    text_.remove_prefix(word.size());
    return word;
  }

  [[nodiscard]] bool has_ended() const { return Words(*this).next().empty(); }
  [[nodiscard]] std::string place() const { return "line " + std::to_string(line_); }

 private:
  std::string_view text_;
  size_t line_ = 1;
};

SetupPoints parse_text(std::string_view text) {
  Words words(text);
  if (words.has_ended()) fail_parse("the setup is empty");
  for (const auto& [count, group] : {std::pair(kSetupG1Points, "G1"), std::pair(kSetupG2Points, "G2")}) {
    if (const std::string_view word = words.next(); parse_decimal<size_t>(word) != count) {
      fail_parse(words.place() + ": a trusted_setup.txt has " + std::to_string(count) +
                 " here, its number of points in " + group + ", and not " + quote(word) +
                 std::string(word.find('\0') != word.npos ? kEncodingHint : ""));
    }
  }
  const auto read = [&](ByteVector& points, size_t count, size_t bytes, const char* name) {
    for (size_t k = 0; k < count; ++k) {
      const std::string_view word = words.next();
      if (word.empty())
        fail_parse("the setup ends after " + std::to_string(k) + " of the " + std::to_string(count) +
                   " points of " + name);
      append_point(points, word, bytes, words.place());
    }
  };
  SetupPoints setup;
  read(setup.g1_lagrange, kSetupG1Points, kG1Bytes, "g1_lagrange");
  read(setup.g2_monomial, kSetupG2Points, kG2Bytes, "g2_monomial");
  if (!words.has_ended()) read(setup.g1_monomial, kSetupG1Points, kG1Bytes, "g1_monomial");
  if (!words.next().empty()) fail_parse(words.place() + " is past the setup's last point");
  return setup;
}

SetupPoints parse_json(Bytes content) {
  const Json document = Json::parse(content, "the setup");
  const auto read = [&](const std::string& name, size_t count, size_t bytes) {
    const Json* const list = document.find(name);
    if (list == nullptr || list->kind != Json::Kind::array || list->children.size() != count)
      fail_parse("the setup's \"" + name + "\" must be a list of " + counted(count, "point"));
    ByteVector points;
    for (size_t k = 0; k < count; ++k)
      append_point(points, list->children[k].text, bytes, name + '[' + std::to_string(k) + ']');
    return points;
  };
  return {
      read("g1_lagrange", kSetupG1Points, kG1Bytes), read("g2_monomial", kSetupG2Points, kG2Bytes),
      document.find("g1_monomial") != nullptr ? read("g1_monomial", kSetupG1Points, kG1Bytes) : ByteVector()};
}

}  // namespace

// It is never destroyed, so that a call from a destructor or from atexit finds it.
const SetupPoints& SetupPoints::ethereum() {
  static const auto& points =
      *new SetupPoints{from_hex(kG1Lagrange), from_hex(kG2Monomial), from_hex(kG1Monomial)};
  return points;
}

bool SetupPoints::looks_like_one(Bytes content) {
  Words words(without_byte_order_mark(as_text(content)));
  std::string_view word = words.next();
  if (word.starts_with('{')) return true;
  for (bool is_first = true; !word.empty(); is_first = false) {
    const std::optional<size_t> count = parse_decimal<size_t>(std::exchange(word, words.next()));
    if (count && (is_first || count == kSetupG1Points) && parse_decimal<size_t>(word)) return true;
  }
  return false;
}

Result<SetupPoints> SetupPoints::parse(Bytes content) try {
  const std::string_view text = without_byte_order_mark(as_text(content));
  return Words(text).next().starts_with('{') ? parse_json(content) : parse_text(text);
} catch (const ParseError& failure) {
  return failure.error;
}

bool SetupPoints::is_ethereum() const {
  return g1_lagrange == ethereum().g1_lagrange && g2_monomial == ethereum().g2_monomial &&
         (g1_monomial.empty() || g1_monomial == ethereum().g1_monomial);
}

}  // namespace pairlane::detail
