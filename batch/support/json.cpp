#include "batch/support/json.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "batch/support/bytes.hpp"
#include "batch/support/text.hpp"

namespace pairlane::detail {
namespace {

using Kind = Json::Kind;

// The events of nlohmann-json's SAX interface.
class Builder {
 public:
  // If it keeps no values, it only checks the syntax, and has no limits.
  Builder(const std::string_view& document, const std::string& subject, bool keeps_values)
      : document_(document), subject_(subject), keeps_values_(keeps_values) {}

  bool null() { return add(Kind::other); }
  bool boolean(bool /*value*/) { return add(Kind::other); }
  bool binary(const nlohmann::json::binary_t& /*value*/) { return add(Kind::other); }
  bool number_integer(std::int64_t value) { return add(Kind::text, std::to_string(value)); }
  bool number_unsigned(std::uint64_t value) { return add(Kind::text, std::to_string(value)); }
  bool number_float(double /*rounded*/, const std::string& text) { return add(Kind::text, text); }
  bool string(const std::string& text) { return add(Kind::text, text); }
  bool start_object(std::size_t /*size*/) { return open(Kind::object); }
  bool start_array(std::size_t /*size*/) { return open(Kind::array); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }
  bool key(const std::string& name) {
    name_ = name;
    return true;
  }

  // The position counts from 1, and is that of the last byte that the parser read.
  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const nlohmann::json::exception& error) {
    const std::string_view before = document_.substr(0, position - 1);
    const std::string_view found = document_.substr(before.size(), 1);
    std::string cause = found.empty() ? "it ends too soon" : "unexpected " + quote(found);
    if (dynamic_cast<const nlohmann::json::out_of_range*>(&error) != nullptr)
      cause = "a number is out of range";
    if (found.starts_with('\0')) cause += kEncodingHint;
    const auto line = std::ranges::count(before, '\n') + 1;
    const std::size_t column = before.size() - before.rfind('\n');
    fail_parse(subject_ + " is not JSON at " + (line > 1 ? "its line " + std::to_string(line) + ", " : "") +
               "column " + std::to_string(column) + ": " + cause);
  }

  Json document() && { return std::move(open_.front().children.front()); }

 private:
  bool add(Kind kind, std::string text = {}) {
    if (!keeps_values_) return true;
    if (++values_ > Json::kMaxValues)
      fail_parse(subject_ + " holds more than " + std::to_string(Json::kMaxValues) + " values",
                 ErrorCode::too_large);
    open_.back().children.push_back({kind, std::exchange(name_, {}), std::move(text)});
    return true;
  }

  bool open(Kind kind) {
    if (!keeps_values_) return true;
    if (open_.size() > Json::kMaxDepth)
      fail_parse(subject_ + " nests more than " + std::to_string(Json::kMaxDepth) + " deep",
                 ErrorCode::too_large);
    add(kind);
    open_.emplace_back(Json{kind}).children.reserve(values_ < 64 ? 4 : 0);  // a proof has about 30
    return true;
  }

  bool close() {
    if (!keeps_values_) return true;
    std::vector<Json> children = std::move(open_.back().children);
    open_.pop_back();
    open_.back().children.back().children = std::move(children);
    return true;
  }

  const std::string_view& document_;
  const std::string& subject_;
  bool keeps_values_;
  std::vector<Json> open_{{Kind::array}};
  std::string name_;
  std::size_t values_ = 0;
};

// An iterator over text that is still arriving. It ends when no more comes.
struct GrowingText {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = char;

  char operator*() const { return (*text)[*position]; }
  GrowingText& operator++() {
    ++*position;
    return *this;
  }
  bool operator!=(const GrowingText& /*end*/) const { return *position < text->size() || (*extend)(); }

  const std::string_view* text;
  const std::function<bool()>* extend;
  std::size_t* position;
};

}  // namespace

Json Json::parse(Bytes document, const std::string& subject) {
  const std::string_view text = as_text(document);
  // nlohmann-json would take a zero byte for the end of the document.
  if (text.find('\0') != std::string_view::npos)
    fail_parse(subject + " is not JSON: it holds a zero byte" + std::string(kEncodingHint));
  Builder builder(text, subject, true);
  nlohmann::json::sax_parse(text.begin(), text.end(), &builder);
  return std::move(builder).document();
}

std::size_t measure_json(const std::string_view& text, const std::function<bool()>& extend,
                         const std::string& subject) {
  std::size_t length = 0;
  const GrowingText bytes{&text, &extend, &length};
  Builder builder(text, subject, false);
  nlohmann::json::sax_parse(bytes, bytes, &builder, nlohmann::json::input_format_t::json, false);
  // Only the byte after a number shows that it has ended.
  const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
  return (text.front() == '-' || is_digit(text.front())) && !is_digit(text[length - 1]) ? length - 1 : length;
}

const Json* Json::find(std::string_view member) const {
  const auto found = std::ranges::find(children, member, &Json::name);
  if (found == children.end()) return nullptr;
  if (std::ranges::count(children, member, &Json::name) > 1)
    fail_parse('"' + std::string(member) + "\" is given twice");
  return &*found;
}

}  // namespace pairlane::detail
