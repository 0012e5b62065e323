// Each function adds a subcommand. Running it sets the outcome, or throws if the whole run fails.
#pragma once

#include "service/cli/pipeline/lines.hpp"
#include "service/flags.hpp"

namespace pairlane::service {

void add_pair(CLI::App& parent, Outcome& outcome);
void add_product(CLI::App& parent, Outcome& outcome);
void add_check(CLI::App& parent, Outcome& outcome);
void add_bls(CLI::App& parent, Outcome& outcome);
void add_groth16(CLI::App& parent, Outcome& outcome);
void add_kzg(CLI::App& parent, Outcome& outcome);

static_assert(detail::has_one_for_each_protocol(add_pair, add_product, add_check, add_bls, add_groth16,
                                                add_kzg));

void add_gen(CLI::App& parent);
void add_backends(CLI::App& parent);
void add_info(CLI::App& parent);
void add_load(CLI::App& parent, Outcome& outcome);
void add_ibe(CLI::App& parent, Outcome& outcome);

}  // namespace pairlane::service
