#include "service/cli/commands/commands.hpp"
#include "service/cli/output/output.hpp"

namespace pairlane::service {
namespace {

constexpr const char* kOverview = R"(Examples:
  pairlane gen --curve bn254 --count 1000 --pairs 2 > jobs.txt
  pairlane check --curve bn254 jobs.txt
  pairlane verify groth16 --key key.json --proof proof.json --public public.json
  pairlane check --help)";

void add_commands(CLI::App& app, Outcome& outcome) {
  for (const auto add : {add_pair, add_product, add_check, add_msm}) add(app, outcome);
  CLI::App& verify = add_group(app, "verify", "Whether each signature, proof or opening is valid");
  for (const auto add : {add_bls, add_groth16, add_kzg, add_verify_blob, add_verify_cell})
    add(verify, outcome);
  CLI::App& blob = add_group(app, "blob", "Commitments, proofs and cells of Ethereum's blobs");
  for (const auto add : {add_blob_commit, add_blob_prove, add_blob_open, add_blob_cells, add_blob_recover})
    add(blob, outcome);
  for (const auto add : {add_gen, add_backends, add_info, add_bench}) add(app);
  for (const auto add : {add_load, add_ibe}) add(app, outcome);
}

int run(int argc, char** argv) {
  Outcome outcome = Outcome::answered;
  const Program program{"pairlane", "Computes cryptographic pairings in batches.", kOverview,
                        [&](CLI::App& app) { add_commands(app, outcome); }};
  const std::optional<Help> help = parse_arguments(program, argc, argv);
  if (!help) return static_cast<int>(outcome);
  (help->was_asked_for ? write_output : write_stderr)(help->text);
  return help->was_asked_for ? 0 : kExitError;
}

}  // namespace
}  // namespace pairlane::service

int main(int argc, char** argv) try {
  pairlane::service::guard_standard_streams();
  pairlane::detail::use_all_places();
  return pairlane::service::run(argc, argv);
} catch (const std::exception& error) {
  pairlane::service::note(error.what());
  return pairlane::service::kExitError;
}
