#include "service/cli/commands/commands.hpp"
#include "service/cli/input/job_lines.hpp"
#include "service/cli/output/output.hpp"

namespace pairlane::service {
namespace {

constexpr const char* kPairsInput =
    R"(Input: one job a line, in hex: G1 G2 [G1 G2 ...], or one token of uncompressed
pairs joined together (precompile calldata). 0x, commas, quotes and # comments
are allowed.
)";

constexpr const char* kPairExamples = R"(  pairlane gen --curve bn254 --count 4 | pairlane pair --curve bn254
  pairlane pair --curve bls12-381 --json pairs.csv)";

constexpr const char* kProductExamples =
    R"(  pairlane product --curve bn254 jobs.txt
  pairlane product --curve bn254 --threads 1 --backend portable jobs.txt)";

constexpr const char* kCheckExamples =
    R"(  pairlane gen --curve bn254 --count 4 --pairs 2 | pairlane check --curve bn254
  pairlane check --curve bls12-381 --encoding eip2537 calldata.txt
  pairlane check --curve bn254 --randomized jobs.txt
  pairlane check --curve bn254 --server 127.0.0.1:50051 jobs.txt)";

struct Flags : JobFlags {
  std::string curve;
  bool randomized = false;
  bool compressed = false;
};

Outcome answer_jobs(const Protocol& protocol, const Flags& flags) {
  const Curve curve = parse_curve(flags.curve);
  const Parameters parameters{&protocol, curve, parse_encoding(curve, flags.encoding),
                              flags.randomized ? flags.weights : Weights::none};
  if (flags.compressed && curve != Curve::tate512_scott)
    throw std::invalid_argument("--compressed is for tate512-scott, not " + flags.curve);

  Runner runner = make_runner(flags.runner, parameters);
  if (flags.compressed) {
    runner.run = [run = runner.run](Records& jobs) {
      std::vector<Answer> answers = run(jobs);
      for (Answer& answer : answers) {
        if (auto* value = std::get_if<ByteVector>(&answer)) *value = detail::compress_gt(*value);
      }
      return answers;
    };
  }
  note_if_broken(curve);
  const JobFormat format{"a line of hex: G1 G2", Syntax::hex,
                         std::bind_front(read_pairs, std::cref(parameters))};
  return answer_lines(flags.file, format, runner, flags.as_json);
}

void add(CLI::App& parent, Outcome& outcome, const Protocol& protocol, const char* summary,
         const char* examples) {
  const auto flags = std::make_shared<Flags>();
  CLI::App& command =
      add_command(parent, std::string(protocol.name), summary, job_footer(kPairsInput, examples),
                  [&outcome, &protocol, flags] { outcome = answer_jobs(protocol, *flags); });
  add_curve(command, flags->curve);
  if (protocol.answer_bytes == nullptr) {
    const Flag randomized = add_switch(command, "--randomized", flags->randomized,
                                       "Fold the jobs into one check, with random weights");
    add_weights(command, flags->weights).needs(randomized);
  } else {
    add_switch(command, "--compressed", flags->compressed, "On tate512-scott, print twice the real part");
  }
  add_job_flags(command, *flags);
}

}  // namespace

void add_pair(CLI::App& parent, Outcome& outcome) {
  add(parent, outcome, detail::kPair, "The pairing of each job's one pair", kPairExamples);
}

void add_product(CLI::App& parent, Outcome& outcome) {
  add(parent, outcome, detail::kProduct, "The product of each job's pairings", kProductExamples);
}

void add_check(CLI::App& parent, Outcome& outcome) {
  add(parent, outcome, detail::kCheck, "Whether the product of each job's pairings is 1", kCheckExamples);
}

}  // namespace pairlane::service
