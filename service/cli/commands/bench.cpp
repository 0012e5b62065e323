// This machine's speed on each backend.
#include <chrono>
#include <limits>
#include <nlohmann/json.hpp>

#include "batch/support/number.hpp"
#include "pairlane/info.hpp"
#include "service/cli/commands/commands.hpp"
#include "service/cli/output/output.hpp"

namespace pairlane::service {
namespace {

constexpr std::size_t kBatch = 64;
constexpr std::size_t kSingles = 4;
constexpr int kRounds = 5;

struct Speed {
  std::string backend;
  double in_batch = std::numeric_limits<double>::infinity();  // microseconds for one pairing
  double alone = std::numeric_limits<double>::infinity();
};

double time_call(const Engine& engine, Curve curve, std::span<const Job> jobs) {
  const auto start = std::chrono::steady_clock::now();
  const std::vector<Result<Gt>> values = engine.product(curve, jobs);
  const std::chrono::duration<double, std::micro> time = std::chrono::steady_clock::now() - start;
  if (!std::ranges::all_of(values, &Result<Gt>::ok)) throw std::logic_error("a valid pair was refused");
  return time.count() / static_cast<double>(jobs.size());
}

// Each round gives every backend a turn, so that a slow spell of the machine falls on all alike.
std::vector<Speed> measure(Curve curve) {
  const std::vector<ByteVector> pairs = detail::generate_jobs(Engine({.threads = 1}), curve, 1, 0, kBatch, 1);
  std::vector<Job> jobs(pairs.size());
  std::ranges::transform(pairs, jobs.begin(), [](Bytes pair) { return Job::packed(pair); });
  std::vector<Speed> speeds{{std::string(kAutoBackend)}};
  for (const std::string_view backend : backends(curve)) speeds.push_back({std::string(backend)});
  for (int round = 0; round < kRounds; ++round) {
    for (Speed& speed : speeds) {
      const Engine engine({.threads = 1, .backend = speed.backend});
      speed.in_batch = std::min(speed.in_batch, time_call(engine, curve, jobs));
      for (const Job& job : std::span(jobs).first(kSingles))
        speed.alone = std::min(speed.alone, time_call(engine, curve, {&job, 1}));
    }
  }
  return speeds;
}

std::string cells(std::string name, const std::string& in_batch, const std::string& alone) {
  const auto right = [](const std::string& text) {
    return std::string(10 - std::min<std::size_t>(text.size(), 9), ' ') + text;
  };
  name.resize(std::max<std::size_t>(name.size(), 16), ' ');
  return name + right(in_batch) + right(alone);
}

// A horizontal backend stands to the right of the vertical one that has its instructions.
std::string to_table(Curve curve, std::vector<Speed> speeds) {
  const auto cells_of = [](const Speed& speed) {
    return cells(speed.backend, fixed(speed.in_batch, 1), fixed(speed.alone, 1));
  };
  std::string text = '\n' + cells(std::string(info(curve).name), "batch", "alone") + "  " +
                     cells("", "batch", "alone") + '\n';
  for (auto left = speeds.begin(); left != speeds.end(); ++left) {
    text += cells_of(*left);
    const std::string sibling = left->backend.substr(0, left->backend.find("vertical")) + "horizontal";
    if (const auto right = std::ranges::find(left + 1, speeds.end(), sibling, &Speed::backend);
        right != speeds.end()) {
      text.append("  ").append(cells_of(*right));
      speeds.erase(right);
    }
    text += '\n';
  }
  return text;
}

std::string to_json_lines(Curve curve, const std::vector<Speed>& speeds) {
  std::string text;
  for (const auto& [backend, in_batch, alone] : speeds) {
    text += nlohmann::ordered_json{
        {"curve", info(curve).name},
        {"backend", backend},
        {"batch_us", in_batch},
        {"alone_us",
         alone}}.dump();
    text += '\n';
  }
  return text;
}

struct Flags {
  std::vector<Curve> curves;
  bool as_json = false;
};

void print_speeds(Flags flags) {
  if (flags.curves.empty()) {
    for (const CurveInfo& curve : curves() | std::views::take(2)) flags.curves.push_back(curve.curve);
  }
  if (!flags.as_json) {
    write_output("Microseconds for one pairing on one core, from encoded points: in a batch of " +
                 std::to_string(kBatch) + ",\nand alone. The best of " + std::to_string(kRounds) +
                 " rounds.\n");
  }
  for (const Curve curve : flags.curves)
    write_output(flags.as_json ? to_json_lines(curve, measure(curve)) : to_table(curve, measure(curve)));
}

}  // namespace

void add_bench(CLI::App& parent) {
  const auto flags = std::make_shared<Flags>();
  CLI::App& command =
      add_command(parent, "bench", "This machine's speed on each backend",
                  "Examples:\n  pairlane bench\n  PAIRLANE_MAX_ISA=avx2 pairlane bench --curve bn254",
                  [flags] { print_speeds(*flags); });
  add_option(
      command, "--curve", "ID", [flags](const std::string& name) { flags->curves = {parse_curve(name)}; },
      "Default bn254 and bls12-381; see 'pairlane info'");
  add_switch(command, "--json", flags->as_json, "Print a JSON object for each backend");
}

}  // namespace pairlane::service
