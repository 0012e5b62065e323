#include "batch/support/json.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace pairlane::detail {
namespace {

using Kind = Json::Kind;

// The events of nlohmann-json's SAX interface.
class Builder {
 public:
  Builder(Bytes document, const std::string& subject) : document_(document), subject_(subject) {}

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

  // The library's message goes on to quote the input, which may be of any length and need not be text.
  bool parse_error(std::size_t position, const std::string& /*token*/, const std::exception& error) {
    std::string_view cause = error.what();
    cause = cause.substr(0, cause.find("; last read"));
    const std::size_t dash = cause.find(" - ");
    cause = dash == std::string_view::npos ? "a number is out of range" : cause.substr(dash + 3);

    const Bytes before = document_.first(std::min(position - 1, document_.size()));
    const auto line = std::ranges::count(before, '\n') + 1;
    const auto column = std::find(before.rbegin(), before.rend(), '\n') - before.rbegin() + 1;
    fail_parse(subject_ + " is not JSON at " + (line > 1 ? "its line " + std::to_string(line) + ", " : "") +
               "column " + std::to_string(column) + ": " + std::string(cause));
  }

  Json document() && { return std::move(open_.front().children.front()); }

 private:
  bool add(Kind kind, std::string text = {}) {
    if (++values_ > Json::kMaxValues)
      fail_parse(subject_ + " holds more than " + std::to_string(Json::kMaxValues) + " values",
                 ErrorCode::too_large);
    open_.back().children.push_back({kind, std::exchange(name_, {}), std::move(text)});
    return true;
  }

  bool open(Kind kind) {
    if (open_.size() > Json::kMaxDepth)
      fail_parse(subject_ + " nests more than " + std::to_string(Json::kMaxDepth) + " deep",
                 ErrorCode::too_large);
    add(kind);
    open_.emplace_back(Json{kind}).children.reserve(values_ < 64 ? 4 : 0);  // a proof has about 30
    return true;
  }

  bool close() {
    std::vector<Json> children = std::move(open_.back().children);
    open_.pop_back();
    open_.back().children.back().children = std::move(children);
    return true;
  }

  Bytes document_;
  const std::string& subject_;
  std::vector<Json> open_{{Kind::array}};
  std::string name_;
  std::size_t values_ = 0;
};

// The library would take one for the end of the document.
bool has_zero_byte(Bytes document) { return std::ranges::count(document, 0) > 0; }

}  // namespace

Json Json::parse(Bytes document, const std::string& subject) {
  Builder builder(document, subject);
  if (has_zero_byte(document)) fail_parse(subject + " is not JSON in UTF-8: it holds a zero byte");
  nlohmann::json::sax_parse(document.data(), document.data() + document.size(), &builder);
  return std::move(builder).document();
}

std::optional<Error> find_syntax_error(Bytes document, const std::string& subject) try {
  if (has_zero_byte(document) || !nlohmann::json::accept(document.data(), document.data() + document.size()))
    Json::parse(document, subject);  // for its message
  return std::nullopt;
} catch (ParseError& failure) {
  return std::move(failure.error);
}

const Json* Json::find(std::string_view member) const {
  const auto found = std::ranges::find(children, member, &Json::name);
  if (found == children.end()) return nullptr;
  if (std::ranges::count(children, member, &Json::name) > 1)
    fail_parse('"' + std::string(member) + "\" is given twice");
  return &*found;
}

}  // namespace pairlane::detail
