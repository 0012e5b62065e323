// What the tests of Groth16 share.
#pragma once

#include "batch/support/bytes.hpp"
#include "tests/batch/fixtures.hpp"

namespace pairlane::test {

inline std::string read_text(const std::string& name) {
  const ByteVector bytes = read_bytes(vector_path("groth16/" + name));
  return {bytes.begin(), bytes.end()};
}

template <class T>
std::string fault(const Result<T>& result) {
  return result.ok() ? "none" : full_text(result.error());
}

inline std::string replaced(std::string text, const std::string& old, const std::string& with) {
  return text.replace(text.find(old), old.size(), with);
}

struct Files {
  Files(groth16::Format its_format, std::optional<Curve> its_curve, std::string its_key,
        std::string its_proof, std::string its_inputs)
      : format(its_format),
        curve(its_curve),
        key(std::move(its_key)),
        proof(std::move(its_proof)),
        inputs(std::move(its_inputs)) {}

  Files(groth16::Format its_format, Curve its_curve, const std::string& variant)
      : format(its_format), curve(its_curve) {
    const std::string stem = (format == groth16::Format::gnark ? "gnark-" : "arkworks-") +
                             std::string(info(its_curve).name) + '.' + variant;
    key = read_text(stem + ".key");
    proof = read_text(stem + ".proof");
    inputs = read_text(stem + ".public");
  }

  [[nodiscard]] std::string verdict(bool is_job = false) const {
    static const Engine engine({.threads = 1});
    auto encoded = groth16::read_key(format, as_bytes(key), curve);
    if (!encoded.ok()) return fault(encoded);
    const Curve on = encoded.value().curve;
    const auto read = is_job ? groth16::read_job(format, on, as_bytes(proof))
                             : groth16::read_proof(format, on, as_bytes(proof), as_bytes(inputs));
    if (!read.ok()) return fault(read);
    groth16::EncodedKey with_hash = std::move(encoded).value();
    with_hash.hash = hash;
    const auto prepared = groth16::Key::prepare(engine, with_hash);
    return prepared.ok() ? full_text(groth16::verify(engine, prepared.value(), {&read.value(), 1}).front())
                         : fault(prepared);
  }

  groth16::Format format;
  std::optional<Curve> curve;
  std::string key, proof, inputs;
  groth16::Hash hash = groth16::Hash::rfc9380;
};

}  // namespace pairlane::test
