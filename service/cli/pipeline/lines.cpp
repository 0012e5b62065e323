#include "service/cli/pipeline/lines.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "service/cli/input/job_reader.hpp"
#include "service/cli/output/output.hpp"
#include "service/cli/output/progress.hpp"
#include "service/cli/pipeline/pipeline.hpp"

namespace pairlane::service {
namespace {

Records read_jobs(const Chunk& chunk, const JobFormat& format) {
  Records jobs;
  for (const Line& line : chunk.lines) {
    std::optional<Error> error = line.error ? line.error : format.read(line, jobs);
    if (line.error && error->code == ErrorCode::bad_input && !format.private_error.empty())
      error->message = format.private_error;
    if (error) jobs.close(std::move(*error));
  }
  return jobs;
}

struct Output {
  std::string text;
  Outcome outcome = Outcome::answered;
  std::size_t jobs = 0;
  std::optional<double> fraction_read;
};

Output format_chunk(const Chunk& chunk, const std::vector<Answer>& answers, const JobFormat& format,
                    bool as_json) {
  Output output{.text = {}, .jobs = answers.size(), .fraction_read = chunk.fraction_read};
  for (std::size_t i = 0; i < answers.size(); ++i) {
    append_answer(output.text, as_json, chunk.lines[i].number, answers[i], format.answer_fields);
    if (i == 0) output.text.reserve(output.text.size() * answers.size());  // answers are mostly of one size
    output.outcome = std::max(output.outcome, outcome_of(answers[i]));
  }
  return output;
}

}  // namespace

Outcome outcome_of(const Answer& answer) {
  if (std::holds_alternative<Error>(answer)) return Outcome::some_error;
  return answer == Answer(false) ? Outcome::some_false : Outcome::answered;
}

Outcome answer_lines(const std::string& file, const JobFormat& format, const Runner& runner, bool as_json) {
  Input input(file);
  const bool skips_titles = format.syntax != Syntax::json && format.private_error.empty();
  JobReader reader(input, runner.threads_per_chunk, skips_titles ? note : nullptr, format.syntax,
                   format.jobs_per_thread);
  Progress progress(!input.is_terminal());
  std::optional<Outcome> worst;
  run_pipeline(
      runner.chunks_at_once, [&] { return reader.next(); },
      [&](const Chunk& chunk) {
        Records jobs = read_jobs(chunk, format);
        return format_chunk(chunk, runner.run(jobs), format, as_json);
      },
      [&](const Output& output) {
        progress.write(output.text, output.jobs, output.fraction_read);
        worst = std::max(worst.value_or(Outcome::answered), output.outcome);
      },
      [&] { input.interrupt(); });

  if (!worst)
    throw std::runtime_error("there is no job in " + input.name() + "; a job is " + format.description);
  return *worst;
}

}  // namespace pairlane::service
