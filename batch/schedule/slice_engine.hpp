// What a scheduler needs of the protocols: which jobs may share a slice, what it costs, and how to run it.
#pragma once

#include <memory>
#include <string_view>
#include <tuple>

#include "batch/protocols/protocol.hpp"
#include "batch/runtime/monitor.hpp"
#include "batch/support/hashing.hpp"

namespace pairlane::detail {

class Cache;

// The backend that "auto" takes for full vectors, once it has passed its self-test.
std::string_view auto_backend(Curve curve, const std::function<void(std::string_view)>& warn);

// What jobs must have in common to share lanes and folds.
struct BatchKey {
  // `backend_name` must outlive the key. The key has no weights if `most_pairs` is too many to fold.
  static BatchKey of(const Parameters& parameters, std::string_view backend_name, std::size_t most_pairs);

  [[nodiscard]] bool is_splittable() const {
    return weights == Weights::none && protocol->splitting != nullptr;
  }
  // Keys with parameters can share their preparation if these are equal.
  [[nodiscard]] auto preparation() const { return std::tuple(curve, encoding, parameters); }
  auto operator<=>(const BatchKey&) const = default;

  const Protocol* protocol;
  Curve curve;
  Encoding encoding;
  std::string_view backend;  // "auto", or one of backends(curve)
  Weights weights;
  Digest parameters = {};
};

// A forecast from the backends' table of costs. The real time depends on the CPU, by a factor of two or so.
struct CostModel {
  std::size_t lanes;
  std::size_t pair_nanoseconds;  // for one more pair in a product
  std::size_t job_nanoseconds;   // for what every job has, such as a final exponentiation

  [[nodiscard]] std::size_t nanoseconds(std::size_t pairs) const {
    return job_nanoseconds + pairs * pair_nanoseconds;
  }
};

// An engine for a scheduler, which makes its own slices. A call runs on its caller's thread, reports to its
// monitor, and throws as an Engine's does. Any number of threads may call it, and they share its cache.
class SliceEngine {
 public:
  SliceEngine(std::size_t cache_bytes, std::function<void(std::string_view)> warn);
  ~SliceEngine();

  [[nodiscard]] CostModel cost_model(const BatchKey& key) const;
  // The memory that prepare() takes for tables that are the key's alone.
  [[nodiscard]] std::size_t table_bytes(const BatchKey& key, const Parameters& parameters) const;
  // Takes the key's parameters from the cache, by their digest. Gives null if they are not there.
  [[nodiscard]] std::shared_ptr<const PreparedProtocol> find(const BatchKey& key, Monitor& monitor) const;
  // Prepares them, with their tables, and puts them there.
  [[nodiscard]] std::shared_ptr<const PreparedProtocol> prepare(const BatchKey& key,
                                                                const Parameters& parameters,
                                                                Monitor& monitor) const;
  // The jobs must have been weighed.
  [[nodiscard]] std::vector<Answer> run(const BatchKey& key, const PreparedProtocol& prepared,
                                        const Records& jobs, Monitor& monitor) const;

 private:
  [[nodiscard]] Context context(const BatchKey& key, Monitor* monitor) const;

  std::unique_ptr<Cache> cache_;  // or null
  std::function<void(std::string_view)> warn_;
};

}  // namespace pairlane::detail
