// The Python module, and its class Engine, which is over the C interface. pairlane/_native.pyi has its types.
#include "batch/protocols/table.hpp"
#include "batch/python/results.hpp"

namespace pairlane::python {
namespace {

using namespace nb::literals;  // NOLINT(google-build-using-namespace)

// Replaces each value by a tuple of its parts, or by its first part if it has no other.
nb::list with_parts(const detail::Protocol& protocol, nb::list answers) {
  for (std::size_t job = 0; job < answers.size(); ++job) {
    const nb::object answer = answers[job];
    if (!nb::isinstance<nb::bytes>(answer)) continue;
    const auto value = nb::borrow<nb::bytes>(answer);
    nb::list parts;
    const detail::AnswerField* last = nullptr;
    for_each_part(
        protocol.answer_fields, as_bytes({value.c_str(), value.size()}),
        [&](const detail::AnswerField& field, Bytes part) {
          if (std::exchange(last, &field) != &field && field.count > 1) parts.append(nb::list());
          (field.count > 1 ? nb::borrow<nb::list>(parts[parts.size() - 1]) : parts).append(to_bytes(part));
        });
    answers[job] = parts.size() > 1 ? nb::object(nb::tuple(parts)) : parts[0];
  }
  return answers;
}

// As pairlane_verify_bls_suite, whose items cannot hold a kept signature.
pairlane_status verify_signatures(const pairlane_engine* engine, const bls::Suite* suite,
                                  unsigned weight_bits, const bls::Item* items, std::size_t count,
                                  pairlane_results** results) {
  return c::guarded(results, [&] {
    return c::results_of(bls::verify(engine->engine, *suite, {items, count}, c::weights_of(weight_bits)));
  });
}

class Engine {
 public:
  Engine(unsigned threads, const char* backend, std::size_t cache_bytes)
      : handle_(make(pairlane_engine_free, pairlane_engine_new, threads, backend, cache_bytes)) {}

  nb::list pair(const char* curve, nb::handle pairs, const char* encoding) const {
    return answer(pairlane_pair, pairs, &Arguments::pair, curve, encoding);
  }

  nb::list product(const char* curve, nb::handle jobs, const char* encoding) const {
    return answer(pairlane_product, jobs, &Arguments::job, curve, encoding);
  }

  nb::list check(const char* curve, nb::handle jobs, const char* encoding, WeightBits weights) const {
    return answer(pairlane_check, jobs, &Arguments::job, curve, encoding, weights.value_or(0));
  }

  nb::list msm(const char* curve, int group, nb::handle jobs, const char* encoding) const {
    return answer(pairlane_msm, jobs, &Arguments::msm_job, curve, encoding, group);
  }

  nb::list decode(const char* curve, int group, nb::handle points, const char* encoding, bool prepare) const {
    return answer(prepare ? pairlane_prepare : pairlane_decode, points, &Arguments::bytes, curve, encoding,
                  group);
  }

  [[nodiscard]] nb::list verify_bls(nb::handle items, nb::handle dst,
                                    const std::optional<std::string>& scheme, std::optional<int> keys,
                                    bool uncompressed_signatures, const char* curve, const char* encoding,
                                    const std::optional<std::string>& hash, WeightBits weights) const {
    const bls::Suite suite =
        Arguments().suite(dst, scheme, keys, uncompressed_signatures, curve, encoding, hash);
    return answer(verify_signatures, items, &Arguments::signature, &suite, weights.value_or(0));
  }

  [[nodiscard]] nb::list verify_possession(nb::handle proofs, int keys, WeightBits weights) const {
    const bls::Suite suite = bls::Suite::possession(c::group_of(keys));
    return answer(verify_signatures, proofs, &Arguments::possession, &suite, weights.value_or(0));
  }

  [[nodiscard]] nb::object aggregate(nb::handle signatures) const {
    Arguments held;
    const auto& all = held.each(signatures, &Arguments::signature_view, "signature");
    const Result<ByteVector> sum = without_gil([&] { return bls::aggregate(handle_->engine, all); });
    return sum.ok() ? to_bytes(sum.value()) : to_object(sum.error());
  }

  [[nodiscard]] Groth16Key groth16_key(nb::handle content, const std::string& format,
                                       const std::optional<std::string>& curve, const char* hash,
                                       bool allow_forgeable) const {
    Arguments held;
    return {make(pairlane_groth16_key_free, pairlane_groth16_key_new_with, handle_.get(), format.c_str(),
                 curve ? curve->c_str() : nullptr, hash, allow_forgeable ? 1 : 0, held.json_object(content))};
  }

  [[nodiscard]] nb::list verify_groth16(const Groth16Key& key, nb::handle proofs, WeightBits weights) const {
    return answer(pairlane_verify_groth16, proofs, &Arguments::proof, key.handle.get(), weights.value_or(0));
  }

  [[nodiscard]] nb::list verify_kzg(nb::handle openings, nb::handle setup, WeightBits weights) const {
    Arguments held;
    const pairlane_point_view tau = setup.is_none() ? pairlane_point_view() : held.point(setup);
    return answer(pairlane_verify_kzg, openings, &Arguments::opening, setup.is_none() ? nullptr : &tau,
                  weights.value_or(0));
  }

  [[nodiscard]] KzgSetup kzg_setup(nb::handle content) const {
    Arguments held;
    return {make(pairlane_kzg_setup_free, pairlane_kzg_setup_new, handle_.get(), held.json_object(content))};
  }

  nb::list verify_blobs(nb::handle items, const KzgSetup* setup, WeightBits weights) const {
    return answer(pairlane_verify_blob_kzg_proof_batch, items, &Arguments::blob_proof, handle_of(setup),
                  weights.value_or(0));
  }

  nb::list verify_cells(nb::handle items, const KzgSetup* setup, WeightBits weights) const {
    return answer(pairlane_verify_cell_kzg_proof_batch, items, &Arguments::cell_proof, handle_of(setup),
                  weights.value_or(0));
  }

  nb::list commit(nb::handle blobs, const KzgSetup* setup) const {
    return answer(pairlane_blob_to_kzg_commitment, blobs, &Arguments::bytes, handle_of(setup));
  }

  nb::list prove(nb::handle jobs, const KzgSetup* setup) const {
    return answer(pairlane_compute_blob_kzg_proof, jobs, &Arguments::committed_blob, handle_of(setup));
  }

  nb::list open(nb::handle jobs, const KzgSetup* setup) const {
    return with_parts(detail::kBlobOpen,
                      answer(pairlane_compute_kzg_proof, jobs, &Arguments::blob_and_point, handle_of(setup)));
  }

  [[nodiscard]] nb::list cells(nb::handle blobs) const {
    return with_parts(detail::kBlobCells, answer(pairlane_compute_cells, blobs, &Arguments::bytes));
  }

  nb::list cells_and_proofs(nb::handle blobs, const KzgSetup* setup) const {
    return with_parts(detail::kBlobCells, answer(pairlane_compute_cells_and_kzg_proofs, blobs,
                                                 &Arguments::bytes, handle_of(setup)));
  }

  nb::list recover(nb::handle jobs, const KzgSetup* setup) const {
    return with_parts(detail::kBlobRecover, answer(pairlane_recover_cells_and_kzg_proofs, jobs,
                                                   &Arguments::some_cells, handle_of(setup)));
  }

 private:
  // Calls a C function whose arguments are the engine, `options`, and the converted elements of `given`.
  template <class Item>
  nb::list answer(const auto& function, nb::handle given, Item (Arguments::*convert)(nb::handle),
                  auto... options) const {
    Arguments held;
    const std::vector<Item>& items = held.each(given, convert);
    return to_list(
        make(pairlane_results_free, function, handle_.get(), options..., items.data(), items.size()));
  }

  std::shared_ptr<pairlane_engine> handle_;
};

static_assert(detail::has_one_for_each_protocol(&Engine::pair, &Engine::product, &Engine::check,
                                                &Engine::verify_bls, &Engine::verify_groth16,
                                                &Engine::verify_kzg, &Engine::msm, &Engine::verify_blobs,
                                                &Engine::verify_cells, &Engine::commit, &Engine::prove,
                                                &Engine::open, &Engine::cells_and_proofs, &Engine::recover));

}  // namespace

NB_MODULE(_native, module) {  // NOLINT(performance-unnecessary-value-param)
  module.attr("__version__") = pairlane_version();
  define_point(module);
  define_secret_key(module);
  const nb::class_<Groth16Key> key(module, "Groth16Key",
                                   "A prepared verification key, from Engine.groth16_key.");
  const nb::class_<KzgSetup> kzg_setup(module, "KzgSetup",
                                       "A validated trusted setup, from Engine.kzg_setup.");
  define_batcher(module);

  const auto setup = "setup"_a = nb::none();
  const auto encoding = "encoding"_a = "standard";
  const auto weights = "weights"_a.none() = 64;
  nb::class_<Engine>(module, "Engine",
                     "Computes batches on every core. Each call gives a value or an Error for each job.")
      .def(nb::init<unsigned, const char*, std::size_t>(), nb::kw_only(), "threads"_a = 0,
           "backend"_a = "auto", "cache_bytes"_a = 0)
      .def("pair", &Engine::pair, "curve"_a, "pairs"_a, nb::kw_only(), encoding, "e(P, Q) for each (P, Q).")
      .def("product", &Engine::product, "curve"_a, "jobs"_a, nb::kw_only(), encoding,
           "The product of each job's pairings. A job is pairs, or the bytes of calldata.")
      .def("check", &Engine::check, "curve"_a, "jobs"_a, nb::kw_only(), encoding, "weights"_a = nb::none(),
           "Whether that product is 1. Weights of 64 or 128 bits fold the jobs into one check.")
      .def("msm", &Engine::msm, "curve"_a, "group"_a, "jobs"_a, nb::kw_only(), encoding,
           "The sum of each job's points times their scalars. A job is (point, scalar) terms, or calldata.")
      .def("decode", &Engine::decode, "curve"_a, "group"_a, "points"_a, nb::kw_only(), encoding,
           "prepare"_a = false, "Validates points of group 1 or 2 once, for later calls.")
      .def("verify_bls", &Engine::verify_bls, "items"_a, nb::kw_only(), "dst"_a = nb::bytes(""),
           "scheme"_a = nb::none(), "keys"_a = nb::none(), "uncompressed_signatures"_a = false,
           "curve"_a = "bls12-381", encoding, "hash"_a = nb::none(), weights,
           "Each item is (keys, message, signature) or ([(keys, message), ...], signature).")
      .def("verify_possession", &Engine::verify_possession, "proofs"_a, nb::kw_only(), "keys"_a = 1, weights,
           "Each is (key, proof of possession), with the key in that group.")
      .def("aggregate", &Engine::aggregate, "signatures"_a,
           "One answer: the compressed sum of one or more BLS signatures.")
      .def("groth16_key", &Engine::groth16_key, "content"_a, nb::kw_only(), "format"_a = "snarkjs",
           "curve"_a = nb::none(), "hash"_a = "rfc9380", "allow_forgeable"_a = false,
           "Prepares a key from the content of its file, or its JSON's dict. Raises ValueError if it is bad.")
      .def("verify_groth16", &Engine::verify_groth16, "key"_a, "proofs"_a, nb::kw_only(), weights,
           "Each is (proof, public inputs) in the key's format, or a job that holds both.")
      .def("verify_kzg", &Engine::verify_kzg, "openings"_a, nb::kw_only(), setup, weights,
           "Each is (commitment, z, y, proof). The setup is [tau]G2, by default Ethereum's.")
      .def("kzg_setup", &Engine::kzg_setup, "content"_a,
           "Validates the content of a trusted_setup.txt, or its JSON. Raises ValueError if it is bad.")
      .def("verify_blob_kzg_proof_batch", &Engine::verify_blobs, "items"_a, nb::kw_only(), setup, weights,
           "Each is (blob, commitment, proof).")
      .def("verify_cell_kzg_proof_batch", &Engine::verify_cells, "items"_a, nb::kw_only(), setup, weights,
           "Each is (commitment, index, cell, proof), of any blob and column.")
      .def("blob_to_kzg_commitment", &Engine::commit, "blobs"_a, nb::kw_only(), setup,
           "The commitment of each blob.")
      .def("compute_blob_kzg_proof", &Engine::prove, "jobs"_a, nb::kw_only(), setup,
           "The proof for each (blob, commitment).")
      .def("compute_kzg_proof", &Engine::open, "jobs"_a, nb::kw_only(), setup,
           "(proof, y) for each (blob, z).")
      .def("compute_cells", &Engine::cells, "blobs"_a, "The 128 cells of each blob.")
      .def("compute_cells_and_kzg_proofs", &Engine::cells_and_proofs, "blobs"_a, nb::kw_only(), setup,
           "(cells, proofs) for each blob.")
      .def("recover_cells_and_kzg_proofs", &Engine::recover, "jobs"_a, nb::kw_only(), setup,
           "The same for each job of 64 or more (index, cell), or each dict of cells by index.");
}

}  // namespace pairlane::python
