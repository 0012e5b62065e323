// Groups the input into chunks of jobs. A chunk is large while input keeps coming, and ends when it pauses.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "service/cli/input/input.hpp"
#include "service/cli/input/line_parser.hpp"

namespace pairlane::service {

struct Chunk {
  std::vector<Line> lines;
  std::optional<double> fraction_read;  ///< of the input, when the chunk ended
};

class JobReader {
 public:
  using Notify = std::function<void(std::string_view)>;

  /// Chunks are sized to keep `threads` busy, by their length unless `jobs_per_thread` is given. Titles are
  /// skipped, with a note, only if `note` is set.
  JobReader(Input& input, unsigned threads, Notify note, Syntax syntax = Syntax::hex,
            std::size_t jobs_per_thread = 0);

  /// Waits for one job, but not for a second. Gives nothing at the end of the input.
  [[nodiscard]] std::optional<Chunk> next();

 private:
  [[nodiscard]] std::string_view read_block();
  [[nodiscard]] bool is_full(std::size_t jobs, std::size_t weight) const;
  [[nodiscard]] bool is_more_coming() const;
  [[nodiscard]] bool is_job(Line& line);

  Input& input_;
  unsigned threads_;
  std::size_t jobs_per_thread_;
  Notify note_;
  bool may_be_title_ = true;  // the next line
  std::unique_ptr<Splitter> parser_;
  std::string_view unparsed_;
  bool has_jobs_ = false;  // in the chunk that is being read
  std::size_t last_block_size_ = 0;
  std::size_t lines_skipped_ = 0;
};

}  // namespace pairlane::service
