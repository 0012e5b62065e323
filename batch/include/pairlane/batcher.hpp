// Verification for threads that have one item each. The items of concurrent callers share lanes and folds.
#pragma once

#include <chrono>
#include <functional>
#include <memory>

#include "pairlane/blobs.hpp"
#include "pairlane/bls.hpp"
#include "pairlane/groth16.hpp"

namespace pairlane {

/// A verdict to come. Copies share it, and it may outlive its batcher. Dropping it cancels nothing.
class [[nodiscard]] Pending {
 public:
  /// Waits for it. Throws what an Engine's call would have, such as std::bad_alloc. In a callback, waiting
  /// would hold up the batcher, so there it throws std::logic_error unless the verdict has come.
  Result<bool> get() const;
  /// Calls back once it has come: on one of the batcher's threads, or at once on this one. The callback
  /// should be brief, and must not throw. It may submit more.
  void then(std::function<void(const Pending&)> callback) const;

 private:
  friend class Batcher;
  struct State;
  explicit Pending(std::shared_ptr<State> state) : state_(std::move(state)) {}

  std::shared_ptr<State> state_;
};

/// Make one and share it: any number of threads may call it. A call copies its item and returns at once. The
/// verdicts and error codes are those of the functions on an Engine, and misuse throws std::invalid_argument.
///
/// A thread that comes free takes whatever has queued meanwhile, so by default no item waits for others.
class Batcher {
 public:
  /// It starts `options.threads` threads of its own. With a `max_delay`, items too few to fill a vector wait
  /// up to that long for more, which saves CPU time under a light load. It is at most a minute.
  explicit Batcher(Options options = {}, std::chrono::microseconds max_delay = {});
  Batcher(Batcher&& other) noexcept;
  Batcher& operator=(Batcher&& other) noexcept;
  /// Waits for every verdict and its callbacks. In a callback it does not wait, and they still come.
  ~Batcher();

  Pending check(Curve curve, Job job, Encoding encoding = Encoding::standard) const;
  Pending check_randomized(Curve curve, Job job, Encoding encoding = Encoding::standard,
                           Weights weights = Weights::bits64) const;

  Pending verify(const bls::Item& item, const bls::Suite& suite = {},
                 Weights weights = Weights::bits64) const;
  Pending verify(const groth16::Proof& proof, const groth16::Key& key,
                 Weights weights = Weights::bits64) const;
  Pending verify(const kzg::Opening& opening, const kzg::Setup& setup = kzg::Setup::ethereum(),
                 Weights weights = Weights::bits64) const;
  Pending verify(const kzg::BlobProof& item, const kzg::Setup& setup = kzg::Setup::ethereum(),
                 Weights weights = Weights::bits64) const;
  Pending verify(const kzg::CellProof& item, const kzg::Setup& setup = kzg::Setup::ethereum(),
                 Weights weights = Weights::bits64) const;

 private:
  friend struct detail::Access;
  struct State;

  template <class Parameters, class Item>
  Pending submit(Parameters parameters, const Item& item) const;

  std::unique_ptr<State> state_;
};

}  // namespace pairlane
