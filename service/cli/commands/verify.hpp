// pairlane verify. Each command prints a verdict for each job, and throws for a failure that is no job's
// fault.
#pragma once

#include <string>

#include "service/cli/commands/pairs.hpp"

namespace pairlane::service {

/// Empty means that the flag was not given.
struct VerifyFlags {
  bls::Suite suite;
  std::string key, proof, public_inputs;
  bool allow_forgeable_key = false;
  std::string setup;
};

[[nodiscard]] Outcome verify_bls(const AnswerFlags& flags, const VerifyFlags& own);
[[nodiscard]] Outcome verify_groth16(const AnswerFlags& flags, const VerifyFlags& own);
[[nodiscard]] Outcome verify_kzg(const AnswerFlags& flags, const VerifyFlags& own);

}  // namespace pairlane::service
