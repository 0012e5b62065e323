#include "service/cli/answer.hpp"

#include <algorithm>
#include <memory>
#include <stdexcept>
#include <utility>

#include "batch/protocols/scott.hpp"
#include "service/cli/output.hpp"
#include "service/common/names.hpp"

namespace pairlane::service {
namespace {

// One chunk being computed, one queued behind it so that no core idles, and one being read or written.
constexpr unsigned kChunksPerEngine = 3;
constexpr unsigned kMaxChunksAtOnce = 192;

// Who does the work, and how to keep them busy.
struct Workforce {
  Solver solve;
  unsigned threads_per_chunk;
  unsigned chunks_at_once;
};

Workforce local_workforce(Curve curve, Encoding encoding, const AnswerFlags& flags) {
  require_backend(curve, flags.backend);
  const auto engine = std::make_shared<const Engine>(
      Options{.threads = flags.threads, .backend = flags.backend, .warn = note});
  return {.solve = [=](Kind kind, auto jobs) { return solve(*engine, curve, encoding, kind, jobs); },
          .threads_per_chunk = engine->threads(),
          .chunks_at_once = engine->threads() == 1 ? 1 : kChunksPerEngine};
}

// By default a chunk may take as long as it needs: pings find a daemon that has gone silent.
Workforce remote_workforce(Curve curve, Encoding encoding, const AnswerFlags& flags) {
  const ClientOptions options = flags.server.options(flags.backend, std::chrono::years(1));
  RemoteSolver solver = remote().stream_to(options, curve, encoding);
  return {.solve = std::move(solver.solve),
          .threads_per_chunk = 1,
          .chunks_at_once = std::min(kChunksPerEngine * solver.streams, kMaxChunksAtOnce)};
}

std::optional<Error> find_fault(const Line& line) {
  const std::size_t tokens = line.token_count();
  if (line.fault || tokens == 1 || tokens % 2 == 0) return line.fault;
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
  const Workforce workforce = flags.server.servers ? remote_workforce(curve, encoding, flags)
                                                   : local_workforce(curve, encoding, flags);

  const auto solve = [&](std::span<const Line* const> lines) {
    std::vector<EncodedJob> jobs;
    jobs.reserve(lines.size());
    for (const Line* line : lines) jobs.push_back(to_job(*line));
    std::vector<Answer> answers = workforce.solve(kind, jobs);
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
                       .find_fault = find_fault,
                       .solve = solve,
                       .threads_per_chunk = workforce.threads_per_chunk,
                       .chunks_at_once = workforce.chunks_at_once});
}

}  // namespace pairlane::service
