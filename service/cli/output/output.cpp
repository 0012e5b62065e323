#include "service/cli/output/output.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <fstream>
#include <system_error>

#include "batch/support/text.hpp"
#include "pairlane/info.hpp"

namespace pairlane::service {
namespace {

// On failure errno has the cause.
bool write_all(int descriptor, std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = write(descriptor, text.data(), text.size());
    if (written >= 0) {
      text.remove_prefix(static_cast<std::size_t>(written));
    } else if (errno == EAGAIN) {  // the parent process left the stream non-blocking
      pollfd watched = {descriptor, POLLOUT, 0};
      poll(&watched, 1, -1);
    } else if (errno != EINTR) {
      return false;
    }
  }
  return true;
}

}  // namespace

void guard_standard_streams() {
  for (const int signal : {SIGPIPE, SIGXFSZ}) static_cast<void>(std::signal(signal, SIG_IGN));
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    // A closed stream is reopened in the wrong direction, so that using it still fails.
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

void write_output(std::string_view text) {
  if (!write_all(STDOUT_FILENO, text)) {
    throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
  }
}

void write_file(const std::string& path, std::string_view text, std::ios::openmode mode) {
  std::ofstream file(path, mode);
  file << text;
  file.close();
  if (!file) throw std::system_error(errno, std::generic_category(), "cannot write " + quote(path));
}

void write_stderr(std::string_view text) { write_all(STDERR_FILENO, text); }

void note(std::string_view message) { write_stderr("pairlane: " + printable(message) + '\n'); }

void note_if_broken(Curve curve) {
  if (const CurveInfo& facts = info(curve); facts.security_bits == 0)
    note(std::string(facts.name) + " is " + std::string(facts.security) + "; use it for study only");
}

}  // namespace pairlane::service
