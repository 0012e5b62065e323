#include "service/cli/commands/pairs.hpp"

#include <stdexcept>
#include <utility>

#include "batch/api/names.hpp"
#include "batch/protocols/tate/scott.hpp"
#include "service/cli/output/output.hpp"

namespace pairlane::service {
namespace {

std::optional<Error> find_error(Kind kind, const Line& line) {
  const std::size_t tokens = line.token_count();
  if (line.error || tokens == 1) return line.error;
  if (tokens % 2 == 0) return kind == Kind::pair ? std::nullopt : find_missing_first_pair(line);
  return Error{ErrorCode::bad_input,
               "the line has " + std::to_string(tokens) + " tokens, but each pair is two: G1, then G2"};
}

EncodedJob to_job(const Line& line) {
  if (line.token_count() == 1) return {.packed = line.token(0)};
  EncodedJob job;
  job.pairs.reserve(line.token_count() / 2);
  for (std::size_t i = 0; i < line.token_count(); i += 2)
    job.pairs.push_back({line.token(i), line.token(i + 1)});
  return job;
}

}  // namespace

Outcome answer_jobs(Kind kind, const AnswerFlags& flags) {
  const Curve curve = parse_curve(flags.curve);
  const Encoding encoding = parse_encoding(curve, flags.encoding);
  if (flags.compressed && curve != Curve::tate512_scott)
    throw std::invalid_argument("--compressed is for tate512-scott, not " + flags.curve);
  const Runner runner = hire(flags.work, curve, encoding,
                             flags.randomized ? flags.weights.value_or(Weights::bits64) : Weights::none);

  const auto solve = [&](std::span<const Line* const> lines) {
    std::vector<EncodedJob> jobs;
    jobs.reserve(lines.size());
    for (const Line* line : lines) jobs.push_back(to_job(*line));
    std::vector<Answer> answers = runner.solve(kind, jobs);
    for (Answer& answer : answers) {
      if (auto* value = std::get_if<GtBytes>(&answer); value != nullptr && flags.compressed)
        *value = detail::scott::compress(*value);
    }
    return answers;
  };
  Input input(flags.file);
  note_if_broken(curve);
  return answer_lines(input, flags.format,
                      {.what_a_job_is = "a line of hex: G1 G2",
                       .skips_titles = true,
                       .find_error = std::bind_front(find_error, kind),
                       .solve = solve,
                       .threads_per_chunk = runner.threads_per_chunk,
                       .chunks_at_once = runner.chunks_at_once});
}

}  // namespace pairlane::service
