#include "service/cli/commands/commands.hpp"
#include "service/cli/input/job_lines.hpp"

namespace pairlane::service {
namespace {

constexpr const char* kMsmInput =
    R"(Input: one job a line, in hex: POINT SCALAR [POINT SCALAR ...], or one token of
uncompressed points and their scalars joined together (EIP-2537 calldata). A
scalar is any 32 big-endian bytes. The answer is an uncompressed point.
)";

constexpr const char* kMsmExamples = R"(  pairlane msm --curve bn254 --group g1 terms.txt
  pairlane msm --curve bls12-381 --group g2 --encoding eip2537 calldata.txt)";

struct Flags : JobFlags {
  std::string curve;
  Group group = Group::g1;
};

Outcome multiply(const Flags& flags) {
  const Curve curve = parse_curve(flags.curve);
  const Parameters parameters =
      detail::parameters_of(curve, flags.group, parse_encoding(curve, flags.encoding));
  require_supported(parameters);
  const auto read = flags.group == Group::g1 ? read_terms<Group::g1> : read_terms<Group::g2>;
  const JobFormat format{std::string("a line of hex: ").append(kMsmJob), Syntax::hex,
                         std::bind_front(read, std::cref(parameters))};
  return answer_lines(flags.file, format, make_runner(flags.runner, parameters), flags.as_json);
}

}  // namespace

void add_msm(CLI::App& parent, Outcome& outcome) {
  const auto flags = std::make_shared<Flags>();
  CLI::App& command =
      add_command(parent, "msm", "The sum of each job's points, times their scalars",
                  job_footer(kMsmInput, kMsmExamples), [&outcome, flags] { outcome = multiply(*flags); });
  add_option(command, "--curve", "ID", flags->curve, "bn254 or bls12-381").required();
  add_choice<Group>(
      command, "--group", {{"g1", Group::g1}, {"g2", Group::g2}},
      [flags](Group group) { flags->group = group; }, "Of the points")
      .required();
  add_job_flags(command, *flags);
}

}  // namespace pairlane::service
