// The class Batcher. Each call waits for its verdict without the GIL.
#include "batch/python/results.hpp"

namespace pairlane::python {
namespace {

using namespace nb::literals;  // NOLINT(google-build-using-namespace)

nb::object verdict_of(const auto& submit) {
  const Result<bool> verdict = without_gil([&] { return submit().get(); });
  return verdict.ok() ? nb::cast(verdict.value()) : to_object(verdict.error());
}

Weights weights_of(WeightBits bits) { return c::weights_of(bits.value_or(0)); }

void construct(Batcher* batcher, unsigned threads, const std::string& backend, std::size_t cache_bytes,
               double seconds) {
  const std::chrono::duration<double> max_delay(seconds);
  const bool is_in_range = max_delay.count() >= 0 && max_delay < std::chrono::hours(1);
  new (batcher) Batcher({threads, backend, cache_bytes},
                        is_in_range ? std::chrono::round<std::chrono::microseconds>(max_delay)
                                    : std::chrono::microseconds::max());
}

nb::object check(const Batcher& batcher, const char* curve, nb::handle job, const char* encoding,
                 WeightBits weights) {
  Arguments held;
  const pairlane_job given = held.job(job);
  const c::Setting on(curve, encoding);
  return verdict_of([&] {
    return batcher.check_randomized(on.curve, c::Jobs(&given, 1).list[0], on.encoding, weights_of(weights));
  });
}

nb::object verify_bls(const Batcher& batcher, nb::handle key, nb::handle message, nb::handle signature,
                      nb::handle dst, const std::optional<std::string>& scheme, std::optional<int> keys,
                      bool uncompressed_signatures, const char* curve, const char* encoding,
                      const std::optional<std::string>& hash, WeightBits weights) {
  Arguments held;
  const bls::Item item = held.signature(nb::make_tuple(key, message, signature));
  const bls::Suite suite = held.suite(dst, scheme, keys, uncompressed_signatures, curve, encoding, hash);
  return verdict_of([&] { return batcher.verify(item, suite, weights_of(weights)); });
}

nb::object verify_groth16(const Batcher& batcher, const Groth16Key& key, nb::handle proof, nb::handle inputs,
                          WeightBits weights) {
  Arguments held;
  const Result<groth16::Proof> read = c::proof_of(*key.handle, held.proof(nb::make_tuple(proof, inputs)));
  if (!read.ok()) return to_object(read.error());
  return verdict_of([&] { return batcher.verify(read.value(), key.handle->key, weights_of(weights)); });
}

nb::object verify_under(const Batcher& batcher, const auto& item, const KzgSetup* setup, WeightBits weights) {
  return verdict_of([&] { return batcher.verify(item, c::setup_of(handle_of(setup)), weights_of(weights)); });
}

nb::object verify_opening(const Batcher& batcher, nb::handle commitment, nb::handle z, nb::handle y,
                          nb::handle proof, const KzgSetup* setup, WeightBits weights) {
  Arguments held;
  return verify_under(batcher, c::opening_of(held.opening(nb::make_tuple(commitment, z, y, proof))), setup,
                      weights);
}

nb::object verify_blob(const Batcher& batcher, nb::handle blob, nb::handle commitment, nb::handle proof,
                       const KzgSetup* setup, WeightBits weights) {
  Arguments held;
  return verify_under(batcher, c::blob_proof_of(held.blob_proof(nb::make_tuple(blob, commitment, proof))),
                      setup, weights);
}

nb::object verify_cell(const Batcher& batcher, nb::handle commitment, nb::handle index, nb::handle cell,
                       nb::handle proof, const KzgSetup* setup, WeightBits weights) {
  Arguments held;
  return verify_under(batcher,
                      c::cell_proof_of(held.cell_proof(nb::make_tuple(commitment, index, cell, proof))),
                      setup, weights);
}

}  // namespace

void define_batcher(nb::module_& module) {
  const auto setup = "setup"_a = nb::none();
  const auto weights = "weights"_a.none() = 64;
  nb::class_<Batcher>(module, "Batcher",
                      "Verifies one item for each of many threads. Their items share lanes and folds.")
      .def("__init__", construct, nb::kw_only(), "threads"_a = 0, "backend"_a = "auto", "cache_bytes"_a = 0,
           "max_delay"_a = 0.0)
      .def("check", check, "curve"_a, "job"_a, nb::kw_only(), "encoding"_a = "standard",
           "weights"_a = nb::none(), "Whether the product of the job's pairings is 1.")
      .def("verify_bls", verify_bls, "key"_a, "message"_a, "signature"_a, nb::kw_only(),
           "dst"_a = nb::bytes(""), "scheme"_a = nb::none(), "keys"_a = nb::none(),
           "uncompressed_signatures"_a = false, "curve"_a = "bls12-381", "encoding"_a = "standard",
           "hash"_a = nb::none(), weights, "The key may be a list, which is summed.")
      .def("verify_groth16", verify_groth16, "key"_a, "proof"_a, "inputs"_a, nb::kw_only(), weights,
           "The proof and its public inputs are in the key's format.")
      .def("verify_kzg_proof", verify_opening, "commitment"_a, "z"_a, "y"_a, "proof"_a, nb::kw_only(), setup,
           weights, "Whether the committed polynomial has the value y at z.")
      .def("verify_blob_kzg_proof", verify_blob, "blob"_a, "commitment"_a, "proof"_a, nb::kw_only(), setup,
           weights, "Whether the commitment is the blob's.")
      .def("verify_cell_kzg_proof", verify_cell, "commitment"_a, "index"_a, "cell"_a, "proof"_a,
           nb::kw_only(), setup, weights, "Whether the committed blob has that cell at that index.");
}

}  // namespace pairlane::python
