// Each function adds a subcommand. Running it sets the outcome, or throws if the whole run fails.
#pragma once

#include "service/cli/pipeline/lines.hpp"
#include "service/flags.hpp"

namespace pairlane::service {

void add_pair(CLI::App& parent, Outcome& outcome);
void add_product(CLI::App& parent, Outcome& outcome);
void add_check(CLI::App& parent, Outcome& outcome);
void add_msm(CLI::App& parent, Outcome& outcome);
void add_bls(CLI::App& parent, Outcome& outcome);
void add_groth16(CLI::App& parent, Outcome& outcome);
void add_kzg(CLI::App& parent, Outcome& outcome);
void add_verify_blob(CLI::App& parent, Outcome& outcome);
void add_verify_cell(CLI::App& parent, Outcome& outcome);
void add_blob_commit(CLI::App& parent, Outcome& outcome);
void add_blob_prove(CLI::App& parent, Outcome& outcome);
void add_blob_open(CLI::App& parent, Outcome& outcome);
void add_blob_cells(CLI::App& parent, Outcome& outcome);
void add_blob_recover(CLI::App& parent, Outcome& outcome);

static_assert(detail::has_one_for_each_protocol(add_pair, add_product, add_check, add_bls, add_groth16,
                                                add_kzg, add_msm, add_verify_blob, add_verify_cell,
                                                add_blob_commit, add_blob_prove, add_blob_open,
                                                add_blob_cells, add_blob_recover));

void add_gen(CLI::App& parent);
void add_backends(CLI::App& parent);
void add_info(CLI::App& parent);
void add_bench(CLI::App& parent);
void add_load(CLI::App& parent, Outcome& outcome);
void add_ibe(CLI::App& parent, Outcome& outcome);

inline constexpr unsigned kDayMs = 86'400'000;
/// Ten times the size of Ethereum's file.
inline constexpr std::size_t kMaxSetupBytes = 8 << 20;

/// The flags of every command that answers jobs.
struct JobFlags {
  std::string file = "-";
  std::string encoding = "standard";
  RunnerFlags runner;
  Weights weights = Weights::bits64;
  bool as_json = false;
};

/// Returns the option for the file.
Flag add_job_flags(
    CLI::App& command, JobFlags& flags,
    const std::string& encoding_help = "Of the points (default standard; see 'pairlane info')");
Flag add_weights(CLI::App& command, const std::function<void(Weights)>& choose, const std::string& usual);
Flag add_weights(CLI::App& command, Weights& weights);
/// Adds --server and the flags that depend on it, and returns --server.
Flag add_server(CLI::App& command, ServerFlags& flags, const std::string& help,
                const std::string& default_timeout);
void add_curve(CLI::App& command, std::string& curve);

/// Returns the end of the help of a command that answers jobs.
[[nodiscard]] std::string job_footer(std::string_view input, std::string_view examples);

// These throw std::invalid_argument.
void require_one_reader(std::initializer_list<std::string_view> paths);
/// Rejects an encoding that has no compressed form on bls12-381.
void require_compressed_form(const std::string& encoding);

}  // namespace pairlane::service
