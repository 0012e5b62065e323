// The command's readers: the jobs of a text do not depend on how its bytes arrive.
#include <algorithm>

#include "batch/text.hpp"
#include "service/cli/input.hpp"
#include "service/cli/json_splitter.hpp"
#include "service/cli/line_parser.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace pairlane::test {
namespace {

using service::Line;

std::vector<Line> read_jobs(unsigned syntax, std::string_view bytes, std::size_t block_size) {
  service::LineParser hex(syntax == 1);
  service::JsonSplitter json;
  service::Splitter& splitter = syntax == 2 ? static_cast<service::Splitter&>(json) : hex;
  service::TextDecoder decoder;
  std::vector<Line> lines;
  for (bool has_ended = false; !has_ended;) {
    const std::string_view block = bytes.substr(0, block_size);
    bytes.remove_prefix(block.size());
    has_ended = block.empty();
    std::string_view text = decoder.decode(block);
    while (auto line = splitter.parse(text)) lines.push_back(std::move(*line));
  }
  if (auto line = splitter.finish()) lines.push_back(std::move(*line));
  return lines;
}

auto fields(const Line& line) {
  return std::tie(line.number, line.bytes, line.token_ends, line.fault, line.looks_like_job, line.joined,
                  line.commas);
}

}  // namespace

void fuzz(Choices input) {
  const unsigned syntax = input.byte() % 3;
  const std::size_t block_size = 1 + input.byte();
  const std::string text(input.rest().begin(), input.rest().end());
  const std::vector<Line> whole = read_jobs(syntax, text, text.size());
  require(std::ranges::equal(whole, read_jobs(syntax, text, block_size), {}, fields, fields),
          "cuts change nothing");
  for (const Line& line : whole) {
    require(std::ranges::is_sorted(line.token_ends), "tokens are in order");
    require(line.token_ends.empty() || line.token_ends.back() == line.bytes.size(),
            "tokens hold all the bytes");
    for (const std::uint32_t token : line.joined)
      require(token > 0 && token < line.token_count(), "a + is between tokens");
  }
  require(std::ranges::none_of(printable(text), [](unsigned char letter) { return letter < ' '; }),
          "a message is one line");
}

}  // namespace pairlane::test
