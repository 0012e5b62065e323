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

std::vector<Answer> answer_chunk(const Chunk& chunk, const LineWork& work) {
  std::vector<Answer> answers(chunk.lines.size());
  std::vector<const Line*> sound;
  sound.reserve(answers.size());
  for (std::size_t i = 0; i < answers.size(); ++i) {
    const Line& line = chunk.lines[i];
    if (auto fault = work.find_error(line)) {
      answers[i] = std::move(*fault);
    } else {
      sound.push_back(&line);
    }
  }
  std::vector<Answer> solved = work.solve(sound);
  for (std::size_t n = 0; n < sound.size(); ++n)
    answers[sound[n] - chunk.lines.data()] = std::move(solved.at(n));
  return answers;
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

Outcome outcome_of(const Answer& answer) {
  if (std::holds_alternative<Error>(answer)) return Outcome::some_error;
  return answer == Answer(false) ? Outcome::some_false : Outcome::answered;
}

Outcome answer_lines(Input& input, Format format, const LineWork& work) {
  JobReader reader(input, work.threads_per_chunk, work.skips_titles ? note : nullptr, work.syntax);
  Progress progress(!input.is_terminal());
  std::optional<Outcome> worst;
  run_pipeline(
      work.chunks_at_once, [&] { return reader.next(); },
      [&](const Chunk& chunk) { return typeset(chunk, answer_chunk(chunk, work), format); },
      [&](const Page& page) {
        progress.write(page.text, page.jobs, page.fraction_read);
        worst = std::max(worst.value_or(Outcome::answered), page.outcome);
      },
      [&] { input.interrupt(); });

  if (!worst)
    throw std::runtime_error("there is no job in " + input.name() + "; a job is " + work.what_a_job_is);
  return *worst;
}

}  // namespace pairlane::service
