#include "batch/schedule/slice_engine.hpp"

#include "batch/protocols/dispatch.hpp"
#include "batch/runtime/cache.hpp"
#include "batch/runtime/context.hpp"

namespace pairlane::detail {
namespace {

// A longer job is split into parts instead of being folded, so that it does not hold up other requests.
constexpr size_t kMaxPairsToFold = 64;

// The lengths are hashed too, or a client could make its own key pass for another's.
// Protocols that have one table have one digest. It has the name of the backend whose form the table is in.
// What a caller has prepared goes by its address, which every task and cache entry keeps from being reused.
Digest digest_of(const Parameters& parameters, std::string_view backend) {
  const Protocol& protocol = *parameters.protocol;
  const std::string_view name = protocol.table != nullptr ? protocol.table(parameters).name : protocol.name;
  if (protocol.table == nullptr) backend = {};
  const Record record = parameters.record();
  std::vector<size_t> numbers{name.size(), backend.size(), record.size(),
                              reinterpret_cast<size_t>(parameters.prepared.get())};
  std::vector<Bytes> parts{{}, as_bytes(name), as_bytes(backend)};
  for (const Field& field : record) {
    numbers.insert(numbers.end(), {field.index, static_cast<size_t>(field.number), field.bytes.size()});
    parts.push_back(field.bytes);
  }
  parts.front() = as_bytes(as_text(numbers));
  return sha256(parts);
}

Cache::Key place_of(const BatchKey& key) {
  return {key.curve, Group::g1, key.encoding, Keep::parameters, key.parameters};
}

}  // namespace

std::string_view auto_backend(Curve curve, const Warn& warn) { return auto_backend(spec_of(curve), warn); }

BatchKey BatchKey::of(const Parameters& parameters, std::string_view backend_name, size_t most_pairs) {
  BatchKey key{parameters.protocol, parameters.curve, parameters.encoding, backend_name, parameters.weights};
  if (const Splitting* const splitting = key.protocol->splitting) {
    if (most_pairs > kMaxPairsToFold || spec_of(key.curve).scalars == nullptr) key.weights = Weights::none;
    if (key.is_splittable()) key.protocol = splitting->computed_as;
  }
  if (!parameters.record().empty() || parameters.prepared)
    key.parameters = digest_of(parameters, backend_name);
  return key;
}

SliceEngine::SliceEngine(size_t cache_bytes, Warn warn)
    : cache_(cache_bytes > 0 ? std::make_unique<Cache>(cache_bytes) : nullptr), warn_(std::move(warn)) {}

SliceEngine::~SliceEngine() = default;

Context SliceEngine::context(const BatchKey& key, Monitor* monitor) const {
  const CurveSpec& curve = spec_of(key.curve);
  return {curve, choose_route(curve, key.backend, warn_), Comparing::allowed, nullptr, cache_.get(), monitor};
}

// One more pair costs a third of an ate pairing. An eta or Tate pairing is mostly subgroup tests and loop.
CostModel SliceEngine::cost_model(const BatchKey& key) const {
  const Context on = context(key, nullptr);
  const size_t pairing = size_t{1000} * on.route.wide_microseconds / on.route.wide->lanes;
  const size_t pair = on.curve.symmetric || on.curve.walker == Group::g1 ? pairing * 9 / 10 : pairing / 3;
  // A folded job costs about one pair. An unfolded job of a verifier has several pairs of its own.
  const size_t job =
      key.weights != Weights::none ? pair : (key.is_splittable() ? pairing - pair : pairing + pair);
  return {.lanes = on.route.wide->lanes, .pair_nanoseconds = pair, .job_nanoseconds = job};
}

size_t SliceEngine::table_bytes(const BatchKey& key, const Parameters& parameters) const {
  if (key.protocol->table == nullptr || is_shared_by_process(context(key, nullptr), parameters)) return 0;
  return key.protocol->table(parameters).most_bytes;
}

std::shared_ptr<const PreparedProtocol> SliceEngine::find(const BatchKey& key, Monitor& monitor) const {
  if (cache_ == nullptr) return nullptr;
  auto kept = std::static_pointer_cast<const PreparedProtocol>(cache_->find(place_of(key)).value);
  ++(kept != nullptr ? monitor.counts.cache_hits : monitor.counts.cache_misses);
  return kept;
}

std::shared_ptr<const PreparedProtocol> SliceEngine::prepare(const BatchKey& key,
                                                             const Parameters& parameters,
                                                             Monitor& monitor) const {
  auto prepared = std::make_shared<const PreparedProtocol>(
      key.protocol->prepare(context(key, &monitor).without_cache(), parameters));
  if (prepared->build_tables) prepared->build_tables(context(key, &monitor));
  if (cache_ != nullptr && !parameters.record().empty())
    cache_->insert(place_of(key), prepared, prepared->bytes);
  return prepared;
}

std::vector<Answer> SliceEngine::run(const BatchKey& key, const PreparedProtocol& prepared,
                                     const Records& jobs, Monitor& monitor) const {
  return run_jobs(context(key, &monitor), *key.protocol, prepared, jobs, key.weights);
}

}  // namespace pairlane::detail
