// The command's jobs, beside the files that groth16::read_key and read_proof take.
#pragma once

#include "pairlane/groth16.hpp"

namespace pairlane::detail {

// Reads {"proof": ..., "publicSignals": [...]}, where a proof in a binary format is a string of hex.
Result<groth16::Proof> read_job(groth16::Format format, Curve curve, Bytes job);

}  // namespace pairlane::detail
