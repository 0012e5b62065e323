#include "service/cli/input/job_reader.hpp"

#include <chrono>
#include <string>

#include "service/cli/input/json_splitter.hpp"
#include "service/wire/limits.hpp"

namespace pairlane::service {
namespace {

// A chunk's weight is its size in hex plus this much for each token, which bounds a chunk of tiny tokens too.
constexpr std::size_t kTokenWeight = 33;
constexpr std::size_t kWeightPerThread = kMiB / 2;  // about a thousand pairs
constexpr std::size_t kMaxWeight = 16 * kMiB;
constexpr std::size_t kMaxJobs = 8192;
constexpr std::size_t kRoundJobs = 64;  // a multiple of every lane count

constexpr std::size_t kMaxNotes = 10;

// Lets the jobs that are whole be answered. The next one is then parsed again from its start.
struct InputPaused : std::exception {};

}  // namespace

JobReader::JobReader(Input& input, unsigned threads, Notify note, Syntax syntax, std::size_t jobs_per_thread)
    : input_(input), threads_(threads), jobs_per_thread_(jobs_per_thread), note_(std::move(note)) {
  if (syntax == Syntax::json) {
    parser_ = std::make_unique<JsonSplitter>([this] {
      if (has_jobs_ && !unparsed_.empty() && !is_more_coming()) throw InputPaused();
      return input_.has_ended() ? std::nullopt : std::optional(read_block());
    });
  } else {
    parser_ = std::make_unique<LineParser>(syntax);
  }
}

std::optional<Chunk> JobReader::next() {
  std::vector<Line> lines;
  std::size_t weight = 0;
  const auto add = [&](std::optional<Line> line) {
    if (!line || !is_job(*line)) return;
    weight += 2 * line->bytes.size() + kTokenWeight * line->token_count();
    lines.push_back(std::move(*line));
  };

  while (!parser_->has_stopped() && (lines.empty() || !is_full(lines.size(), weight))) {
    if (!unparsed_.empty()) {
      has_jobs_ = !lines.empty();
      try {
        add(parser_->parse(unparsed_));
      } catch (const InputPaused&) {
        break;
      }
    } else if (input_.has_ended()) {
      add(parser_->finish());
      break;
    } else if (lines.empty() || is_more_coming()) {
      unparsed_ = read_block();
    } else {
      break;
    }
  }
  if (lines.empty()) return std::nullopt;
  return Chunk{.lines = std::move(lines), .fraction_read = input_.fraction_read()};
}

std::string_view JobReader::read_block() {
  const std::string_view block = input_.read();
  last_block_size_ = block.size();
  return block;
}

bool JobReader::is_full(std::size_t jobs, std::size_t weight) const {
  if (jobs == kMaxJobs || weight >= kMaxWeight) return true;
  if (jobs_per_thread_ > 0) return jobs == threads_ * jobs_per_thread_;
  return jobs % kRoundJobs == 0 && weight >= threads_ * kWeightPerThread;
}

// A producer that writes whole pages is a bulk one, and may only need a moment to refill the pipe. One
// that writes a line may be waiting for its answer.
bool JobReader::is_more_coming() const {
  return input_.is_ready(std::chrono::milliseconds(last_block_size_ >= 4096 ? 2 : 0));
}

bool JobReader::is_job(Line& line) {
  if (!note_) return true;
  if (!line.is_title) {
    if (std::exchange(may_be_title_, false) && line.error && line.error->code == ErrorCode::bad_input)
      line.error->message += "; if this line is a title, start it with '# '";
    return true;
  }
  if (++lines_skipped_ <= kMaxNotes) {
    note_("skipped line " + std::to_string(line.number) + ", which looks like a title or a header" +
          (lines_skipped_ == kMaxNotes ? "; any more are skipped without a note" : ""));
  }
  return false;
}

}  // namespace pairlane::service
