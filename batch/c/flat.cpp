// The functions of flat.h. Each but the sum is a row of the table of protocols, run by an engine or a
// batcher.
#include "batch/batcher/state.hpp"
#include "batch/c/conversions.hpp"
#include "batch/c/flat_buffers.hpp"
#include "batch/c/flat_sums.hpp"
#include "batch/protocols/dispatch.hpp"
#include "batch/protocols/table.hpp"

namespace pairlane::c {
namespace {

using detail::Context;
using detail::LocalQueue;
using detail::Parameters;
using detail::Records;

// A table is finished even if the call is cancelled, or a caller with short deadlines would never get it.
void run_now(const pairlane_flat& call, const Parameters& parameters, Records& jobs) {
  if (call.done != nullptr) throw std::invalid_argument("only a batcher calls back");
  const Context context = detail::Access::context(engine_of(call.engine), detail::spec_of(parameters.curve));
  const detail::PreparedProtocol prepared = parameters.protocol->prepare(context, parameters);
  if (call.cancel != nullptr && prepared.build_tables) prepared.build_tables(context);
  weigh(parameters, jobs);
  write_answers(
      call, run_jobs(context.until(call.cancel), *parameters.protocol, prepared, jobs, parameters.weights));
}

void deliver(const pairlane_flat& call, const detail::Task& task) try {
  write_answers(call, task.answers());
} catch (const std::exception&) {
  write_failure(call);
}

void run_later(const pairlane_flat& call, LocalQueue& queue, Parameters parameters, Records jobs) {
  if (call.count == 0) return call.done(call.context);
  queue.submit(std::move(parameters), std::move(jobs), [call](const detail::Task& task) {
    deliver(call, task);
    call.done(call.context);
  });
}

void run_and_wait(const pairlane_flat& call, LocalQueue& queue, Parameters parameters, Records jobs) {
  if (LocalQueue::is_calling_back()) throw std::invalid_argument("a callback may not wait for a batcher");
  if (call.count == 0) return;
  std::mutex mutex;
  std::condition_variable came;
  std::optional<std::exception_ptr> outcome;
  queue.submit(std::move(parameters), std::move(jobs), [&](const detail::Task& task) {
    const std::lock_guard lock(mutex);
    outcome = nullptr;
    try {
      write_answers(call, task.answers());
    } catch (const std::exception&) {
      outcome = std::current_exception();
    }
    came.notify_one();
  });
  std::unique_lock lock(mutex);
  came.wait(lock, [&] { return outcome.has_value(); });
  if (const std::exception_ptr thrown = outcome.value_or(nullptr)) std::rethrow_exception(thrown);
}

void run(const pairlane_flat& call, Parameters parameters, Records jobs) {
  require_supported(parameters);  // even if there is no job
  if (call.batcher == nullptr) return run_now(call, parameters, jobs);
  if (call.engine != nullptr) throw std::invalid_argument("the call has both an engine and a batcher");
  if (call.cancel != nullptr) throw std::invalid_argument("a batcher's jobs cannot be cancelled");
  (call.done != nullptr ? run_later : run_and_wait)(
      call, detail::Access::state(call.batcher->batcher).queue.get(), std::move(parameters), std::move(jobs));
}

pairlane_status run(const pairlane_flat& call, std::string_view layout,
                    const std::function<Parameters()>& parameters) noexcept try {
  run(call, parameters(), read_jobs(call, layout));
  return PAIRLANE_OK;
} catch (...) {
  return write_failure(call);
}

pairlane_status run_on_pairs(const pairlane_flat& call, const detail::Protocol& protocol, const char* curve,
                             const char* encoding, unsigned weight_bits) {
  return run(call, "[PP]B", [&] {
    const Setting on(curve, encoding);
    return Parameters{&protocol, on.curve, on.encoding, weights_of(weight_bits)};
  });
}

pairlane_status run_with_setup(const pairlane_flat& call, std::string_view layout,
                               const detail::Protocol& protocol, const pairlane_kzg_setup* setup,
                               unsigned weight_bits = 0) {
  const bool proves = call.value_size != kzg::kCellsPerExtBlob * kzg::kBytesPerCell;
  return run(call, layout,
             [&] { return parameters_of(protocol, setup_of(setup), weights_of(weight_bits), proves); });
}

Records read_proofs(const pairlane_groth16_key& key, const Parameters& parameters, const Records& files) {
  Records jobs;
  for (std::size_t k = 0; k < files.size(); ++k) {
    if (files[k].size() > 2) throw std::invalid_argument("a proof has at most one file of inputs");
    auto proof = files[k].size() == 1
                     ? groth16::read_job(key.format, key.curve, files[k][0].bytes)
                     : groth16::read_proof(key.format, key.curve, files[k][0].bytes, files[k][1].bytes);
    proof.ok() ? add_job(parameters, std::move(proof).value(), jobs) : jobs.close(proof.error());
  }
  return jobs;
}

}  // namespace
}  // namespace pairlane::c

using namespace pairlane;     // NOLINT(google-build-using-namespace)
using namespace pairlane::c;  // NOLINT(google-build-using-namespace)

// A pair is a product of one.
static_assert(detail::has_one_for_each_protocol(
    pairlane_flat_product, pairlane_flat_product, pairlane_flat_check, pairlane_flat_verify_bls,
    pairlane_flat_verify_groth16, pairlane_flat_verify_kzg, pairlane_flat_msm, pairlane_flat_verify_blobs,
    pairlane_flat_verify_cells, pairlane_flat_blob_to_kzg_commitment, pairlane_flat_compute_blob_kzg_proof,
    pairlane_flat_compute_kzg_proof, pairlane_flat_compute_cells, pairlane_flat_recover_cells));

pairlane_status pairlane_flat_generator(const char* curve, int group, uint8_t* out, size_t size) try {
  const core::CurveSpec& spec = detail::spec_of(Setting(curve, nullptr).curve);
  const core::PointCodec codec(spec, group_of(group), Encoding::standard);
  required(out, "the pointer for the output");
  codec.encode(spec.generator(group_of(group)).data(), form_of(codec, size), out);
  return PAIRLANE_OK;
} catch (...) {
  return failure();
}

pairlane_status pairlane_flat_product(pairlane_flat call, const char* curve, const char* encoding) {
  return run_on_pairs(call, detail::kProduct, curve, encoding, 0);
}

pairlane_status pairlane_flat_check(pairlane_flat call, const char* curve, const char* encoding,
                                    unsigned weight_bits) {
  return run_on_pairs(call, detail::kCheck, curve, encoding, weight_bits);
}

pairlane_status pairlane_flat_msm(pairlane_flat call, const char* curve, const char* encoding, int group) {
  return run(call, "[PB]B", [&] {
    const Setting on(curve, encoding);
    return detail::parameters_of(on.curve, group_of(group), on.encoding);
  });
}

pairlane_status pairlane_flat_sum(pairlane_flat call, const char* curve, const char* encoding, int group,
                                  const char* sum_encoding) try {
  if (call.batcher != nullptr || call.done != nullptr) throw std::invalid_argument("a sum takes no batcher");
  const Setting on(curve, encoding);
  const Context context = call.engine != nullptr
                              ? detail::Access::context(call.engine->engine, detail::spec_of(on.curve))
                              : Context::single(on.curve);
  const Encoding out = Setting(curve, sum_encoding).encoding;
  const Form form = form_of({context.curve, group_of(group), out}, call.value_size);
  write_answers(call, sum_each(context.until(call.cancel), group_of(group), on.encoding,
                               read_jobs(call, "[P][P]"), out, form));
  return PAIRLANE_OK;
} catch (...) {
  return write_failure(call);
}

pairlane_status pairlane_flat_verify_bls(pairlane_flat call, pairlane_bls_suite suite,
                                         unsigned weight_bits) try {
  const bls::Suite rules = suite_of(suite);
  run(call, detail::parameters_of(rules, weights_of(weight_bits)), read_jobs(call, "[[P]B]P"));
  return PAIRLANE_OK;
} catch (...) {
  return write_failure(call);
}

pairlane_status pairlane_flat_verify_groth16(pairlane_flat call, const pairlane_groth16_key* key,
                                             unsigned weight_bits) try {
  Parameters parameters = detail::parameters_of(required(key, "the key").key, weights_of(weight_bits));
  Records jobs = read_proofs(*key, parameters, read_jobs(call, "B[B]"));
  run(call, std::move(parameters), std::move(jobs));
  return PAIRLANE_OK;
} catch (...) {
  return write_failure(call);
}

pairlane_status pairlane_flat_verify_kzg(pairlane_flat call, const pairlane_kzg_setup* setup,
                                         unsigned weight_bits) {
  return run_with_setup(call, "BBBB", detail::kKzg, setup, weight_bits);
}

pairlane_status pairlane_flat_verify_blobs(pairlane_flat call, const pairlane_kzg_setup* setup,
                                           unsigned weight_bits) {
  return run_with_setup(call, "BBB", detail::kBlob, setup, weight_bits);
}

pairlane_status pairlane_flat_verify_cells(pairlane_flat call, const pairlane_kzg_setup* setup,
                                           unsigned weight_bits) {
  return run_with_setup(call, "BNBB", detail::kCell, setup, weight_bits);
}

pairlane_status pairlane_flat_blob_to_kzg_commitment(pairlane_flat call, const pairlane_kzg_setup* setup) {
  return run_with_setup(call, "B", detail::kBlobCommit, setup);
}

pairlane_status pairlane_flat_compute_blob_kzg_proof(pairlane_flat call, const pairlane_kzg_setup* setup) {
  return run_with_setup(call, "BB", detail::kBlobProve, setup);
}

pairlane_status pairlane_flat_compute_kzg_proof(pairlane_flat call, const pairlane_kzg_setup* setup) {
  return run_with_setup(call, "BB", detail::kBlobOpen, setup);
}

pairlane_status pairlane_flat_compute_cells(pairlane_flat call, const pairlane_kzg_setup* setup) {
  return run_with_setup(call, "B", detail::kBlobCells, setup);
}

pairlane_status pairlane_flat_recover_cells(pairlane_flat call, const pairlane_kzg_setup* setup) {
  return run_with_setup(call, "[NB]", detail::kBlobRecover, setup);
}
