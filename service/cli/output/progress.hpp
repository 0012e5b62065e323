// A line of standard error that counts the jobs done, if that is a terminal.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace pairlane::service {

class Progress {
 public:
  explicit Progress(bool is_wanted);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { erase(); }

  /// Writes the output of more jobs. The count is erased first, as both may go to the same terminal.
  void write(std::string_view output, std::size_t jobs, std::optional<double> fraction_done);

 private:
  void erase();

  bool is_enabled_;
  std::size_t columns_drawn_ = 0;
  std::uint64_t jobs_done_ = 0;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace pairlane::service
