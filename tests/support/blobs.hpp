// The blobs of tests/vectors/kzg/blobs.txt, and a setup whose tau is known.
#pragma once

#include "pairlane/blobs.hpp"
#include "tests/support/vectors.hpp"

namespace pairlane::test {

// Element i is the SHA-256 of "NAME i" without its top two bits. But "zero" is zero, "constant" is r - 1
// throughout, "repeated" has a period of 64, and "sparse" has only element 1,234.
ByteVector named_blob(const std::string& name);

struct KnownBlob {
  std::string name;
  ByteVector blob, commitment, proof, z, proof_at_z, y;
  std::string digest;  // of its cells, and then their proofs
};

// The first is "random", and the second "zero".
const std::vector<KnownBlob>& known_blobs();

std::string digest_of(Bytes bytes);
ByteVector joined(const kzg::CellsAndProofs& value);

// The lines of a trusted_setup.txt.
std::vector<std::string> setup_lines(std::uint64_t tau);
std::vector<std::string> ethereum_setup_lines();
std::string file_of(const std::vector<std::string>& lines, std::string_view end = "\n");

}  // namespace pairlane::test
