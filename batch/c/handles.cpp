// The C interface's functions that make and free what both forms of its calls take.
#include "batch/c/conversions.hpp"

namespace pairlane::c {
namespace {

Options options_of(unsigned threads, const char* backend, size_t cache_bytes) {
  return {.threads = threads,
          .backend = std::string(backend != nullptr ? backend : kAutoBackend),
          .cache_bytes = cache_bytes};
}

}  // namespace
}  // namespace pairlane::c

using namespace pairlane;     // NOLINT(google-build-using-namespace)
using namespace pairlane::c;  // NOLINT(google-build-using-namespace)

pairlane_status pairlane_engine_new(unsigned threads, const char* backend, size_t cache_bytes,
                                    pairlane_engine** engine) {
  return guarded(engine, [&] { return pairlane_engine{Engine(options_of(threads, backend, cache_bytes))}; });
}

void pairlane_engine_free(pairlane_engine* engine) { delete engine; }

pairlane_status pairlane_batcher_new(unsigned threads, const char* backend, size_t cache_bytes,
                                     uint64_t max_delay_us, pairlane_batcher** batcher) {
  return guarded(batcher, [&] {
    return pairlane_batcher{
        Batcher(options_of(threads, backend, cache_bytes), std::chrono::microseconds(max_delay_us))};
  });
}

void pairlane_batcher_free(pairlane_batcher* batcher) { delete batcher; }

pairlane_status pairlane_groth16_key_new(const pairlane_engine* engine, const char* format, const char* curve,
                                         pairlane_bytes content, pairlane_groth16_key** key) {
  return pairlane_groth16_key_new_with(engine, format, curve, nullptr, 0, content, key);
}

pairlane_status pairlane_groth16_key_new_with(const pairlane_engine* engine, const char* format,
                                              const char* curve, const char* hash, int allow_forgeable,
                                              pairlane_bytes content, pairlane_groth16_key** key) {
  return guarded(key, [&] {
    const groth16::Format its_format = parse_format(&required(format, "the format"));
    groth16::EncodedKey encoded = value_of(groth16::read_key(
        its_format, bytes_of(content), curve != nullptr ? std::optional(parse_curve(curve)) : std::nullopt));
    if (hash != nullptr) encoded.hash = parse_groth16_hash(hash);
    encoded.allow_forgeable = allow_forgeable != 0;
    return pairlane_groth16_key{its_format, encoded.curve,
                                value_of(groth16::Key::prepare(engine_of(engine), encoded))};
  });
}

void pairlane_groth16_key_free(pairlane_groth16_key* key) { delete key; }

pairlane_status pairlane_kzg_setup_new(const pairlane_engine* engine, pairlane_bytes content,
                                       pairlane_kzg_setup** setup) {
  return guarded(setup, [&] {
    return pairlane_kzg_setup{value_of(kzg::Setup::read(engine_of(engine), bytes_of(content)))};
  });
}

void pairlane_kzg_setup_free(pairlane_kzg_setup* setup) { delete setup; }
