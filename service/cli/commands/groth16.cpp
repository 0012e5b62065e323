#include "batch/support/hex.hpp"
#include "service/cli/commands/commands.hpp"
#include "service/cli/input/input.hpp"
#include "service/cli/output/output.hpp"
#include "service/wire/limits.hpp"

namespace pairlane::service {
namespace {

constexpr const char* kGroth16Input =
    R"(Input: --proof and --public as the prover wrote them, or one job a line:
{"proof": ..., "publicSignals": [...]}. There a binary proof is a string of hex.
A job may also be a proof with its inputs inside, or snarkjs's Solidity calldata.
)";

constexpr const char* kGroth16Examples =
    R"(  pairlane verify groth16 --key key.json --proof proof.json --public public.json
  pairlane verify groth16 --key key.json proofs.jsonl
  pairlane verify groth16 --encoding gnark --curve bn254 --key vk proofs.jsonl)";

// An empty text means that its flag was not given.
struct Flags : JobFlags {
  std::string curve, key, proof, public_inputs;
  groth16::Hash hash = groth16::Hash::rfc9380;
  bool allow_forgeable_key = false;
};

groth16::Format format_of(const Flags& flags) {
  const groth16::Format format = parse_format(flags.encoding == "standard" ? "snarkjs" : flags.encoding);
  if (format != groth16::Format::snarkjs && flags.curve.empty())
    throw std::invalid_argument("a key of " + flags.encoding + " does not name its curve; give --curve");
  return format;
}

// A binary file may happen to start with UTF-16's byte-order mark, but then it does not turn into ASCII.
std::string read_file(const std::string& path, groth16::Format format) {
  if (format == groth16::Format::snarkjs) return Input(path).read_all(Input::As::text, kMaxJobBytes);
  const std::string bytes = Input(path).read_all(Input::As::bytes, kMaxJobBytes);
  TextDecoder decoder;
  std::string text(decoder.decode(bytes));
  text += decoder.decode({});
  return std::ranges::all_of(text, [](unsigned char c) { return c != 0 && c < 0x80; }) ? text : bytes;
}

groth16::EncodedKey read_key(const std::string& path, groth16::Format format, const std::string& curve) {
  const std::string content = read_file(path, format);
  Result<groth16::EncodedKey> key = groth16::read_key(
      format, as_bytes(content), curve.empty() ? std::nullopt : std::optional(parse_curve(curve)));
  if (key.ok()) return std::move(key).value();
  const bool is_binary = content.find('\0') != std::string::npos || count_hex_digits(content) > 0;
  std::string hint;
  if (format == groth16::Format::snarkjs && is_binary && !content.starts_with("zkey"))
    hint = "; for a binary key, give --encoding and --curve";
  if (format != groth16::Format::snarkjs &&
      groth16::read_key(groth16::Format::snarkjs, as_bytes(content)).ok())
    hint = "; it needs no --encoding";
  throw std::runtime_error(quote(path) + ": " + printable(key.error().message) + hint);
}

bool is_only_forgeable(groth16::EncodedKey key) {
  key.allow_forgeable = true;
  return groth16::Key::prepare(Engine({.threads = 1}), key).ok();
}

Outcome verify_proofs(const Flags& flags, groth16::Format format, const Parameters& parameters) {
  const Runner runner = make_runner(flags.runner, parameters);
  const auto add_proof = [&](Result<groth16::Proof> proof, Records& jobs) -> std::optional<Error> {
    if (!proof.ok()) return proof.error();
    add_job(parameters, std::move(proof).value(), jobs);
    return std::nullopt;
  };
  if (flags.proof.empty()) {
    const auto read = [&](const Line& line, Records& jobs) {
      return add_proof(groth16::read_job(format, parameters.curve, line.bytes), jobs);
    };
    return answer_lines(flags.file,
                        {R"(a line of JSON: {"proof": ..., "publicSignals": [...]})", Syntax::json, read},
                        runner, flags.as_json);
  }

  const std::string proof = read_file(flags.proof, format);
  Result<groth16::Proof> read = flags.public_inputs.empty()
                                    ? groth16::read_job(format, parameters.curve, as_bytes(proof))
                                    : groth16::read_proof(format, parameters.curve, as_bytes(proof),
                                                          as_bytes(read_file(flags.public_inputs, format)));
  Records job;
  if (auto error = add_proof(std::move(read), job)) job.close(*error);
  const Answer answer = runner.run(job).front();
  std::string text;
  append_answer(text, flags.as_json, std::nullopt, answer);
  write_output(text);
  return outcome_of(answer);
}

Outcome verify(const Flags& flags) {
  require_one_reader({flags.key, flags.proof.empty() ? flags.file : flags.proof, flags.public_inputs});
  const groth16::Format format = format_of(flags);
  groth16::EncodedKey key = read_key(flags.key, format, flags.curve);
  key.allow_forgeable = flags.allow_forgeable_key;
  key.hash = flags.hash;
  try {
    return verify_proofs(flags, format, detail::parameters_of(key, flags.weights));
  } catch (const BadParameters& error) {
    throw std::runtime_error(quote(flags.key) + ": " + error.what() +
                             (is_only_forgeable(key) ? ". For a trial, give --allow-forgeable-key" : ""));
  }
}

}  // namespace

void add_groth16(CLI::App& parent, Outcome& outcome) {
  const auto flags = std::make_shared<Flags>();
  CLI::App& command = add_command(parent, "groth16", "Groth16 proofs on bn254 or bls12-381",
                                  job_footer(kGroth16Input, kGroth16Examples),
                                  [&outcome, flags] { outcome = verify(*flags); });
  add_weights(command, flags->weights);
  add_text(command, "--key", "FILE", flags->key, "The verification key").required();
  add_switch(command, "--allow-forgeable-key", flags->allow_forgeable_key,
             "For trials: take a key that anyone can forge proofs for");
  const Flag proof = add_text(command, "--proof", "FILE", flags->proof, "One proof, in place of FILE");
  const Flag inputs = add_text(command, "--public", "FILE", flags->public_inputs,
                               "Its public inputs (default: those in its own file)");
  add_text(command, "--curve", "ID", flags->curve, "bn254 or bls12-381, for a key that does not name it");
  add_option(
      command, "--hash", "NAME", [flags](const std::string& name) { flags->hash = parse_groth16_hash(name); },
      "For gnark's commitments: rfc9380 (the default), sha256 or keccak256");
  inputs.needs(proof);
  proof.excludes(
      add_job_flags(command, *flags, "snarkjs (the default, for any tool's JSON), gnark or arkworks"));
}

}  // namespace pairlane::service
