#include "batch/api/names.hpp"

#include <functional>

#include "batch/support/text.hpp"
#include "pairlane/info.hpp"

namespace pairlane {

Curve parse_curve(std::string_view text) {
  if (const auto curve = find_curve(text)) return *curve;
  throw std::invalid_argument("there is no curve " + quote(text) + "; choose from " + list_curves());
}

Encoding parse_encoding(Curve curve, std::string_view text) {
  for (const Encoding encoding : encodings(curve)) {
    if (name(encoding) == text) return encoding;
  }
  throw std::invalid_argument(std::string(info(curve).name) + " has no encoding " + quote(text) +
                              "; choose from " + list_encodings(curve));
}

groth16::Format parse_format(std::string_view text) {
  if (text == "snarkjs") return groth16::Format::snarkjs;
  if (text == "gnark") return groth16::Format::gnark;
  if (text == "arkworks") return groth16::Format::arkworks;
  throw std::invalid_argument("Groth16 has no format " + quote(text) +
                              "; choose from snarkjs, gnark, arkworks");
}

bls::Scheme parse_scheme(std::string_view text) {
  if (text == "basic") return bls::Scheme::basic;
  if (text == "aug") return bls::Scheme::aug;
  if (text == "pop") return bls::Scheme::pop;
  throw std::invalid_argument("BLS has no scheme " + quote(text) + "; choose from basic, aug, pop");
}

bls::Hash parse_bls_hash(std::string_view text) {
  if (text == "sha256") return bls::Hash::sha256;
  if (text == "keccak256") return bls::Hash::keccak256;
  if (text == "none") return bls::Hash::none;
  throw std::invalid_argument("BLS has no hash " + quote(text) + "; choose from sha256, keccak256, none");
}

groth16::Hash parse_groth16_hash(std::string_view text) {
  if (text == "rfc9380") return groth16::Hash::rfc9380;
  if (text == "sha256") return groth16::Hash::sha256;
  if (text == "keccak256") return groth16::Hash::keccak256;
  throw std::invalid_argument("Groth16 has no hash " + quote(text) +
                              "; choose from rfc9380, sha256, keccak256");
}

std::string_view require_backend(Curve curve, std::string_view text) {
  if (text == kAutoBackend) return kAutoBackend;
  for (const std::string_view backend : backends(curve)) {
    if (backend == text) return backend;
  }
  throw UnavailableBackend("no backend " + quote(text) + " runs " + std::string(info(curve).name) +
                           " on this CPU; choose from auto, " + list_backends(curve));
}

std::string list_curves() { return join(curves(), std::mem_fn(&CurveInfo::name)); }

std::string list_encodings(Curve curve) {
  return join(encodings(curve), [](Encoding encoding) { return name(encoding); });
}

std::string list_backends(Curve curve) { return join(backends(curve)); }

}  // namespace pairlane
