#include "service/cli/commands/commands.hpp"
#include "service/cli/input/input.hpp"
#include "service/cli/input/job_lines.hpp"
#include "service/cli/input/line_parser.hpp"
#include "service/cli/output/output.hpp"

namespace pairlane::service {
namespace {

constexpr const char* kKzgInput =
    R"(Input: one job a line, in hex: COMMITMENT Z Y PROOF, as in EIP-4844, or one token
of the point-evaluation precompile's 192 bytes. Points are compressed. Z and Y
are 32 big-endian bytes.
)";

constexpr const char* kKzgExamples = R"(  pairlane verify kzg openings.txt
  pairlane verify kzg --setup tau_g2.txt openings.txt)";

struct Flags : JobFlags {
  std::string setup;
};

ByteVector read_tau(std::string_view text, const std::string& name) {
  const auto refuse = [&](const std::string& cause) { return std::runtime_error(name + ": " + cause); };
  LineParser parser;
  std::vector<Line> lines;
  for (bool is_last = false; !is_last;) {
    is_last = text.empty();
    std::optional<Line> line = is_last ? parser.finish() : parser.parse(text);
    if (line && line->is_title)
      note("skipped line " + std::to_string(line->number) + " of " + name + ", which looks like a title");
    if (line && !line->is_title) lines.push_back(std::move(*line));
  }
  if (lines.empty()) throw refuse("a setup file holds [tau]G2 in hex, and this one has no point");
  Line& line = lines.front();
  if (line.error) throw refuse("line " + std::to_string(line.number) + ": " + line.error->message);
  if (line.bytes.empty()) throw refuse("[tau]G2 has no bytes");
  if (line.token_count() > 1 || lines.size() > 1)
    throw refuse("a setup file that is no trusted_setup.txt holds only [tau]G2, its second G2 point");
  return std::move(line.bytes);
}

ByteVector read_setup(const std::string& path, unsigned threads) {
  Input input(path);
  const std::string text = input.read_all(Input::As::text, kMaxSetupBytes);
  if (!detail::SetupPoints::looks_like_one(as_bytes(text))) return read_tau(text, input.name());
  const Result<kzg::Setup> whole = kzg::Setup::read(Engine({.threads = threads}), as_bytes(text));
  if (!whole.ok()) throw std::runtime_error(input.name() + ": " + whole.error().message);
  return copy_of(whole.value().tau_g2());
}

Outcome verify(const Flags& flags) try {
  require_one_reader({flags.setup, flags.file});
  require_compressed_form(flags.encoding);
  const ByteVector setup =
      flags.setup.empty() ? copy_of(kzg::ethereum_setup()) : read_setup(flags.setup, flags.runner.threads);
  const Parameters parameters = detail::parameters_of(setup, flags.weights);
  const JobFormat format{std::string("a line of hex: ").append(kOpeningJob), Syntax::hex,
                         std::bind_front(read_opening, std::cref(parameters))};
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
  add_text(command, "--setup", "FILE", flags->setup,
           "A trusted_setup.txt, or [tau]G2 in hex (default: Ethereum's)");
  add_job_flags(command, *flags);
}

}  // namespace pairlane::service
