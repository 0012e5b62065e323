// The readers of keys, proofs and public inputs. They throw ParseError.
#pragma once

#include "batch/protocols/groth16/groth16.hpp"
#include "batch/support/json.hpp"

namespace pairlane::detail {

// Of the points that come from a format's files. Throws std::invalid_argument for a number that is no format.
Encoding encoding_of(groth16::Format format);

// Returns nothing unless the text is whole bytes of hex. It may start with 0x, and have white space anywhere.
std::optional<ByteVector> bytes_from_hex(std::string_view text);

// gnark 0.9 and 0.10 gave all of a circuit's commitments one key.
[[noreturn]] void refuse_shared_commitment_key();

groth16::EncodedKey key_from_binary(Bytes key, const CurveSpec& curve, Encoding encoding);
groth16::Proof proof_from_binary(Bytes proof, const CurveSpec& curve, Encoding encoding);
std::vector<ByteVector> inputs_from_binary(Bytes inputs, Encoding encoding);
// These say what a binary file seems to be, as in "; it starts as ...", or else return "".
std::string hint_at_key(Bytes file);
std::string hint_at_proof(Bytes file);

groth16::EncodedKey key_from_json(const Json& json, groth16::Format format, std::optional<Curve> curve);

// A proof, or a job that holds one. It points into the JSON.
class JsonProof {
 public:
  JsonProof(const Json& document, groth16::Format format, const CurveSpec& curve);

  [[nodiscard]] const Json& own_inputs() const;

  groth16::Proof points;

 private:
  void read_calldata(const CurveSpec& curve);

  const Json& document_;
  const Json* proof_;
  bool is_from_zokrates_ = false;
};

// A list of numbers, or null for none. In gnark's format they may be small and negative.
std::vector<ByteVector> inputs_from_list(const Json& list, groth16::Format format, const CurveSpec& curve);
// What gnark's Witness.ToJSON writes. A key has no names, so only the order counts.
std::vector<ByteVector> inputs_from_witness(const Json& witness, const CurveSpec& curve);

}  // namespace pairlane::detail
