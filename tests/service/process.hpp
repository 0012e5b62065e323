// Real child processes, with real pipes and files.
#pragma once

#include <sys/types.h>

#include <array>
#include <cstddef>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace pairlane::test {

using Arguments = std::vector<std::string>;

Arguments operator+(Arguments left, const Arguments& right);
std::vector<std::string> split_lines(const std::string& text);

class TemporaryFile {
 public:
  explicit TemporaryFile(std::string_view content = "");
  TemporaryFile(const TemporaryFile&) = delete;
  TemporaryFile& operator=(const TemporaryFile&) = delete;
  ~TemporaryFile();

  [[nodiscard]] const std::string& path() const { return path_; }

 private:
  std::string path_;
};

class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  [[nodiscard]] std::string operator/(const std::string& name) const { return path_ + '/' + name; }

 private:
  std::string path_;
};

std::string read_file(const std::string& path);

struct Finished {
  int status = 0;  // 128 + the signal, if one ended it
  std::string out;
  std::string err;
};

// Its standard streams are pipes. Waiting a minute on one throws. The destructor kills it.
class Process {
 public:
  // `error_path`, if given, is opened as standard error instead.
  explicit Process(const Arguments& arguments, const std::string& error_path = "");
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  // Collects output meanwhile, so that neither side can block the other.
  void write(std::string_view input);
  std::string read_line() { return take_line(finished_.out); }
  std::string read_error_line() { return take_line(finished_.err); }
  void close_output() { close_stream(1); }
  void signal(int number) const;
  // A number from /proc/PID/status: "Threads", "VmHWM" (in kB).
  [[nodiscard]] std::size_t status_field(const std::string& field) const;
  // How often its threads have gone to sleep, or been preempted.
  [[nodiscard]] std::size_t context_switches() const;
  // The different lists of CPUs that its threads may run on.
  [[nodiscard]] std::set<std::string> allowed_cpus() const;
  [[nodiscard]] std::size_t cpu_ticks() const;
  [[nodiscard]] std::size_t open_files() const;

  // Waits for the exit, with standard input still open. Gives the output that was not yet read.
  Finished wait();
  // Ends the input first.
  Finished finish();

 private:
  void exchange(std::string_view& input);
  std::string take_line(std::string& collected);
  void close_stream(std::size_t stream);

  pid_t pid_ = 0;
  std::array<int, 3> streams_ = {-1, -1, -1};
  Finished finished_;
};

Finished run(const Arguments& arguments, std::string_view input = "");

}  // namespace pairlane::test
