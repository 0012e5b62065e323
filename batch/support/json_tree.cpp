#include "batch/support/json_tree.hpp"

#include <algorithm>
#include <utility>

#include "batch/support/text.hpp"

namespace pairlane::detail {

void fail_syntax(std::string_view document, std::size_t offset, const std::string& subject,
                 std::string cause) {
  const std::string_view before = document.substr(0, offset);
  const std::string_view found = document.substr(before.size(), 1);
  if (cause.empty()) cause = found.empty() ? "it ends too soon" : "unexpected " + quote(found);
  if (found.starts_with('\0')) cause += kEncodingHint;
  const auto line = std::ranges::count(before, '\n') + 1;
  const std::size_t column = before.size() - before.rfind('\n');
  fail_parse(subject + " is not JSON at " + (line > 1 ? "its line " + std::to_string(line) + ", " : "") +
             "column " + std::to_string(column) + ": " + cause);
}

JsonTree::JsonTree(std::string_view document, const std::string& subject) : subject_(subject) {
  if (document.find('\0') != std::string_view::npos)
    fail_parse(subject + " is not JSON: it holds a zero byte" + std::string(kEncodingHint));
}

void JsonTree::add(Json::Kind kind, std::string text) {
  if (open_.back().kind == Json::Kind::object && !name_) {
    name_ = std::move(text);
    return;
  }
  if (++values_ > Json::kMaxValues)
    fail_parse(subject_ + " holds more than " + std::to_string(Json::kMaxValues) + " values",
               ErrorCode::too_large);
  open_.back().children.push_back({kind, std::exchange(name_, {}).value_or(""), std::move(text)});
}

void JsonTree::open(Json::Kind kind) {
  if (open_.size() > Json::kMaxDepth)
    fail_parse(subject_ + " nests more than " + std::to_string(Json::kMaxDepth) + " deep",
               ErrorCode::too_large);
  add(kind);
  open_.emplace_back(Json{kind}).children.reserve(values_ < 64 ? 4 : 0);  // a proof has about 30
}

void JsonTree::close() {
  std::vector<Json> children = std::move(open_.back().children);
  open_.pop_back();
  open_.back().children.back().children = std::move(children);
}

const Json* Json::find(std::string_view member) const {
  const auto found = std::ranges::find(children, member, &Json::name);
  if (found == children.end()) return nullptr;
  if (std::ranges::count(children, member, &Json::name) > 1)
    fail_parse('"' + std::string(member) + "\" is given twice");
  return &*found;
}

}  // namespace pairlane::detail
