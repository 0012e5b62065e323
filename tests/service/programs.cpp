#include "tests/service/programs.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <optional>
#include <stdexcept>
#include <thread>

#include "pairlane/info.hpp"
#include "tests/service/socket.hpp"
#include "tests/support/vectors.hpp"

namespace pairlane::test {

Arguments curve_names() {
  Arguments names;
  for (const CurveInfo& curve : curves()) names.emplace_back(curve.name);
  return names;
}

Arguments command(const Arguments& arguments) { return Arguments{PAIRLANE_COMMAND} + arguments; }
Arguments daemon_command(const Arguments& arguments) { return Arguments{PAIRLANE_DAEMON} + arguments; }

Arguments with_memory_cap(std::size_t kilobytes) {
  if (kIsSanitized) return {};
  return {"sh", "-c", "ulimit -s 8192 && ulimit -v " + std::to_string(kilobytes) + " && exec \"$@\"", "sh"};
}

void expect_peak_memory_below(const Process& process, std::size_t kilobytes) {
  if (kIsSanitized) return;
  EXPECT_LT(process.status_field("VmHWM"), kilobytes);
}

std::string tool(const std::string& name) {
  const std::string path = PAIRLANE_TOOLS "/" + name;
  return std::filesystem::exists(path) ? path : "";
}

Daemon::Daemon(const Arguments& flags, const Arguments& launcher)
    : process_(
          launcher + daemon_command(flags) +
          (std::ranges::count(flags, "--listen") > 0 ? Arguments{} : Arguments{"--listen", "127.0.0.1:0"})) {
  const std::string listening = "listening on ";
  std::string line;
  while (line.find(listening) == std::string::npos) {
    if (line.find("metrics at") != std::string::npos)
      metrics_port_ = std::stoi(line.substr(line.rfind(':') + 1));
    line = process_.read_error_line();
  }
  address_ = line.substr(line.find(listening) + listening.size());
  address_ = address_.substr(0, address_.find('"'));
}

std::string Daemon::metrics_page() const {
  const LoopbackSocket socket(metrics_port_);
  socket.send("GET /metrics HTTP/1.0\r\n\r\n");
  const std::string response = socket.receive_all();
  return response.substr(response.find("\r\n\r\n") + 4);
}

double Daemon::metric(const Arguments& parts) const {
  std::optional<double> sum;
  for (const std::string& line : split_lines(metrics_page())) {
    const auto is_there = [&](const std::string& part) { return line.find(part) != std::string::npos; };
    if (!line.starts_with('#') && std::ranges::all_of(parts, is_there))
      sum = sum.value_or(0) + std::stod(line.substr(line.rfind(' ')));
  }
  if (!sum) throw std::runtime_error("there is no series " + testing::PrintToString(parts));
  return *sum;
}

// The first job is slow, and the others have large answers.
FrozenClient::FrozenClient(const Daemon& daemon)
    : jobs(run(command({"gen", "--curve", "bn254", "--count", "1", "--pairs", "500"})).out +
           repeat("0x\n", 8000)),
      process(command({"product", "--curve", "bn254", "--backend", "portable", "--server", daemon.address(),
                       jobs.path()})) {
  await([&] { return daemon.metric({"queue_seconds_count"}) > 0; });
  process.signal(SIGSTOP);
}

Arguments metered(const Arguments& flags) { return flags + Arguments{"--metrics", "127.0.0.1:0"}; }

void await(const std::function<bool()>& condition) {
  const auto end = std::chrono::steady_clock::now() + std::chrono::minutes(1);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > end) throw std::runtime_error("the awaited condition never came");
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
}

Finished Daemon::stop(int signal) {
  process_.signal(signal);
  return process_.wait();
}

std::string repeat(std::string_view text, std::size_t count) {
  std::string repeated;
  while (count-- > 0) repeated += text;
  return repeated;
}

std::string known_jobs(const std::string& curve, const std::string& verb) {
  std::string jobs;
  for (const KnownAnswer& known : known_answers(curve, verb)) jobs += known.line + '\n';
  return jobs;
}

std::string known_job(const std::string& curve, const std::string& verb, const std::string& label) {
  for (const KnownAnswer& known : known_answers(curve, verb)) {
    if (known.label == label) return known.line;
  }
  throw std::runtime_error("no known answer is labelled " + label);
}

void expect_known_answers(const std::string& curve, const std::string& verb, const Arguments& flags,
                          const Arguments& launcher) {
  SCOPED_TRACE(verb + ' ' + curve + ' ' + testing::PrintToString(flags));
  const Finished finished =
      run(launcher + command({verb, "--curve", curve}) + flags, known_jobs(curve, verb));
  const auto lines = split_lines(finished.out);
  const auto known = known_answers(curve, verb);
  ASSERT_EQ(lines.size(), known.size()) << finished.err;
  EXPECT_EQ(split_lines(finished.err).size(), curve.starts_with("eta") ? 1 : 0) << finished.err;

  int status = 0;
  for (std::size_t i = 0; i < known.size(); ++i) {
    if (known[i].expected.starts_with("error:")) {
      EXPECT_TRUE(lines[i].starts_with(known[i].expected + ": line " + std::to_string(i + 1) + ", pair "))
          << known[i].label << ": " << lines[i];
      status = 2;
    } else {
      EXPECT_EQ(lines[i], known[i].expected) << known[i].label;
      status = std::max(status, known[i].expected == "false" ? 1 : 0);
    }
  }
  EXPECT_EQ(finished.status, status);
}

void expect_failure(const Finished& finished, const std::string& cause) {
  EXPECT_EQ(finished.status, 2) << cause;
  EXPECT_EQ(finished.out, "") << cause;
  EXPECT_EQ(split_lines(finished.err).size(), 1U) << finished.err;
  EXPECT_NE(finished.err.find(cause), std::string::npos) << cause << " is not in: " << finished.err;
}

}  // namespace pairlane::test
