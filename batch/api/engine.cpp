#include "pairlane/engine.hpp"

#include "batch/api/calls.hpp"
#include "batch/runtime/cache.hpp"
#include "batch/runtime/executor.hpp"
#include "batch/runtime/options.hpp"
#include "batch/runtime/per_process.hpp"

namespace pairlane {

using detail::Access;
using detail::answer;
using detail::Context;
using detail::spec_of;

struct Engine::State {
  explicit State(Options given)
      : options(detail::resolved(std::move(given))), executor(options.threads), cache(options.cache_bytes) {}

  const Options options;
  detail::PerProcess<detail::Executor, unsigned> executor;
  detail::PerProcess<detail::Cache, std::size_t> cache;
};

Context Access::context(const Engine& engine, const CurveSpec& curve) {
  Engine::State& state = *engine.state_;
  return {curve, choose_route(curve, state.options.backend, state.options.warn), Comparing::allowed,
          &state.executor.get(), state.options.cache_bytes > 0 ? &state.cache.get() : nullptr};
}

Engine::Engine(Options options) : state_(std::make_unique<State>(std::move(options))) {}
Engine::Engine(Engine&& other) noexcept = default;
Engine& Engine::operator=(Engine&& other) noexcept = default;
Engine::~Engine() = default;

unsigned Engine::threads() const { return state_->options.threads; }

std::vector<Result<Gt>> Engine::pair(Curve curve, std::span<const Pair> pairs, Encoding encoding) const {
  return answer<Gt>(Access::context(*this, spec_of(curve)), pairs, encoding);
}

std::vector<Result<Gt>> Engine::product(Curve curve, std::span<const Job> jobs, Encoding encoding) const {
  return answer<Gt>(Access::context(*this, spec_of(curve)), jobs, encoding);
}

std::vector<Result<bool>> Engine::check(Curve curve, std::span<const Job> jobs, Encoding encoding) const {
  return answer<bool>(Access::context(*this, spec_of(curve)), jobs, encoding);
}

std::vector<Result<bool>> Engine::check_randomized(Curve curve, std::span<const Job> jobs, Encoding encoding,
                                                   Weights weights) const {
  return answer<bool>(Access::context(*this, spec_of(curve)), jobs, encoding, weights);
}

std::vector<Result<G1>> Engine::decode_g1(Curve curve, std::span<const Bytes> points,
                                          Encoding encoding) const {
  return detail::decode_points<Group::g1>(Access::context(*this, spec_of(curve)), points, encoding);
}

std::vector<Result<G2>> Engine::decode_g2(Curve curve, std::span<const Bytes> points,
                                          Encoding encoding) const {
  return detail::decode_points<Group::g2>(Access::context(*this, spec_of(curve)), points, encoding);
}

std::vector<PreparedG1> Engine::prepare(std::span<const G1> points) const {
  if (points.empty()) return {};
  return detail::prepare_points(Access::context(*this, spec_of(points.front().curve())), points);
}

std::vector<PreparedG2> Engine::prepare(std::span<const G2> points) const {
  if (points.empty()) return {};
  return detail::prepare_points(Access::context(*this, spec_of(points.front().curve())), points);
}

Gt pair(const G1& p, const G2& q) {
  const Pair pairs[] = {{p, q}};
  return product(p.curve(), pairs).value();
}

Result<Gt> product(Curve curve, Job job, Encoding encoding) {
  return std::move(answer<Gt, Job>(Context::single(curve), {&job, 1}, encoding).front());
}

Result<bool> check(Curve curve, Job job, Encoding encoding) {
  return std::move(answer<bool, Job>(Context::single(curve), {&job, 1}, encoding).front());
}

}  // namespace pairlane
