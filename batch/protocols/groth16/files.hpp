// Reads the Groth16 jobs of the command's input.
#pragma once

#include "pairlane/groth16.hpp"

namespace pairlane::detail {

// Reads {"proof": ..., "publicSignals": [...]}, where a proof in a binary format is a string of hex.
Result<groth16::Proof> read_job(groth16::Format format, Curve curve, Bytes job);

}  // namespace pairlane::detail
