// The built command and daemon, and the known answers as their input.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

#include "tests/service/process.hpp"

namespace pairlane::test {

#ifdef PAIRLANE_SANITIZED
inline constexpr bool kIsSanitized = true;
#else
inline constexpr bool kIsSanitized = false;
#endif

// Those of this build.
Arguments curve_names();
inline constexpr std::array kVerbs = {"pair", "product", "check"};

Arguments command(const Arguments& arguments);
Arguments daemon_command(const Arguments& arguments);

// A launcher that limits the address space. None under a sanitizer, whose shadow memory would not fit.
Arguments with_memory_cap(std::size_t kilobytes);
// A sanitizer's own memory would count, so with one this checks nothing.
void expect_peak_memory_below(const Process& process, std::size_t kilobytes);

// A program that `./dev test` fetches, or "" if it is not there.
std::string tool(const std::string& name);

// A running daemon. Unless the flags say where, it is on a loopback port of its own choice.
class Daemon {
 public:
  explicit Daemon(const Arguments& flags = {}, const Arguments& launcher = {});

  [[nodiscard]] const std::string& address() const { return address_; }
  Process& process() { return process_; }
  // Gives the log from after "listening on".
  Finished stop(int signal);

  // These need --metrics.
  [[nodiscard]] std::string metrics_page() const;
  // The sum of the series whose name and labels hold all of the `parts`. There must be one.
  [[nodiscard]] double metric(const Arguments& parts) const;

 private:
  Process process_;
  std::string address_;
  int metrics_port_ = 0;
};

// A command that was stopped while its daemon, which must have metrics, computed over a megabyte for it.
struct FrozenClient {
  explicit FrozenClient(const Daemon& daemon);

  TemporaryFile jobs;
  Process process;
};

// Flags for a daemon whose metrics are read.
Arguments metered(const Arguments& flags = {});

// Throws if it is still false after a minute.
void await(const std::function<bool()>& condition);

std::string repeat(std::string_view text, std::size_t count);
// The jobs of a file of known answers, one a line.
std::string known_jobs(const std::string& curve, const std::string& verb);
// The line of the first known answer that has this label.
std::string known_job(const std::string& curve, const std::string& verb, const std::string& label);
// Runs `launcher + command(verb --curve CURVE flags)` on a file of known answers, and checks every line.
void expect_known_answers(const std::string& curve, const std::string& verb, const Arguments& flags,
                          const Arguments& launcher = {});
// No answer, status 2, and one line of standard error that holds `cause`.
void expect_failure(const Finished& finished, const std::string& cause);

}  // namespace pairlane::test
