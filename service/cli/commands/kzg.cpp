#include "service/cli/commands/commands.hpp"
#include "service/cli/input/job_lines.hpp"
#include "service/cli/input/job_reader.hpp"
#include "service/cli/output/output.hpp"

namespace pairlane::service {
namespace {

constexpr const char* kKzgInput =
    R"(Input: one job a line, in hex: COMMITMENT Z Y PROOF, as in EIP-4844. Points are
compressed. Z and Y are 32 big-endian bytes.
)";

constexpr const char* kKzgExamples = R"(  pairlane verify kzg openings.txt
  pairlane verify kzg --setup tau_g2.txt openings.txt)";

struct Flags : JobFlags {
  std::string setup;
};

ByteVector read_setup(const std::string& path) {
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

Outcome verify(const Flags& flags) try {
  require_one_reader({flags.setup, flags.file});
  require_compressed_form(flags.encoding);
  const ByteVector setup = flags.setup.empty() ? copy_of(kzg::ethereum_setup()) : read_setup(flags.setup);
  const Parameters parameters = detail::parameters_of(setup, flags.weights);
  const JobFormat format{"a line of hex: " + describe_tokens(detail::kKzg), Syntax::hex,
                         std::bind_front(read_tokens, std::cref(parameters))};
  return answer_lines(flags.file, format, make_runner(flags.runner, parameters), flags.as_json);
} catch (const BadParameters& error) {
  throw std::runtime_error(quote(flags.setup) + ": " + error.what());
}

}  // namespace

void add_kzg(CLI::App& parent, Outcome& outcome) {
  const auto flags = std::make_shared<Flags>();
  CLI::App& command =
      add_command(parent, "kzg", "KZG point openings on bls12-381", job_footer(kKzgInput, kKzgExamples),
                  [&outcome, flags] { outcome = verify(*flags); });
  add_weights(command, flags->weights);
  add_text(command, "--setup", "FILE", flags->setup, "[tau]G2 in hex (default: Ethereum's)");
  add_job_flags(command, *flags);
}

}  // namespace pairlane::service
