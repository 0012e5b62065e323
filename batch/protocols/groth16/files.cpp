#include "batch/protocols/table.hpp"

#include <stdexcept>

#include "batch/protocols/groth16/groth16.hpp"

namespace pairlane {
namespace {

using detail::groth16_curve;
using detail::Json;
using groth16::Format;
using groth16::Proof;

Encoding encoding_of(Format format) {
  if (format == Format::gnark) return Encoding::gnark;
  if (format == Format::arkworks) return Encoding::arkworks;
  throw std::invalid_argument("no Groth16 format has the number " + std::to_string(static_cast<int>(format)));
}

template <class Read>
Result<std::invoke_result_t<Read>> or_error(Read read) try {
  return read();
} catch (detail::ParseError& failure) {
  return std::move(failure.error);
}

}  // namespace

Result<groth16::EncodedKey> groth16::read_key(Format format, Bytes key, std::optional<Curve> curve) {
  if (curve) groth16_curve(*curve);
  if (format == Format::snarkjs)
    return or_error([&] { return key_from_json(Json::parse(key, "the key"), curve); });
  if (!curve) throw std::invalid_argument("a binary key does not name its curve, so one must be given");
  return or_error([&] { return detail::key_from_binary(key, groth16_curve(*curve), encoding_of(format)); });
}

Result<Proof> groth16::read_proof(Format format, Curve curve, Bytes proof, Bytes public_inputs) {
  const core::CurveSpec& spec = groth16_curve(curve);
  return or_error([&] {
    const bool is_json = format == Format::snarkjs;
    Proof read = is_json ? proof_from_json(Json::parse(proof, "the proof"), spec)
                         : detail::proof_from_binary(proof, spec, encoding_of(format));
    read.inputs = is_json ? inputs_from_json(Json::parse(public_inputs, "the list of public inputs"))
                          : detail::inputs_from_binary(public_inputs, encoding_of(format));
    return read;
  });
}

Result<Proof> detail::read_job(Format format, Curve curve, Bytes job) {
  const CurveSpec& spec = groth16_curve(curve);
  return or_error([&] {
    const Json document = Json::parse(job, "the job");
    if (document.kind != Json::Kind::object) fail_parse("the job is not a JSON object");
    const Json* const proof = document.find("proof");
    const Json* const inputs = document.find("publicSignals");
    if (proof == nullptr || inputs == nullptr) {
      fail_parse(std::string("the job has no ") + (proof == nullptr ? R"("proof")" : R"("publicSignals")") +
                 (document.find("pi_a") != nullptr ? "; it is a proof without its public inputs" : ""));
    }
    Proof read = format == Format::snarkjs ? proof_from_json(*proof, spec)
                                           : proof_from_binary(bytes_from_json(*proof, "a binary proof"),
                                                               spec, encoding_of(format));
    read.inputs = inputs_from_json(*inputs);
    return read;
  });
}

}  // namespace pairlane
