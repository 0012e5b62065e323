#include "service/cli/commands/commands.hpp"
#include "service/cli/input/job_lines.hpp"
#include "service/wire/limits.hpp"

namespace pairlane::service {
namespace {

constexpr const char* kBlsInput =
    R"(Input: one job a line, in hex: KEY MESSAGE [KEY MESSAGE ...] SIGNATURE. Points are
compressed, with the keys in G1 or in G2. An empty message is 0x. On bn254 the
keys are in G2, and points are as in EIP-197 unless --encoding names another way.

Schemes: under basic, a job's messages must differ. Under aug, each is hashed with
its key before it. Under pop, you must have verified a proof of possession for each
key, and a KEY may be several joined by +.
)";

constexpr const char* kBlsExamples = R"(  pairlane verify bls signatures.txt
  pairlane verify bls --dst BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_ drand.txt
  pairlane verify bls --curve bn254 --hash none mapped.txt)";

// Keys recur from chunk to chunk. A cache of this size holds over 100,000 of them.
constexpr std::size_t kCacheBytes = 64 * kMiB;

struct Flags : JobFlags {
  bls::Suite suite;
};

Outcome verify(const Flags& flags) {
  bls::Suite suite = flags.suite;
  suite.encoding = parse_encoding(suite.curve, flags.encoding);
  const Parameters parameters = detail::parameters_of(suite, flags.weights);
  const JobFormat format{"a line of hex: " + std::string(kSignatureJob), Syntax::hex_with_sums,
                         std::bind_front(read_signature, std::cref(parameters))};
  return answer_lines(flags.file, format, make_runner(flags.runner, parameters, kCacheBytes), flags.as_json);
}

}  // namespace

void add_bls(CLI::App& parent, Outcome& outcome) {
  const auto flags = std::make_shared<Flags>();
  CLI::App& command =
      add_command(parent, "bls", "BLS signatures on bls12-381 or bn254", job_footer(kBlsInput, kBlsExamples),
                  [&outcome, flags] { outcome = verify(*flags); });
  bls::Suite& suite = flags->suite;
  add_weights(command, flags->weights);
  add_text(command, "--dst", "TEXT", suite.dst,
           "The domain separation tag (default: the scheme's standard one)");
  add_option(
      command, "--scheme", "NAME", [&suite](const std::string& name) { suite.scheme = parse_scheme(name); },
      "One of basic, aug, pop. Default: basic if the tag ends in _NUL_, aug if in _AUG_, else pop");
  add_choice<Group>(
      command, "--keys", {{"g1", Group::g1}, {"g2", Group::g2}},
      [&suite](Group group) { suite.keys = group; }, "The group of every key (default: by its length)");
  add_switch(command, "--uncompressed-signatures", suite.uncompressed_signatures,
             "Take signatures in either form");
  add_option(
      command, "--curve", "ID", [&suite](const std::string& name) { suite.curve = parse_curve(name); },
      "bls12-381 (the default) or bn254");
  add_option(
      command, "--hash", "NAME", [&suite](const std::string& name) { suite.hash = parse_bls_hash(name); },
      "On bn254: sha256, keccak256, or none if a MESSAGE is a point. Default: as the tag says, else sha256");
  add_job_flags(command, *flags);
}

}  // namespace pairlane::service
