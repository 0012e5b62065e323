// Json::parse, over the host's parser. No exception may pass through the host's frames.
#include <atomic>

#include "batch/bundle/bundle.h"
#include "batch/support/bytes.hpp"
#include "batch/support/json_tree.hpp"

namespace pairlane::detail {
namespace {

constinit std::atomic<pairlane_json_reader> host_reader = nullptr;

struct HostTree {
  JsonTree tree;
  std::exception_ptr failure = nullptr;
  std::optional<std::size_t> error_offset = {};
};

}  // namespace

Json Json::parse(Bytes document, const std::string& subject) {
  const std::string_view text = without_byte_order_mark(as_text(document));
  HostTree host{{text, subject}};
  if (text.empty()) fail_syntax(text, 0, subject);
  if (host_reader == nullptr) throw std::logic_error("the host has lent no JSON parser");
  host_reader.load()(as_bytes(text).data(), text.size(), &host);
  if (host.failure) std::rethrow_exception(host.failure);
  if (host.error_offset) fail_syntax(text, *host.error_offset, subject);
  return std::move(host.tree).finish();
}

}  // namespace pairlane::detail

void pairlane_bundle_read_json_with(pairlane_json_reader reader) { pairlane::detail::host_reader = reader; }

int pairlane_bundle_json_token(void* tree, char kind, pairlane_bytes text) {
  using Kind = pairlane::detail::Json::Kind;
  auto& host = *static_cast<pairlane::detail::HostTree*>(tree);
  try {
    if (kind == ']') {
      host.tree.close();
    } else if (kind == '[' || kind == '{') {
      host.tree.open(kind == '[' ? Kind::array : Kind::object);
    } else {
      host.tree.add(kind == '"' ? Kind::text : (kind == 'n' ? Kind::null : Kind::boolean),
                    {text.data, text.data + text.size});
    }
    return 1;
  } catch (...) {
    host.failure = std::current_exception();
    return 0;
  }
}

void pairlane_bundle_json_error(void* tree, size_t offset) {
  static_cast<pairlane::detail::HostTree*>(tree)->error_offset = offset;
}
