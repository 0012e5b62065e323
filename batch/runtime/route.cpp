#include "batch/runtime/route.hpp"

#include <algorithm>
#include <cstdio>
#include <stdexcept>
#include <string>

#include "batch/runtime/options.hpp"
#include "batch/runtime/scratch.hpp"
#include "batch/support/text.hpp"
#include "core/backend/calibration.hpp"
#include "core/backend/self_test.hpp"

namespace pairlane::detail {
namespace {

using core::Backend;
using core::Shape;

bool passes(const CurveSpec& curve, const Backend& backend) {
  return backend.health == core::Health::passed ||
         core::passes_self_test(curve, backend, scratch_for(backend.ops()));
}

std::string failure(const CurveSpec& curve, const Backend& backend) {
  return "the backend " + std::string(backend.name) + " failed its self-test on " + std::string(curve.name);
}

// A backend that fails its self-test causes one warning, when the failure is first found.
bool is_usable(const CurveSpec& curve, const Backend& backend, const Warn& warn) {
  if (!core::cpu_has(backend.needs) || backend.health == core::Health::failed) return false;
  if (passes(curve, backend)) return true;
  const std::string message = failure(curve, backend) + ", and will not be used";
  if (warn) warn(message);
  if (!warn) std::fprintf(stderr, "pairlane: %s\n", message.c_str());
  return false;
}

// The first usable backend of those that are wanted, or null.
const Backend* best(const CurveSpec& curve, const Warn& warn, auto wanted) {
  for (const Backend& backend : curve.backends) {
    if (wanted(backend.shape) && is_usable(curve, backend, warn)) return &backend;
  }
  return nullptr;
}

const Backend* find_backend(const CurveSpec& curve, std::string_view name) {
  const Backend* found = nullptr;
  for (const Backend& backend : curve.backends) {
    if (backend.name == name && core::cpu_has(backend.needs)) return &backend;
    if (backend.name == name) found = &backend;
  }
  if (found == nullptr) return nullptr;
  const auto feature = std::ranges::find(core::kFeatures, found->needs, &core::NamedFeature::feature);
  throw std::invalid_argument("the backend " + std::string(name) + " cannot run here: this CPU lacks " +
                              std::string(feature->name));
}

Route named_route(const CurveSpec& curve, std::string_view name) {
  const Backend* backend = find_backend(curve, name);
  if (backend == nullptr)
    throw std::invalid_argument(std::string(curve.name) + " has no backend " + std::string(name));
  if (!passes(curve, *backend)) throw std::runtime_error(failure(curve, *backend));
  Route route = Route::only(backend->ops());
  route.wide_microseconds = backend->cost;
  return route;
}

}  // namespace

Route choose_route(const CurveSpec& curve, std::string_view backend, const Warn& warn) {
  if (backend != kAutoBackend) return named_route(curve, backend);
  const Backend* narrow = best(curve, warn, [](Shape shape) { return shape != Shape::vertical; });
  const Backend* wide = best(curve, warn, [](Shape) { return true; });
  if (wide == nullptr)
    throw std::runtime_error("every backend failed its self-test on " + std::string(curve.name));
  if (narrow == nullptr) narrow = wide;
  const Single listed{&narrow->ops(), static_cast<double>(wide->cost) / narrow->cost};
  Route route{&wide->ops(), listed, listed, listed, listed, wide->cost};

  // Whether lanes or words are faster for one item depends on the CPU, so on the curves of the protocols it
  // is measured.
  if (curve.scalars == nullptr) return route;
  const Backend* words = best(curve, warn, [](Shape shape) { return shape == Shape::scalar; });
  if (words == nullptr || words == wide) return route;
  core::calibrate(curve, std::array{wide, narrow, words});
  const auto faster = [&](auto... trials) -> Single {
    const auto time = [&](const Backend* one) {
      return (one->trial_nanoseconds.at(static_cast<size_t>(trials)).load() + ...);
    };
    const Backend* winner = std::ranges::min({narrow, words}, {}, time);
    return {&winner->ops(), static_cast<double>(time(wide)) / time(winner)};
  };
  route.narrow = faster(core::Trial::gt, core::Trial::g2);
  route.in_g2 = faster(core::Trial::g2);
  route.in_g1 = faster(core::Trial::g1);
  route.serial = faster(core::Trial::chain);
  return route;
}

std::string_view auto_backend(const CurveSpec& curve, const Warn& warn) {
  const Backend* wide = best(curve, warn, [](Shape) { return true; });
  return wide != nullptr ? wide->name : std::string_view();
}

void require_known_backend(std::string_view backend) {
  static_cast<void>(core::cpu_has(core::Feature::none));  // which reads the cap
  if (backend == kAutoBackend) return;
  std::vector known{kAutoBackend};
  for (const CurveSpec& curve : core::curve_specs()) {
    if (find_backend(curve, backend) != nullptr) return;
    for (const Backend& other : curve.backends) {
      if (core::cpu_has(other.needs) && std::ranges::count(known, other.name) == 0)
        known.push_back(other.name);
    }
  }
  throw std::invalid_argument("there is no backend named \"" + std::string(backend) + "\"; choose from " +
                              join(known));
}

}  // namespace pairlane::detail
