#include "service/cli/answer.hpp"

#include <algorithm>
#include <memory>
#include <stdexcept>
#include <utility>

#include "service/cli/job_reader.hpp"
#include "service/cli/output.hpp"
#include "service/cli/pipeline.hpp"
#include "service/cli/progress.hpp"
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

std::vector<Answer> answer_lines(const Solver& solver, Kind kind, const std::vector<Line>& lines) {
  std::vector<Answer> screened(lines.size());
  std::vector<EncodedJob> jobs;
  jobs.reserve(lines.size());
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (auto fault = find_fault(lines[i])) {
      screened[i] = std::move(*fault);
    } else {
      jobs.push_back(to_job(lines[i]));
    }
  }
  std::vector<Answer> solved = solver(kind, jobs);
  std::size_t next = 0;
  for (Answer& place : screened) {
    if (!std::holds_alternative<Error>(place)) place = std::move(solved.at(next++));
  }
  return screened;
}

Outcome outcome_of(const Answer& answer) {
  if (std::holds_alternative<Error>(answer)) return Outcome::some_error;
  return answer == Answer(false) ? Outcome::some_false : Outcome::answered;
}

// A chunk's answers, ready to be written.
struct Page {
  std::string text;
  Outcome outcome = Outcome::answered;
  std::size_t jobs = 0;
  std::optional<double> fraction_read;
};

Page typeset(const Chunk& chunk, const std::vector<Answer>& answers, Format format) {
  Page page{.text = {}, .jobs = answers.size(), .fraction_read = chunk.fraction_read};
  for (std::size_t i = 0; i < answers.size(); ++i) {
    append_answer(page.text, format, chunk.lines[i].number, answers[i]);
    if (i == 0) page.text.reserve(page.text.size() * answers.size());  // answers are mostly of one size
    page.outcome = std::max(page.outcome, outcome_of(answers[i]));
  }
  return page;
}

}  // namespace

Outcome answer_jobs(Kind kind, const AnswerFlags& flags) {
  const Curve curve = parse_curve(flags.curve);
  const Encoding encoding = parse_encoding(curve, flags.encoding);
  const Workforce workforce = flags.server.servers ? remote_workforce(curve, encoding, flags)
                                                   : local_workforce(curve, encoding, flags);

  Input input(flags.file);
  note_if_broken(curve);
  JobReader reader(input, workforce.threads_per_chunk, note);
  Progress progress(!input.is_terminal());
  std::optional<Outcome> worst;
  run_pipeline(
      workforce.chunks_at_once, [&] { return reader.next(); },
      [&](const Chunk& chunk) {
        return typeset(chunk, answer_lines(workforce.solve, kind, chunk.lines), flags.format);
      },
      [&](const Page& page) {
        progress.write(page.text, page.jobs, page.fraction_read);
        worst = std::max(worst.value_or(Outcome::answered), page.outcome);
      },
      [&] { input.interrupt(); });

  if (!worst)
    throw std::runtime_error("there is no job in " + input.name() + "; a job is a line of hex: G1 G2");
  return *worst;
}

}  // namespace pairlane::service
