// The functions of the C interface. Each converts its arguments and calls the C++ API.
#include <functional>
#include <string>

#include "batch/c/conversions.hpp"
#include "batch/protocols/table.hpp"

namespace pairlane::c {
namespace {

template <Group kGroup>
pairlane_results multiply(const Engine& engine, Setting on, const pairlane_msm_job* given,
                          std::size_t count) {
  const auto term_of = [](const pairlane_msm_term& term) {
    return MsmTerm<kGroup>{view_of<kGroup>(term.point), bytes_of(term.scalar)};
  };
  std::vector<std::vector<MsmTerm<kGroup>>> terms;
  const auto job_of = [&](const pairlane_msm_job& job) {
    if (job.count == 0) return MsmJob<kGroup>::packed(bytes_of(job.packed));
    if (job.packed.size > 0) throw std::invalid_argument("it has both terms and packed bytes");
    return MsmJob<kGroup>(terms.emplace_back(converted("term", job.terms, job.count, term_of)));
  };
  pairlane_results results;
  for (const Result<Point<kGroup>>& sum :
       msm(engine, on.curve, converted("job", given, count, job_of), on.encoding)) {
    if (sum.ok()) {
      results.entries.emplace_back(sum.value().encode(on.encoding));
    } else {
      results.entries.emplace_back(sum.error());
    }
  }
  return results;
}

Result<bls::Item> indexed_item_of(const bls::KeyTable& table, const pairlane_bls_indexed_item& item) {
  if (item.count > 0) required(item.indices, "the array of indices");
  const std::span indices(item.indices, item.count);
  std::vector<bls::Signed> parts{{{}, bytes_of(item.message)}};
  if (item.bits == nullptr) {
    for (const std::uint32_t index : indices) parts.front().keys.push_back(table[index]);
  } else {
    const Bytes bits = bytes_of(*item.bits);
    auto chosen = item.indices != nullptr ? table.select(bits, indices) : table.select(bits);
    if (!chosen.ok()) return chosen.error();
    parts.front().keys = std::move(chosen).value();
  }
  return bls::Item(std::move(parts), bytes_of(item.signature));
}

// An item that could not be read is verified as `blank`, and then gets its own error.
template <class Item>
pairlane_results verify_readable(std::vector<Result<Item>> given, const Item& blank, const auto& verify) {
  std::vector<Item> all;
  all.reserve(given.size());
  for (Result<Item>& item : given) all.push_back(item.ok() ? std::move(item).value() : blank);
  pairlane_results verdicts = results_of(verify(all));
  for (size_t k = 0; k < given.size(); ++k) {
    if (!given[k].ok()) verdicts.entries[k] = given[k].error();
  }
  return verdicts;
}

template <class AnyPoint>
pairlane_results keep(const Engine& engine, const std::vector<Result<AnyPoint>>& decoded, bool prepares) {
  pairlane_results results = results_of(decoded);
  if (!prepares) return results;
  std::vector<AnyPoint> valid;
  for (const Result<AnyPoint>& point : decoded) {
    if (point.ok()) valid.push_back(point.value());
  }
  const auto prepared = engine.prepare(valid);
  auto next = prepared.begin();
  for (auto& entry : results.entries) {
    if (auto* point = std::get_if<pairlane_point>(&entry)) point->prepared = *next++;
  }
  return results;
}

pairlane_results decode(const Engine& engine, Setting on, int group, std::span<const Bytes> points,
                        bool prepares) {
  if (group_of(group) == Group::g1)
    return keep(engine, engine.decode_g1(on.curve, points, on.encoding), prepares);
  return keep(engine, engine.decode_g2(on.curve, points, on.encoding), prepares);
}

}  // namespace
}  // namespace pairlane::c

using namespace pairlane;     // NOLINT(google-build-using-namespace)
using namespace pairlane::c;  // NOLINT(google-build-using-namespace)

static_assert(detail::has_one_for_each_protocol(
    pairlane_pair, pairlane_product, pairlane_check, pairlane_verify_bls_suite, pairlane_verify_groth16,
    pairlane_verify_kzg, pairlane_msm, pairlane_verify_blob_kzg_proof_batch,
    pairlane_verify_cell_kzg_proof_batch, pairlane_blob_to_kzg_commitment, pairlane_compute_kzg_proof,
    pairlane_compute_blob_kzg_proof, pairlane_compute_cells_and_kzg_proofs,
    pairlane_recover_cells_and_kzg_proofs));

pairlane_status pairlane_decode(const pairlane_engine* engine, const char* curve, const char* encoding,
                                int group, const pairlane_bytes* points, size_t count,
                                pairlane_results** results) {
  return guarded(results, [&] {
    return decode(engine_of(engine), {curve, encoding}, group, converted("point", points, count, bytes_of),
                  false);
  });
}

pairlane_status pairlane_prepare(const pairlane_engine* engine, const char* curve, const char* encoding,
                                 int group, const pairlane_bytes* points, size_t count,
                                 pairlane_results** results) {
  return guarded(results, [&] {
    return decode(engine_of(engine), {curve, encoding}, group, converted("point", points, count, bytes_of),
                  true);
  });
}

pairlane_status pairlane_pair(const pairlane_engine* engine, const char* curve, const char* encoding,
                              const pairlane_point_pair* pairs, size_t count, pairlane_results** results) {
  return guarded(results, [&] {
    const Setting on(curve, encoding);
    return results_of(
        engine_of(engine).pair(on.curve, converted("pair", pairs, count, pair_of), on.encoding));
  });
}

pairlane_status pairlane_product(const pairlane_engine* engine, const char* curve, const char* encoding,
                                 const pairlane_job* jobs, size_t count, pairlane_results** results) {
  return guarded(results, [&] {
    const Setting on(curve, encoding);
    return results_of(engine_of(engine).product(on.curve, Jobs(jobs, count).list, on.encoding));
  });
}

pairlane_status pairlane_check(const pairlane_engine* engine, const char* curve, const char* encoding,
                               unsigned weight_bits, const pairlane_job* jobs, size_t count,
                               pairlane_results** results) {
  return guarded(results, [&] {
    const Setting on(curve, encoding);
    return results_of(engine_of(engine).check_randomized(on.curve, Jobs(jobs, count).list, on.encoding,
                                                         weights_of(weight_bits)));
  });
}

pairlane_status pairlane_msm(const pairlane_engine* engine, const char* curve, const char* encoding,
                             int group, const pairlane_msm_job* jobs, size_t count,
                             pairlane_results** results) {
  return guarded(results, [&] {
    const auto in_group = group_of(group) == Group::g1 ? multiply<Group::g1> : multiply<Group::g2>;
    return in_group(engine_of(engine), {curve, encoding}, jobs, count);
  });
}

pairlane_status pairlane_verify_bls_suite(const pairlane_engine* engine, const pairlane_bls_suite* suite,
                                          unsigned weight_bits, const pairlane_bls_item* items, size_t count,
                                          pairlane_results** results) {
  return guarded(results, [&] {
    return results_of(bls::verify(engine_of(engine), suite_of(required(suite, "the suite")),
                                  converted("item", items, count, item_of), weights_of(weight_bits)));
  });
}

pairlane_status pairlane_verify_bls(const pairlane_engine* engine, pairlane_bytes dst, unsigned weight_bits,
                                    const pairlane_bls_item* items, size_t count,
                                    pairlane_results** results) {
  const pairlane_bls_suite suite{dst, nullptr, 0, 0, nullptr, nullptr, nullptr};
  return pairlane_verify_bls_suite(engine, &suite, weight_bits, items, count, results);
}

pairlane_status pairlane_key_table_new(int group, pairlane_key_table** table) {
  return guarded(table, [&] { return pairlane_key_table{bls::KeyTable(group_of(group))}; });
}

void pairlane_key_table_free(pairlane_key_table* table) { delete table; }

size_t pairlane_key_table_size(const pairlane_key_table* table) {
  return table != nullptr ? table->table.size() : 0;
}

pairlane_status pairlane_key_table_append(const pairlane_engine* engine, pairlane_key_table* table,
                                          const pairlane_bytes* keys, size_t count,
                                          pairlane_results** results) {
  return guarded(results, [&] {
    const size_t first = required(table, "the table").table.size();
    const std::vector<Bytes> given = converted("key", keys, count, bytes_of);
    pairlane_results verdicts;
    verdicts.entries.assign(count, true);
    for (auto& [index, error] : table->table.append(engine_of(engine), given))
      verdicts.entries[index - first] = std::move(error);
    return verdicts;
  });
}

pairlane_status pairlane_key_table_save(const pairlane_key_table* table, const char* path) try {
  required(table, "the table").table.save(&required(path, "the path"));
  return PAIRLANE_OK;
} catch (...) {
  return failure();
}

pairlane_status pairlane_key_table_load_trusted(const char* path, pairlane_key_table** table) {
  return guarded(table, [&] {
    return pairlane_key_table{value_of(bls::KeyTable::load_trusted(&required(path, "the path")))};
  });
}

pairlane_status pairlane_verify_bls_indexed(const pairlane_engine* engine, const pairlane_bls_suite* suite,
                                            const pairlane_key_table* table, unsigned weight_bits,
                                            const pairlane_bls_indexed_item* items, size_t count,
                                            pairlane_results** results) {
  return guarded(results, [&] {
    const auto read = std::bind_front(indexed_item_of, std::cref(required(table, "the table").table));
    return verify_readable(converted("item", items, count, read), bls::Item({}, {}), [&](const auto& all) {
      return bls::verify(engine_of(engine), suite_of(required(suite, "the suite")), all,
                         weights_of(weight_bits));
    });
  });
}

pairlane_status pairlane_verify_groth16(const pairlane_engine* engine, const pairlane_groth16_key* key,
                                        unsigned weight_bits, const pairlane_groth16_proof* proofs,
                                        size_t count, pairlane_results** results) {
  return guarded(results, [&] {
    const pairlane_groth16_key& under = required(key, "the key");
    const auto read = std::bind_front(proof_of, std::cref(under));
    return verify_readable(converted("proof", proofs, count, read), groth16::Proof(), [&](const auto& all) {
      return groth16::verify(engine_of(engine), under.key, all, weights_of(weight_bits));
    });
  });
}

pairlane_status pairlane_verify_kzg(const pairlane_engine* engine, const pairlane_point_view* setup,
                                    unsigned weight_bits, const pairlane_kzg_opening* openings, size_t count,
                                    pairlane_results** results) {
  return guarded(results, [&] {
    const G2View tau = setup != nullptr ? view_of<Group::g2>(*setup) : kzg::ethereum_setup();
    return results_of(kzg::verify(engine_of(engine), converted("opening", openings, count, opening_of), tau,
                                  weights_of(weight_bits)));
  });
}
