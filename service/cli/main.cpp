// pairlane: its commands, their flags and their help.
#include <cstdint>
#include <exception>
#include <limits>
#include <sstream>
#include <string>

#include "batch/api/names.hpp"
#include "pairlane/info.hpp"
#include "service/cli/commands/gen.hpp"
#include "service/cli/commands/ibe.hpp"
#include "service/cli/commands/load.hpp"
#include "service/cli/commands/pairs.hpp"
#include "service/cli/commands/verify.hpp"
#include "service/cli/output/output.hpp"
#include "service/flags.hpp"
#include "service/wire/limits.hpp"

namespace pairlane::service {
namespace {

constexpr const char* kOverview = R"(Examples:
  pairlane gen --curve bn254 --count 1000 --pairs 2 > jobs.txt
  pairlane check --curve bn254 jobs.txt
  pairlane verify groth16 --key key.json --proof proof.json --public public.json
  pairlane check --help)";

constexpr const char* kPairsInput =
    R"(Input: one job a line, in hex: G1 G2 [G1 G2 ...], or one token of uncompressed
pairs joined together (precompile calldata). 0x, commas, quotes and # comments
are allowed.
)";

constexpr const char* kOutput = R"(
Output: one line a job, in order. A bad job gets "error:CODE: line N...", and
changes no other answer.

Exit status: 0 if every job was answered and none is false; 1 if some are false;
2 after any error.

Examples:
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

constexpr const char* kBlsInput =
    R"(Input: one job a line, in hex: KEY MESSAGE [KEY MESSAGE ...] SIGNATURE. Points are
compressed, with the keys in G1 or in G2. An empty message is 0x.

Schemes: under basic, a job's messages must differ. Under aug, each is hashed with
its key before it. Under pop, you must have verified a proof of possession for each
key, and a KEY may be several joined by +.
)";

constexpr const char* kBlsExamples = R"(  pairlane verify bls signatures.txt
  pairlane verify bls --dst BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_ drand.txt)";

constexpr const char* kGroth16Input =
    R"(Input: --proof and --public as the prover wrote them, or one job a line:
{"proof": ..., "publicSignals": [...]}. There a binary proof is a string of hex.
)";

constexpr const char* kGroth16Examples =
    R"(  pairlane verify groth16 --key key.json --proof proof.json --public public.json
  pairlane verify groth16 --key key.json proofs.jsonl
  pairlane verify groth16 --encoding gnark --curve bn254 --key vk proofs.jsonl)";

constexpr const char* kKzgInput =
    R"(Input: one job a line, in hex: COMMITMENT Z Y PROOF, as in EIP-4844. Points are
compressed. Z and Y are 32 big-endian bytes.
)";

constexpr const char* kKzgExamples = R"(  pairlane verify kzg openings.txt
  pairlane verify kzg --setup tau_g2.txt openings.txt)";

constexpr const char* kGenExamples = R"(The same seed gives the same jobs. They are test data, not secrets.

Example:
  pairlane gen --curve bls12-381 --count 1000 --pairs 4 --seed 7 > jobs.txt)";

constexpr const char* kLoadExamples =
    R"(Every answer is checked. With --rate, latency runs from when a request was due.
The jobs repeat, so start the daemon with --cache-mb 0 to measure unseen points.

Exit status: 0 if every request was answered or refused; 1 if some expired or
failed; 2 after a wrong answer or any other error.

Examples:
  pairlane load --server 127.0.0.1:50051 --in-flight 64
  pairlane load --server 127.0.0.1:50051 --kind pair --jobs 256 --rate 10,20,40
  pairlane load --server 127.0.0.1:50051 --sweep --plot latency.svg)";

constexpr const char* kIbeExamples =
    R"(This is the scheme of Scott's paper, for study. It has about 80 bits of security,
and none against chosen ciphertexts. No key ever goes to a daemon.

Example:
  pairlane ibe setup --master master.key --params params.bin
  pairlane ibe extract --master master.key --identity alice --key alice.key
  echo 00c0ffee | pairlane ibe encrypt --params params.bin --identity alice > sent
  pairlane ibe decrypt --key alice.key sent)";

constexpr const char* kPointEncoding = "Of the points (default standard; see 'pairlane info')";

constexpr unsigned kDayMs = 86'400'000;

// Returns the option for the servers, which the others need.
CLI::Option* add_server(CLI::App& command, ServerFlags& flags, const std::string& help,
                        const std::string& default_timeout) {
  CLI::Option* const servers =
      command.add_option("--server", flags.servers, help + ", each HOST:PORT or unix:PATH")
          ->type_name("ADDRESS,...");
  TlsOptions& tls = flags.tls_options;
  for (CLI::Option* option : {
           command.add_flag("--tls", flags.tls, "Use TLS, and trust the system's authorities"),
           add_text(command, "--tls-ca", "FILE", tls.ca_file, "Use TLS, and trust only these (PEM)"),
           add_identity(command, tls.cert_file, tls.key_file),
           add_text(command, "--tls-name", "NAME", tls.server_name,
                    "Use TLS, and expect this name, not the host's"),
           add_number(command, "--timeout-ms", flags.timeout_ms, 1, kDayMs,
                      "The deadline of a request (default " + default_timeout + ')'),
           add_choice<Priority>(
               command, "--priority", {{"normal", Priority::normal}, {"low", Priority::low}},
               [&flags](Priority priority) { flags.priority = priority; }, "Default normal"),
       }) {
    option->needs(servers);
  }
  return servers;
}

class Command {
 public:
  Command() {
    app_.set_version_flag("--version", "pairlane " + std::string(version()));
    app_.require_subcommand(0, 1);
    add_answering(Kind::pair, "pair", "The pairing of each job's one pair", kPairExamples);
    add_answering(Kind::product, "product", "The product of each job's pairings", kProductExamples);
    add_answering(Kind::check, "check", "Whether the product of each job's pairings is 1", kCheckExamples);
    add_verify();
    add_gen();
    add_backends();
    add_info();
    add_load();
    add_ibe();
    app_.footer(kOverview);  // last, or the subcommands would inherit it
  }

  // Parsing runs the subcommand's callback.
  int run(int argc, char** argv) {
    try {
      app_.parse(argc, argv);
    } catch (const CLI::Success& help_or_version) {
      std::ostringstream text;
      app_.exit(help_or_version, text);
      write_output(text.str());
      return 0;
    } catch (const CLI::ParseError& error) {
      std::string command = "pairlane ";
      for (auto chosen = app_.get_subcommands(); !chosen.empty(); chosen = chosen[0]->get_subcommands())
        command += chosen[0]->get_name() + ' ';
      note(std::string(error.what()) + "; see '" + command + "--help'");
      return kExitError;
    }
    if (!app_.get_subcommands().empty()) return static_cast<int>(outcome_);
    write_aside(app_.help());
    return kExitError;
  }

 private:
  static void add_curve(CLI::App& command, std::string& curve) {
    command.add_option("--curve", curve, "One of " + list_curves())->type_name("ID")->required();
  }

  void add_json(CLI::App& command, const std::string& help) {
    command.add_flag_callback(
        "--json", [this] { flags_.format = Format::json; }, help);
  }

  // The flags of every command that answers jobs. Returns the option for the file.
  CLI::Option* add_work(CLI::App& command, const std::string& encoding_help) {
    CLI::Option* const file =
        command.add_option("FILE", flags_.file, "The jobs (default -: standard input)")->type_name("");
    command.add_option("--encoding", flags_.encoding, encoding_help)->type_name("NAME");
    command.add_option("--backend", flags_.work.backend, "Default auto; see 'pairlane backends'")
        ->type_name("NAME");
    add_threads(command, flags_.work.threads);
    add_json(command, "Print each answer as a JSON object");
    add_server(command, flags_.work.server, "Have these daemons do the work", "none");
    return file;
  }

  CLI::Option* add_weights(CLI::App& command) {
    return add_choice<Weights>(
        command, "--weights", {{"64", Weights::bits64}, {"128", Weights::bits128}, {"none", Weights::none}},
        [this](Weights weights) { flags_.weights = weights; }, "Bits of the random weights (default 64)");
  }

  void add_answering(Kind kind, const std::string& verb, const std::string& summary, const char* examples) {
    CLI::App& command = *app_.add_subcommand(verb, summary);
    add_curve(command, flags_.curve);
    if (kind == Kind::check) {
      CLI::Option* const randomized = command.add_flag("--randomized", flags_.randomized,
                                                       "Fold the jobs into one check, with random weights");
      add_weights(command)->needs(randomized);
    } else {
      command.add_flag("--compressed", flags_.compressed, "On tate512-scott, print twice the real part");
    }
    add_work(command, kPointEncoding);
    command.footer(std::string(kPairsInput) + kOutput + examples);
    command.callback([this, kind] { outcome_ = answer_jobs(kind, flags_); });
  }

  void add_verify() {
    CLI::App& verify = *app_.add_subcommand("verify", "Whether each signature, proof or opening is valid");
    verify.require_subcommand(1);
    const auto add_protocol = [&](const char* name, const char* summary, const char* input,
                                  const char* examples,
                                  Outcome (*action)(const AnswerFlags&, const VerifyFlags&)) -> CLI::App& {
      CLI::App& command = *verify.add_subcommand(name, summary);
      add_weights(command);
      command.footer(std::string(input) + kOutput + examples);
      command.callback([this, action] { outcome_ = action(flags_, verify_); });
      return command;
    };

    CLI::App& bls = add_protocol("bls", "BLS signatures on bls12-381", kBlsInput, kBlsExamples, verify_bls);
    add_text(bls, "--dst", "TEXT", verify_.suite.dst,
             "The domain separation tag (default: the scheme's standard one)");
    bls.add_option_function<std::string>(
           "--scheme", [this](const std::string& name) { verify_.suite.scheme = parse_scheme(name); },
           "One of basic, aug, pop. Default: basic if the tag ends in _NUL_, aug if in _AUG_, else pop")
        ->type_name("NAME");
    add_choice<Group>(
        bls, "--keys", {{"g1", Group::g1}, {"g2", Group::g2}},
        [this](Group group) { verify_.suite.keys = group; },
        "The group of every key (default: by its length)");
    add_work(bls, kPointEncoding);

    CLI::App& groth16 = add_protocol("groth16", "Groth16 proofs on bn254 or bls12-381", kGroth16Input,
                                     kGroth16Examples, verify_groth16);
    add_text(groth16, "--key", "FILE", verify_.key, "The verification key")->required();
    groth16.add_flag("--allow-forgeable-key", verify_.allow_forgeable_key,
                     "For trials: take a key that anyone can forge proofs for");
    CLI::Option* const proof =
        add_text(groth16, "--proof", "FILE", verify_.proof, "One proof, in place of FILE");
    CLI::Option* const inputs =
        add_text(groth16, "--public", "FILE", verify_.public_inputs, "Its public inputs");
    add_text(groth16, "--curve", "ID", flags_.curve, "bn254 or bls12-381, for a key that does not name it");
    proof->needs(inputs->needs(proof))
        ->excludes(add_work(groth16, "snarkjs (the default), gnark or arkworks"));

    CLI::App& kzg =
        add_protocol("kzg", "KZG point openings on bls12-381", kKzgInput, kKzgExamples, verify_kzg);
    add_text(kzg, "--setup", "FILE", verify_.setup, "[tau]G2 in hex (default: Ethereum's)");
    add_work(kzg, kPointEncoding);
  }

  void add_gen() {
    constexpr auto kAny = std::numeric_limits<std::uint64_t>::max();
    CLI::App& command = *app_.add_subcommand("gen", "Random jobs, for trials and benchmarks");
    add_curve(command, gen_.curve);
    add_number(command, "--count", gen_.count, 0, kAny, "How many jobs")->required();
    add_number(command, "--pairs", gen_.pairs, 1, kMaxPairsPerJob,
               "Pairs in a job (default 1); with more, each job checks true");
    add_number(command, "--seed", gen_.seed, 0, kAny, "Which jobs (default 1)");
    add_threads(command, gen_.threads);
    command.footer(kGenExamples);
    command.callback([this] { print_random_jobs(gen_); });
  }

  void add_backends() {
    CLI::App& command = *app_.add_subcommand("backends", "The backends that this CPU can run, best first");
    add_curve(command, flags_.curve);
    command.footer("Example:\n  pairlane backends --curve bn254");
    command.callback([this] {
      std::string text;
      for (const auto backend : backends(parse_curve(flags_.curve))) text.append(backend).append("\n");
      write_output(text);
    });
  }

  void add_info() {
    CLI::App& command = *app_.add_subcommand("info", "Curves with security levels, CPU features, version");
    add_json(command, "Print one JSON object");
    command.footer("Example:\n  pairlane info --json");
    command.callback([this] { write_output(describe_build(flags_.format)); });
  }

  void add_load() {
    CLI::App& command = *app_.add_subcommand("load", "Measure the throughput and latency of daemons");
    add_server(command, load_.server, "The daemons", "30000")->required();
    command.add_option("--curve", load_.curve, "One of " + list_curves() + " (default bn254)")
        ->type_name("ID");
    add_choice<Kind>(
        command, "--kind", {{"pair", Kind::pair}, {"product", Kind::product}, {"check", Kind::check}},
        [this](Kind kind) { load_.kind = kind; }, "Default check");
    add_number(command, "--jobs", load_.jobs, 1, kMaxJobsPerRequest, "Jobs in a request (default 1)");
    add_number(command, "--pairs", load_.pairs, 1, kMaxPairsPerJob, "Pairs in a job (default 2; 1 for pair)");
    command.add_option("--backend", load_.backend, "One of the daemons' (default auto)")->type_name("NAME");
    add_number(command, "--connections", load_.connections, 1, 1024, "To each daemon (default 1)");
    add_number(command, "--duration-ms", load_.duration_ms, 1, kDayMs, "Of each step (default 5000)");
    CLI::Option* const in_flight = add_number(command, "--in-flight", load_.in_flight, 1, 50'000,
                                              "Closed loop: requests kept in flight (default 64)");
    CLI::Option* const sweep = command.add_flag("--sweep", load_.sweep,
                                                "A closed loop, then open loops from 5% to 110% of its rate");
    const auto store_rates = [this](const std::string& list) {
      for (const auto rate : split(list, ','))
        load_.rates.push_back(parse_number("--rate", rate, 1U, 10'000'000U));
    };
    command
        .add_option_function<std::string>("--rate", store_rates,
                                          "Open loop: requests a second, a step for each")
        ->type_name("N,...")
        ->excludes(in_flight, sweep);
    add_text(command, "--plot", "FILE", load_.plot, "Draw latency against throughput, as SVG");
    add_json(command, "Print each step as a JSON object");
    command.footer(kLoadExamples);
    command.callback([this] {
      load_.format = flags_.format;
      outcome_ = run_load(load_);
    });
  }

  void add_ibe() {
    CLI::App& ibe = *app_.add_subcommand("ibe", "Identity-based encryption on tate512-scott, for study");
    ibe.require_subcommand(1)->footer(kIbeExamples);
    const auto add_path = [](CLI::App& command, const char* flag, std::string& path, const char* help) {
      add_text(command, flag, "FILE", path, help)->required();
    };
    const auto add_identity_text = [this](CLI::App& command) {
      add_text(command, "--identity", "TEXT", ibe_.identity, "Whose key it is, byte for byte")->required();
    };
    const auto add_lines = [this](CLI::App& command, const char* help, Outcome (*action)(const IbeFlags&)) {
      command.add_option("FILE", ibe_.file, help)->type_name("");
      add_json(command, "Print each answer as a JSON object");
      command.callback([this, action] {
        ibe_.format = flags_.format;
        outcome_ = action(ibe_);
      });
    };

    CLI::App& setup = *ibe.add_subcommand("setup", "Make a master key and its public parameters");
    add_path(setup, "--master", ibe_.master, "The master key, to be created");
    add_path(setup, "--params", ibe_.parameters, "The public parameters, to be created");
    setup.callback([this] { ibe_setup(ibe_); });

    CLI::App& extract = *ibe.add_subcommand("extract", "Make the private key of an identity");
    add_path(extract, "--master", ibe_.master, "The master key");
    add_identity_text(extract);
    add_path(extract, "--key", ibe_.key, "The private key, to be created");
    extract.callback([this] { ibe_extract(ibe_); });

    CLI::App& encrypt = *ibe.add_subcommand("encrypt", "Encrypt each line to an identity");
    add_path(encrypt, "--params", ibe_.parameters, "The public parameters");
    add_identity_text(encrypt);
    add_lines(encrypt, "Messages in hex, one a line (default -: standard input)", ibe_encrypt);

    CLI::App& decrypt = *ibe.add_subcommand("decrypt", "Decrypt each line, across lanes and cores");
    add_path(decrypt, "--key", ibe_.key, "The private key");
    decrypt.add_option("--backend", ibe_.backend, "Default auto; see 'pairlane backends'")->type_name("NAME");
    add_threads(decrypt, ibe_.threads);
    add_lines(decrypt, "Ciphertexts in hex, one a line (default -: standard input)", ibe_decrypt);
  }

  CLI::App app_{"Computes cryptographic pairings in batches.", "pairlane"};
  AnswerFlags flags_;
  VerifyFlags verify_;
  GenFlags gen_;
  LoadFlags load_;
  IbeFlags ibe_;
  Outcome outcome_ = Outcome::answered;
};

}  // namespace
}  // namespace pairlane::service

int main(int argc, char** argv) try {
  pairlane::service::guard_standard_streams();
  return pairlane::service::Command().run(argc, argv);
} catch (const std::exception& error) {
  pairlane::service::note(error.what());
  return pairlane::service::kExitError;
}
