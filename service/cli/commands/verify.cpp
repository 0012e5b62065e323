#include "service/cli/commands/verify.hpp"

#include <algorithm>
#include <stdexcept>

#include "batch/api/names.hpp"
#include "batch/protocols/groth16/files.hpp"
#include "batch/support/hashing.hpp"
#include "batch/support/text.hpp"
#include "service/cli/commands/claim_lines.hpp"
#include "service/cli/input/job_reader.hpp"
#include "service/cli/output/output.hpp"
#include "service/wire/limits.hpp"

namespace pairlane::service {
namespace {

using Lines = std::span<const Line* const>;

// Keys recur from chunk to chunk. This holds over 100,000.
constexpr std::size_t kCacheBytes = 64 * kMiB;

Runner hire_verifiers(const AnswerFlags& flags, Curve curve) {
  return hire(flags.work, curve, Encoding::standard, flags.weights.value_or(Weights::bits64), kCacheBytes);
}

// gnark and arkworks write bls12-381's points as ZCash does.
Runner hire_for_compressed_points(const AnswerFlags& flags) {
  if (parse_encoding(Curve::bls12_381, flags.encoding) == Encoding::eip2537)
    throw std::invalid_argument("these points are compressed, and the eip2537 encoding has no such form");
  return hire_verifiers(flags, Curve::bls12_381);
}

Outcome answer_file(const AnswerFlags& flags, const Runner& runner, LineWork work) {
  work.threads_per_chunk = runner.threads_per_chunk;
  work.chunks_at_once = runner.chunks_at_once;
  Input input(flags.file);
  return answer_lines(input, flags.format, work);
}

// Verifies no items, so that a bad key or setup in that file is refused before any job is read. A daemon
// would not look at it before the first job, and is not asked.
void require_valid(const Claims& head, const std::string& path, const AnswerFlags& flags,
                   const Runner& runner) try {
  if (!flags.work.server.servers) {
    runner.verify(head);
  } else {
    hire({}, curve_of(head), Encoding::standard, Weights::none).verify(head);
  }
} catch (const std::invalid_argument& error) {
  throw std::runtime_error(quote(path) + ": " + error.what());
}

void require_one_reader(std::initializer_list<std::string_view> paths) {
  if (std::ranges::count(paths, "-") > 1)
    throw std::invalid_argument(
        "only one file can be standard input, which is where the jobs are by default");
}

std::string hex_line(std::string_view cells) { return std::string("a line of hex: ").append(cells); }

// KZG

std::vector<std::uint8_t> read_setup(const std::string& path) {
  Input input(path);
  const auto refuse = [&](const std::string& cause) {
    return std::runtime_error(input.name() + ": " + cause);
  };
  JobReader reader(input, 1, note);
  std::optional<Chunk> chunk = reader.next();
  if (!chunk) throw refuse("a setup file holds [tau]G2 in hex, and this one has no point");
  Line& line = chunk->lines.front();
  if (line.error) throw refuse("line " + std::to_string(line.number) + ": " + line.error->message);
  if (line.bytes.empty()) throw refuse("[tau]G2 has no bytes");
  if (line.token_count() > 1 || chunk->lines.size() > 1 || reader.next())
    throw refuse("a setup file holds only [tau]G2, which is the second G2 point of a trusted_setup.txt");
  return std::move(line.bytes);
}

// Groth16

groth16::Format format_of(const AnswerFlags& flags) {
  const groth16::Format format = parse_format(flags.encoding == "standard" ? "snarkjs" : flags.encoding);
  if (format != groth16::Format::snarkjs && flags.curve.empty())
    throw std::invalid_argument("a key of " + flags.encoding + " does not name its curve; give --curve");
  return format;
}

std::string read_file(const std::string& path, groth16::Format format) {
  return Input(path).read_all(format == groth16::Format::snarkjs ? Input::As::text : Input::As::bytes,
                              kMaxJobBytes);
}

// Throws for a bad key, whoever is to do the work.
groth16::EncodedKey read_key(const std::string& path, groth16::Format format, const std::string& curve) {
  const std::string content = read_file(path, format);
  Result<groth16::EncodedKey> key = groth16::read_key(
      format, as_bytes(content), curve.empty() ? std::nullopt : std::optional(parse_curve(curve)));
  if (key.ok()) return std::move(key).value();
  const bool is_json = content.find("\"vk_alpha_1\"") != std::string::npos;
  const bool wants_json = format == groth16::Format::snarkjs;
  std::string hint;
  if (wants_json && content.find('\0') != std::string::npos)
    hint = "; for a binary key, give --encoding and --curve";
  if (!wants_json && is_json) hint = "; it looks like snarkjs's JSON, which needs no --encoding";
  throw std::runtime_error(quote(path) + ": " + printable(key.error().message) + hint);
}

// The message names the flag if the key would pass with it.
void require_valid_key(const Proofs& head, const std::string& path, const AnswerFlags& flags,
                       const Runner& runner) try {
  require_valid(head, path, flags, runner);
} catch (const std::runtime_error& error) {
  const auto allowed = std::make_shared<groth16::EncodedKey>(*head.key);
  allowed->allow_forgeable = true;
  require_valid(Proofs{allowed}, path, flags, runner);
  throw std::runtime_error(std::string(error.what()) + ". For a trial, give --allow-forgeable-key");
}

std::vector<Answer> answer_proofs(const Runner& runner, const Proofs& head,
                                  std::vector<Result<groth16::Proof>> proofs) {
  return detail::answer_readable<Answer>(std::move(proofs), [&](std::vector<groth16::Proof> readable) {
    return runner.verify(Proofs{head.key, std::move(readable)});
  });
}

}  // namespace

Outcome verify_bls(const AnswerFlags& flags, const VerifyFlags& own) {
  const Runner runner = hire_for_compressed_points(flags);
  const auto suite = std::make_shared<const bls::Suite>(own.suite);
  const auto solve = [&](Lines lines) {
    Signatures claims{suite};
    claims.items.reserve(lines.size());
    for (const Line* line : lines) claims.items.push_back(to_signature(*line));
    return runner.verify(std::move(claims));
  };
  return answer_file(flags, runner,
                     {.what_a_job_is = hex_line(kSignatureJob),
                      .skips_titles = true,
                      .find_error = find_signature_error,
                      .solve = solve,
                      .syntax = Syntax::hex_with_sums});
}

Outcome verify_kzg(const AnswerFlags& flags, const VerifyFlags& own) {
  require_one_reader({own.setup, flags.file});
  const std::vector<std::uint8_t> setup =
      own.setup.empty() ? std::vector<std::uint8_t>() : read_setup(own.setup);
  const Runner runner = hire_for_compressed_points(flags);
  if (!setup.empty()) require_valid(Openings{Bytes(setup)}, own.setup, flags, runner);
  const auto solve = [&](Lines lines) {
    Openings claims{setup.empty() ? kzg::ethereum_setup() : Bytes(setup)};
    claims.items.reserve(lines.size());
    for (const Line* line : lines) claims.items.push_back(to_opening(*line));
    return runner.verify(std::move(claims));
  };
  return answer_file(flags, runner,
                     {.what_a_job_is = hex_line(kOpeningJob),
                      .skips_titles = true,
                      .find_error = find_opening_error,
                      .solve = solve});
}

Outcome verify_groth16(const AnswerFlags& flags, const VerifyFlags& own) {
  require_one_reader({own.key, own.proof.empty() ? flags.file : own.proof, own.public_inputs});
  const groth16::Format format = format_of(flags);
  groth16::EncodedKey key = read_key(own.key, format, flags.curve);
  key.allow_forgeable = own.allow_forgeable_key;
  const Proofs head{std::make_shared<const groth16::EncodedKey>(std::move(key))};
  const Curve curve = head.key->curve;
  const Runner runner = hire_verifiers(flags, curve);
  require_valid_key(head, own.key, flags, runner);

  if (!own.proof.empty()) {
    const std::string proof = read_file(own.proof, format);
    const std::string inputs = read_file(own.public_inputs, format);
    const Answer answer =
        answer_proofs(runner, head, {groth16::read_proof(format, curve, as_bytes(proof), as_bytes(inputs))})
            .front();
    std::string text;
    append_answer(text, flags.format, std::nullopt, answer);
    write_output(text);
    return outcome_of(answer);
  }
  const auto solve = [&](Lines lines) {
    std::vector<Result<groth16::Proof>> proofs;
    proofs.reserve(lines.size());
    for (const Line* line : lines) proofs.push_back(detail::read_job(format, curve, line->bytes));
    return answer_proofs(runner, head, std::move(proofs));
  };
  return answer_file(flags, runner,
                     {.what_a_job_is = R"(a line of JSON: {"proof": ..., "publicSignals": [...]})",
                      .skips_titles = false,
                      .find_error = [](const Line& line) { return line.error; },
                      .solve = solve,
                      .syntax = Syntax::json});
}

}  // namespace pairlane::service
