#include <algorithm>
#include <limits>

#include "service/cli/commands/commands.hpp"
#include "service/cli/commands/sample_flags.hpp"
#include "service/cli/output/output.hpp"
#include "service/cli/output/progress.hpp"

namespace pairlane::service {
namespace {

constexpr const char* kGenExamples =
    R"(Without --kind, a job has one pair unless --pairs gives more; then it checks true.
The same seed gives the same jobs. They are test data, not secrets.

Examples:
  pairlane gen --curve bls12-381 --count 1000 --pairs 4 --seed 7 > jobs.txt
  pairlane gen --kind bls --count 1000 --false-percent 1 | pairlane verify bls
  pairlane gen --kind groth16 --curve bn254 --count 10 --key-out key.json)";

struct Flags : SampleFlags {
  std::uint64_t count = 0;
  std::uint64_t seed = 1;
  unsigned threads = 0;
  std::string key_out;
};

constexpr std::size_t kUnitsPerChunk = 4096;

void write_key(const std::string& key, const std::string& path, const Protocol& protocol) {
  refuse_unless(!key.empty(), !path.empty(), "--key-out", protocol);
  if (key.empty()) return;
  if (path.empty() || path == "-")
    throw std::invalid_argument("--kind " + std::string(protocol.name) +
                                " needs --key-out and a file's name");
  write_file(path, key);
}

void print_random_jobs(Flags flags) {
  if (flags.protocol == nullptr) flags.sizes.emplace("pair", 1);
  detail::Recipe recipe = flags.recipe({});
  recipe.seed = flags.seed;
  note_if_broken(recipe.curve);
  const Engine engine({.threads = flags.threads, .warn = note});
  const auto sampler = sample_kind(*recipe.protocol).sampler(engine, recipe);
  write_key(sampler->key_file(), flags.key_out, *recipe.protocol);
  const std::size_t jobs_per_chunk =
      std::max<std::size_t>(1, kUnitsPerChunk / recipe.size / sample_kind(*recipe.protocol).weight);

  Progress progress(true);
  std::string text;
  for (std::uint64_t done = 0; done < flags.count;) {
    const std::size_t count = std::min<std::uint64_t>(jobs_per_chunk, flags.count - done);
    text.clear();
    for (detail::Sample& sample : sampler->make(done, count)) {
      if (detail::is_among(flags.false_percent.value_or(0), done++)) sampler->shift(sample, 1);
      sampler->append_line(sample, text);
    }
    progress.write(text, count, static_cast<double>(done) / static_cast<double>(flags.count));
  }
}

}  // namespace

void add_gen(CLI::App& parent) {
  constexpr auto kAny = std::numeric_limits<std::uint64_t>::max();
  const auto flags = std::make_shared<Flags>();
  CLI::App& command = add_command(parent, "gen", "Random jobs, for trials and benchmarks", kGenExamples,
                                  [flags] { print_random_jobs(*flags); });
  add_number(command, "--count", flags->count, 0, kAny, "How many jobs").required();
  add_sample_flags(command, *flags, "required", "0");
  add_text(command, "--key-out", "FILE", flags->key_out, "Where to write the key of groth16");
  add_number(command, "--seed", flags->seed, 0, kAny, "Which jobs (default 1)");
  add_threads(command, flags->threads);
}

}  // namespace pairlane::service
