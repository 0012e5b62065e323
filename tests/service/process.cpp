#include "tests/service/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <utility>

namespace pairlane::test {
namespace {

constexpr int kPatienceMs = 60000;

void require(bool condition, const std::string& failure) {
  if (!condition) throw std::runtime_error(failure);
}

// A thread that has just ended has none, and counts as 0.
std::size_t field_of(const std::filesystem::path& process, const std::string& field) {
  const std::string status = read_file(process / "status");
  const std::size_t at = status.find('\n' + field + ':');
  require(at != std::string::npos || process.parent_path().filename() == "task",
          "the process has no " + field);
  return at == std::string::npos ? 0 : std::stoul(status.substr(at + field.size() + 2));
}

}  // namespace

Arguments operator+(Arguments left, const Arguments& right) {
  left.insert(left.end(), right.begin(), right.end());
  return left;
}

std::vector<std::string> split_lines(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

TemporaryFile::TemporaryFile(std::string_view content)
    : path_(std::filesystem::temp_directory_path() / "pairlane-test-XXXXXX") {
  require(close(mkstemp(path_.data())) == 0, "cannot make " + path_);
  std::ofstream(path_, std::ios::binary) << content;
}

TemporaryFile::~TemporaryFile() { unlink(path_.c_str()); }

TemporaryFolder::TemporaryFolder() : path_(std::filesystem::temp_directory_path() / "pairlane-test-XXXXXX") {
  require(mkdtemp(path_.data()) != nullptr, "cannot make " + path_);
}

TemporaryFolder::~TemporaryFolder() { std::filesystem::remove_all(path_); }

std::string read_file(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

Process::Process(const Arguments& arguments, const std::string& error_path) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  std::vector<int> child_ends;
  for (int stream = 0; stream < 3; ++stream) {
    std::array<int, 2> ends{};
    require(pipe2(ends.data(), O_CLOEXEC) == 0, "cannot make a pipe");
    if (stream == STDIN_FILENO) std::swap(ends[0], ends[1]);
    streams_[stream] = ends[0];
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    posix_spawn_file_actions_adddup2(&actions, child_ends.emplace_back(ends[1]), stream);
  }
  if (!error_path.empty()) {
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, error_path.c_str(), O_WRONLY | O_NOCTTY, 0);
  }

  // We outlive a child that stops reading, but the child must cope with SIGPIPE by itself.
  std::signal(SIGPIPE, [](int) {});
  Arguments words = arguments;
  std::vector<char*> argv;
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);
  const int error = posix_spawnp(&pid_, argv[0], &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  for (const int end : child_ends) close(end);
  require(error == 0, "cannot start " + arguments[0]);
}

Process::~Process() {
  for (std::size_t stream = 0; stream < 3; ++stream) close_stream(stream);
  if (pid_ == 0) return;
  signal(SIGKILL);
  waitpid(pid_, nullptr, 0);
}

void Process::write(std::string_view input) {
  while (!input.empty()) exchange(input);
}

void Process::signal(int number) const {
  if (pid_ == 0) return;
  kill(pid_, number);
  if (number == SIGSTOP) waitpid(pid_, nullptr, WUNTRACED);
}

std::size_t Process::status_field(const std::string& field) const {
  return field_of("/proc/" + std::to_string(pid_), field);
}

std::size_t Process::context_switches() const {
  std::size_t sum = 0;
  for (const auto& thread : std::filesystem::directory_iterator("/proc/" + std::to_string(pid_) + "/task"))
    sum += field_of(thread, "voluntary_ctxt_switches") + field_of(thread, "nonvoluntary_ctxt_switches");
  return sum;
}

std::set<std::string> Process::allowed_cpus() const {
  std::set<std::string> lists;
  for (const auto& thread : std::filesystem::directory_iterator("/proc/" + std::to_string(pid_) + "/task")) {
    for (const std::string& line : split_lines(read_file(thread.path() / "status"))) {
      if (line.starts_with("Cpus_allowed_list:")) lists.insert(line);
    }
  }
  return lists;
}

std::size_t Process::cpu_ticks() const {
  std::istringstream fields(read_file("/proc/" + std::to_string(pid_) + "/stat"));
  std::string skipped;
  for (int field = 1; field < 14; ++field) fields >> skipped;
  std::size_t user = 0;
  std::size_t system = 0;
  fields >> user >> system;
  return user + system;
}

std::size_t Process::open_files() const {
  return std::distance(std::filesystem::directory_iterator("/proc/" + std::to_string(pid_) + "/fd"), {});
}

Finished Process::wait() {
  std::string_view nothing;
  while (streams_[1] >= 0 || streams_[2] >= 0) exchange(nothing);
  int status = 0;
  waitpid(std::exchange(pid_, 0), &status, 0);
  finished_.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  return finished_;
}

Finished Process::finish() {
  close_stream(0);
  return wait();
}

void Process::exchange(std::string_view& input) {
  std::array<pollfd, 3> watched = {
      {{input.empty() ? -1 : streams_[0], POLLOUT, 0}, {streams_[1], POLLIN, 0}, {streams_[2], POLLIN, 0}}};
  require(poll(watched.data(), watched.size(), kPatienceMs) > 0, "the process is stuck: " + finished_.err);
  if (watched[0].revents != 0) {
    const ssize_t written = ::write(streams_[0], input.data(), input.size());
    input.remove_prefix(written < 0 ? input.size() : static_cast<std::size_t>(written));
  }
  for (const std::size_t stream : {1, 2}) {
    if (watched[stream].revents == 0) continue;
    std::array<char, 65536> block;
    const ssize_t size = read(streams_[stream], block.data(), block.size());
    if (size > 0) {
      (stream == 1 ? finished_.out : finished_.err).append(block.data(), static_cast<std::size_t>(size));
    } else {
      close_stream(stream);
    }
  }
}

std::string Process::take_line(std::string& collected) {
  std::string_view nothing;
  while (collected.find('\n') == std::string::npos) {
    require(streams_[1] >= 0 || streams_[2] >= 0, "the process ended: " + finished_.err);
    exchange(nothing);
  }
  std::string line = collected.substr(0, collected.find('\n'));
  collected.erase(0, line.size() + 1);
  return line;
}

void Process::close_stream(std::size_t stream) {
  if (streams_[stream] >= 0) close(std::exchange(streams_[stream], -1));
}

Finished run(const Arguments& arguments, std::string_view input) {
  Process process(arguments);
  process.write(input);
  return process.finish();
}

}  // namespace pairlane::test
