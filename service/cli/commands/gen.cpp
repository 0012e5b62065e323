#include <algorithm>
#include <limits>

#include "batch/support/hex.hpp"
#include "pairlane/info.hpp"
#include "service/cli/commands/commands.hpp"
#include "service/cli/output/output.hpp"
#include "service/cli/output/progress.hpp"

namespace pairlane::service {
namespace {

constexpr const char* kGenExamples = R"(The same seed gives the same jobs. They are test data, not secrets.

Example:
  pairlane gen --curve bls12-381 --count 1000 --pairs 4 --seed 7 > jobs.txt)";

struct Flags {
  std::string curve;
  std::uint64_t count = 0;
  std::size_t pairs = 1;
  std::uint64_t seed = 1;
  unsigned threads = 0;
};

constexpr std::size_t kPairsPerChunk = 4096;

void append_job(std::string& out, const CurveInfo& curve, Bytes packed) {
  while (!packed.empty()) {
    for (const std::size_t size : {curve.g1_bytes, curve.g2_bytes}) {
      append_hex(out, packed.first(size));
      packed = packed.subspan(size);
      out += packed.empty() ? '\n' : ' ';
    }
  }
}

void print_random_jobs(const Flags& flags) {
  const Curve curve = parse_curve(flags.curve);
  note_if_broken(curve);
  const Engine engine({.threads = flags.threads, .warn = note});
  const std::size_t jobs_per_chunk = std::max<std::size_t>(1, kPairsPerChunk / flags.pairs);

  Progress progress(true);
  std::string text;
  for (std::uint64_t done = 0; done < flags.count;) {
    const std::size_t count = std::min<std::uint64_t>(jobs_per_chunk, flags.count - done);
    text.clear();
    for (const auto& job : detail::generate_jobs(engine, curve, flags.seed, done, count, flags.pairs)) {
      append_job(text, info(curve), job);
    }
    done += count;
    progress.write(text, count, static_cast<double>(done) / static_cast<double>(flags.count));
  }
}

}  // namespace

void add_gen(CLI::App& parent) {
  constexpr auto kAny = std::numeric_limits<std::uint64_t>::max();
  const auto flags = std::make_shared<Flags>();
  CLI::App& command = add_command(parent, "gen", "Random jobs, for trials and benchmarks", kGenExamples,
                                  [flags] { print_random_jobs(*flags); });
  add_curve(command, flags->curve);
  add_number(command, "--count", flags->count, 0, kAny, "How many jobs").required();
  add_number(command, "--pairs", flags->pairs, 1, kMaxPairsPerJob,
             "Pairs in a job (default 1); with more, each job checks true");
  add_number(command, "--seed", flags->seed, 0, kAny, "Which jobs (default 1)");
  add_threads(command, flags->threads);
}

}  // namespace pairlane::service
