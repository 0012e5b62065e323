// The command's readers: the jobs of a text do not depend on how its bytes arrive.
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>

#include "batch/support/text.hpp"
#include "service/cli/input/job_lines.hpp"
#include "service/cli/input/job_reader.hpp"
#include "service/cli/input/json_splitter.hpp"
#include "service/cli/input/line_parser.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace pairlane::test {
namespace {

using service::Line;
using service::Syntax;

std::vector<Line> read_jobs(Syntax syntax, std::string_view bytes, std::size_t block_size) {
  service::LineParser hex(syntax);
  service::TextDecoder decoder;
  bool has_ended = false;
  const auto read = [&]() -> std::optional<std::string_view> {
    if (has_ended) return std::nullopt;
    const std::string_view block = bytes.substr(0, block_size);
    bytes.remove_prefix(block.size());
    has_ended = block.empty();
    return decoder.decode(block);
  };
  service::JsonSplitter json(read);
  service::Splitter& splitter = syntax == Syntax::json ? static_cast<service::Splitter&>(json) : hex;
  std::vector<Line> lines;
  while (std::optional<std::string_view> text = read()) {
    while (auto line = splitter.parse(*text)) lines.push_back(std::move(*line));
  }
  if (auto line = splitter.finish()) lines.push_back(std::move(*line));
  return lines;
}

// As the command reads them, without the titles.
std::vector<Line> read_file(Syntax syntax, std::string_view bytes) {
  const service::Descriptor file(memfd_create("jobs", 0));
  require(write(file.get(), bytes.data(), bytes.size()) == std::ssize(bytes), "the file is written");
  service::Input input("/proc/self/fd/" + std::to_string(file.get()));
  service::JobReader reader(
      input, 1, [](std::string_view) {}, syntax);
  std::vector<Line> lines;
  while (auto chunk = reader.next()) std::ranges::move(chunk->lines, std::back_inserter(lines));
  return lines;
}

void check_jobs(const Line& line) {
  if (line.error || line.token_count() == 0) return;
  for (const auto& [protocol, read] : {std::pair(&detail::kKzg, &service::read_tokens),
                                       {&detail::kBls, &service::read_signature},
                                       {&detail::kCheck, &service::read_pairs}}) {
    detail::Records jobs;
    if (read({protocol, Curve::bls12_381, Encoding::standard, Weights::none}, line, jobs)) continue;
    require(jobs.size() == 1 && count_bytes(jobs[0]) == line.bytes.size(), "a job uses each token once");
  }
  detail::Records jobs;
  if (!read_some_cells({&detail::kBlobRecover, Curve::bls12_381, Encoding::standard, Weights::none}, line,
                       jobs))
    require(jobs[0].size() == line.token_count() && 2 * line.indices.size() >= jobs[0].size(),
            "each cell has an index");
}

auto fields(const Line& line) {
  return std::tie(line.number, line.bytes, line.token_ends, line.error, line.is_title, line.empty_first_cells,
                  line.joined, line.indices);
}

}  // namespace

void fuzz(Choices input) {
  const Syntax syntax =
      input.one_of(std::array{Syntax::hex, Syntax::hex_with_sums, Syntax::json, Syntax::hex_with_indices});
  const std::size_t block_size = 1 + input.byte();
  const std::string text(input.rest().begin(), input.rest().end());
  const std::vector<Line> whole = read_jobs(syntax, text, text.size());
  require(std::ranges::equal(whole, read_jobs(syntax, text, block_size), {}, fields, fields),
          "cuts change nothing");
  const auto number = &Line::number;
  const auto first_job = std::ranges::find(whole, false, &Line::is_title);
  require(std::ranges::equal(std::span(first_job, whole.end()), read_file(syntax, text), {}, number, number),
          "only titles are skipped");
  for (const Line& line : whole) {
    check_jobs(line);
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
