#include "service/cli/output/progress.hpp"

#include <unistd.h>

#include <cmath>
#include <string>

#include "service/cli/output/output.hpp"

namespace pairlane::service {

Progress::Progress(bool is_wanted) : is_enabled_(is_wanted && isatty(STDERR_FILENO) != 0) {}

void Progress::write(std::string_view output, std::size_t jobs, std::optional<double> fraction_done) {
  erase();
  write_output(output);
  jobs_done_ += jobs;
  if (!is_enabled_) return;

  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start_;
  std::string text = std::to_string(jobs_done_) + " jobs, " +
                     std::to_string(std::llround(static_cast<double>(jobs_done_) / elapsed.count())) +
                     " a second";
  if (fraction_done) text += ", " + std::to_string(static_cast<int>(100 * *fraction_done)) + '%';
  // With the cursor back at the start, whatever else comes to the terminal writes over the count.
  write_stderr(text + '\r');
  columns_drawn_ = text.size();
}

void Progress::erase() {
  if (columns_drawn_ > 0) write_stderr(std::string(columns_drawn_, ' ') + '\r');
  columns_drawn_ = 0;
}

}  // namespace pairlane::service
