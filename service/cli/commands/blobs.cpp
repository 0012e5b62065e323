// `verify blob`, `verify cell`, and the subcommands of `blob`.
#include "batch/support/text.hpp"
#include "service/cli/commands/commands.hpp"
#include "service/cli/input/input.hpp"
#include "service/cli/input/job_lines.hpp"

namespace pairlane::service {
namespace {

using detail::SetupPoints;

constexpr std::string_view kParts = R"(
A blob is 131,072 bytes and a cell 2,048: field elements of 32 big-endian bytes.
Points are compressed. An index is decimal, from 0 to 127.
)";

struct Command {
  const Protocol& protocol;
  const char* name;
  const char* summary;
  const char* answer;  // or null for a verdict
  std::size_t jobs_per_thread;

  [[nodiscard]] bool recovers() const { return &protocol == &detail::kBlobRecover; }
  [[nodiscard]] std::string job() const { return recovers() ? kRecoveryJob : describe_tokens(protocol); }
};

struct Flags : JobFlags {
  std::string setup;
  bool no_proofs = false;
};

SetupPoints read_setup(const std::string& path) {
  if (path.empty()) return SetupPoints::ethereum();
  Input input(path);
  Result<SetupPoints> points = SetupPoints::parse(as_bytes(input.read_all(Input::As::text, kMaxSetupBytes)));
  if (!points.ok()) throw std::runtime_error(input.name() + ": " + points.error().message);
  return std::move(points).value();
}

Outcome run(const Command& command, const Flags& flags) try {
  require_one_reader({flags.setup, flags.file});
  require_compressed_form(flags.encoding);
  const SetupPoints setup = read_setup(flags.setup);
  const Parameters parameters = detail::parameters_of(
      command.protocol, setup, command.answer == nullptr ? flags.weights : Weights::none, !flags.no_proofs);
  const bool has_indices = std::ranges::count(command.protocol.job_fields, "index") > 0;
  const JobFormat format{
      .description = "a line of hex: " + command.job(),
      .syntax = has_indices ? Syntax::hex_with_indices : Syntax::hex,
      .read = std::bind_front(command.recovers() ? read_some_cells : read_tokens, std::cref(parameters)),
      .jobs_per_thread = command.jobs_per_thread,
      .answer_fields = command.protocol.answer_fields};
  return answer_lines(flags.file, format, make_runner(flags.runner, parameters), flags.as_json);
} catch (const BadParameters& error) {
  throw std::runtime_error(quote(flags.setup) + ": " + error.what());
}

void add(CLI::App& parent, Outcome& outcome, const Command& command) {
  const bool verifies = command.answer == nullptr;
  const std::string input = "Input: one job a line, in hex: " + command.job() + '.' +
                            (verifies ? "" : std::string("\nThe answer is ") + command.answer + '.') +
                            std::string(kParts);
  const std::string example = "  pairlane gen --kind " + std::string(command.protocol.name) +
                              " --count 2 | pairlane " + (verifies ? "verify " : "blob ") + command.name;
  const auto flags = std::make_shared<Flags>();
  CLI::App& app = add_command(parent, command.name, command.summary, job_footer(input, example),
                              [&outcome, command, flags] { outcome = run(command, *flags); });
  if (verifies) add_weights(app, flags->weights);
  if (std::ranges::count(command.protocol.parameter_fields, "no_proofs") > 0)
    add_switch(app, "--no-proofs", flags->no_proofs, "Print the cells alone");
  add_text(app, "--setup", "FILE", flags->setup, "A trusted_setup.txt (default: Ethereum's)");
  add_job_flags(app, *flags);
}

constexpr const char* kCellsAnswer = "all 128 cells, and then their 128 proofs";

}  // namespace

void add_verify_blob(CLI::App& parent, Outcome& outcome) {
  add(parent, outcome, {detail::kBlob, "blob", "Proofs of Ethereum's blobs (EIP-4844)", nullptr, 64});
}

void add_verify_cell(CLI::App& parent, Outcome& outcome) {
  add(parent, outcome, {detail::kCell, "cell", "Proofs of their cells (EIP-7594)", nullptr, 2048});
}

void add_blob_commit(CLI::App& parent, Outcome& outcome) {
  add(parent, outcome, {detail::kBlobCommit, "commit", "The commitment of each blob", "COMMITMENT", 8});
}

void add_blob_prove(CLI::App& parent, Outcome& outcome) {
  add(parent, outcome, {detail::kBlobProve, "prove", "The proof that 'verify blob' takes", "PROOF", 8});
}

void add_blob_open(CLI::App& parent, Outcome& outcome) {
  add(parent, outcome,
      {detail::kBlobOpen, "open", "The proof and the value that 'verify kzg' takes", "PROOF Y", 8});
}

void add_blob_cells(CLI::App& parent, Outcome& outcome) {
  add(parent, outcome,
      {detail::kBlobCells, "cells", "The cells of each blob, and their proofs", kCellsAnswer, 8});
}

void add_blob_recover(CLI::App& parent, Outcome& outcome) {
  add(parent, outcome,
      {detail::kBlobRecover, "recover", "The same from any 64 or more of its cells", kCellsAnswer, 8});
}

}  // namespace pairlane::service
