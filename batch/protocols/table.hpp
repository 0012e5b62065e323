// The table of protocols. Each row is defined in its protocol's folder, with the functions that turn the
// public types into its records. docs/architecture.md says how to add one.
#pragma once

#include <array>

#include "batch/protocols/kzg/records.hpp"
#include "batch/protocols/protocol.hpp"
#include "pairlane/bls.hpp"
#include "pairlane/groth16.hpp"
#include "pairlane/kzg.hpp"
#include "pairlane/msm.hpp"

namespace pairlane::detail {

// The parameters and the jobs point into what they are made from. The functions throw std::invalid_argument
// for misuse, such as a point of another curve.

extern const Protocol kPair, kProduct, kCheck;
void add_job(const Parameters& parameters, const Job& job, Records& jobs);
// From the bytes of a value of GT on tate512-scott, which is not validated, to those of its trace.
ByteVector compress_gt(Bytes gt);

extern const Protocol kBls;
Parameters parameters_of(const bls::Suite& suite, Weights weights);
void add_job(const Parameters& parameters, const bls::Item& item, Records& jobs);

extern const Protocol kGroth16;
Parameters parameters_of(const groth16::EncodedKey& key, Weights weights);
Parameters parameters_of(const groth16::Key& key, Weights weights);  // for this process alone
void add_job(const Parameters& parameters, groth16::Proof proof, Records& jobs);

extern const Protocol kKzg;
Parameters parameters_of(G2View setup, Weights weights);
void add_job(const Parameters& parameters, const kzg::Opening& opening, Records& jobs);

// Reads the 192 bytes of EIP-4844's point-evaluation precompile.
Result<kzg::Opening> read_calldata(Bytes calldata);

// Their add_job() is in kzg/records.hpp.
extern const Protocol kBlob, kCell, kBlobCommit, kBlobProve, kBlobOpen, kBlobCells, kBlobRecover;
Parameters parameters_of(const Protocol& protocol, const SetupPoints& setup, Weights weights = Weights::none,
                         bool proves = true);
// For this process alone, and for kKzg too.
Parameters parameters_of(const Protocol& protocol, const kzg::Setup& setup, Weights weights = Weights::none,
                         bool proves = true);
const SetupPoints& points_of(const kzg::Setup& setup);

extern const Protocol kMsm;
Parameters parameters_of(Curve curve, Group group, Encoding encoding);
template <Group kGroup>
void add_job(const Parameters& parameters, const MsmJob<kGroup>& job, Records& jobs);

inline constexpr std::array kProtocols{&kPair,      &kProduct,  &kCheck,     &kBls,        &kGroth16,
                                       &kKzg,       &kMsm,      &kBlob,      &kCell,       &kBlobCommit,
                                       &kBlobProve, &kBlobOpen, &kBlobCells, &kBlobRecover};

// Each public interface asserts this of its functions, so that it does not compile if it lacks a protocol.
consteval bool has_one_for_each_protocol(const auto&... faces) {
  return sizeof...(faces) == kProtocols.size();
}

}  // namespace pairlane::detail
