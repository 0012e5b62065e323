#include "batch/support/json.hpp"

#include <nlohmann/json.hpp>

#include "batch/support/bytes.hpp"
#include "batch/support/json_tree.hpp"

namespace pairlane::detail {
namespace {

using Kind = Json::Kind;

// The events of nlohmann-json's SAX interface.
class Events {
 public:
  // With no tree it only checks the syntax, and has no limits.
  Events(const std::string_view& document, const std::string& subject, JsonTree* tree)
      : document_(document), subject_(subject), tree_(tree) {}

  bool null() { return add(Kind::null); }
  bool boolean(bool /*value*/) { return add(Kind::boolean); }
  static bool binary(const nlohmann::json::binary_t& /*value*/) { return false; }  // text has none
  bool number_integer(std::int64_t value) { return add(Kind::text, std::to_string(value)); }
  bool number_unsigned(std::uint64_t value) { return add(Kind::text, std::to_string(value)); }
  bool number_float(double /*rounded*/, const std::string& text) { return add(Kind::text, text); }
  bool string(const std::string& text) { return add(Kind::text, text); }
  bool key(const std::string& name) { return add(Kind::text, name); }
  bool start_object(std::size_t /*size*/) { return tell(&JsonTree::open, Kind::object); }
  bool start_array(std::size_t /*size*/) { return tell(&JsonTree::open, Kind::array); }
  bool end_object() { return tell(&JsonTree::close); }
  bool end_array() { return tell(&JsonTree::close); }

  // The position counts from 1, and is that of the last byte that the parser read.
  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const nlohmann::json::exception& error) {
    const bool is_range = dynamic_cast<const nlohmann::json::out_of_range*>(&error) != nullptr;
    fail_syntax(document_, position - 1, subject_, is_range ? "a number is out of range" : "");
  }

 private:
  bool add(Kind kind, const std::string& text = {}) { return tell(&JsonTree::add, kind, text); }

  bool tell(auto event, const auto&... arguments) {
    if (tree_ != nullptr) (tree_->*event)(arguments...);
    return true;
  }

  const std::string_view& document_;
  const std::string& subject_;
  JsonTree* tree_;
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
  JsonTree tree(text, subject);
  Events events(text, subject, &tree);
  nlohmann::json::sax_parse(text.begin(), text.end(), &events);
  return std::move(tree).finish();
}

std::size_t measure_json(const std::string_view& text, const std::function<bool()>& extend,
                         const std::string& subject) {
  std::size_t length = 0;
  const GrowingText bytes{&text, &extend, &length};
  Events events(text, subject, nullptr);
  nlohmann::json::sax_parse(bytes, bytes, &events, nlohmann::json::input_format_t::json, false);
  // Only the byte after a number shows that it has ended.
  const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
  return (text.front() == '-' || is_digit(text.front())) && !is_digit(text[length - 1]) ? length - 1 : length;
}

}  // namespace pairlane::detail
