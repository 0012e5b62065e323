#include "tests/batch/fixtures.hpp"

#include <cstdlib>
#include <map>
#include <set>

#include "batch/api/calls.hpp"
#include "batch/api/generate.hpp"
#include "tests/batch/model_backends.hpp"

namespace pairlane::test {
namespace {

// The backends that no option can name, under names of their own: the models, and the narrower forms of
// clmul-vertical.
std::map<std::string, const core::Backend*> hidden_backends(Curve curve) {
  std::map<std::string, const core::Backend*> hidden;
  for (const core::Backend& model : core::model_backends(curve)) {
    const core::Feature real =
        model.name.starts_with("ifma") ? core::Feature::avx512ifma : core::Feature::avx512f;
    if (!core::cpu_has(real) || std::getenv("PAIRLANE_TEST_MODELS") != nullptr)
      hidden.emplace(model.name, &model);
  }
  std::set<std::string_view> named;
  for (const core::Backend& backend : detail::spec_of(curve).backends) {
    if (core::cpu_has(backend.needs) && !named.insert(backend.name).second)
      hidden.emplace(std::string(backend.name) + "-" + std::to_string(backend.ops().lanes), &backend);
  }
  return hidden;
}

}  // namespace

ByteVector known_point(Curve curve, Group group, std::string_view label) {
  for (const KnownAnswer& answer : known_answers(info(curve).name, "check")) {
    if (answer.label.starts_with(label)) return answer.points[group == Group::g1 ? 0 : 1];
  }
  throw std::runtime_error("no known check is labelled " + std::string(label));
}

std::ostream& operator<<(std::ostream& out, const Setting& setting) {
  std::string identifier = std::string(info(setting.curve).name) + "_" + setting.backend;
  std::ranges::replace(identifier, '-', '_');
  return out << identifier;
}

std::vector<Setting> every_curve() {
  std::vector<Setting> all;
  for (const CurveInfo& curve : curves()) all.push_back({curve.curve, "auto"});
  return all;
}

std::vector<Setting> every_backend(std::optional<Curve> only) {
  std::vector<Setting> all;
  for (const Setting& automatic : every_curve()) {
    const Curve curve = automatic.curve;
    if (only.value_or(curve) != curve) continue;
    all.push_back(automatic);
    for (const std::string_view backend : backends(curve)) all.push_back({curve, std::string(backend)});
    for (const auto& hidden : hidden_backends(curve)) all.push_back({curve, hidden.first});
  }
  return all;
}

std::vector<Setting> every_verifying_backend() {
  std::vector<Setting> all = every_backend(Curve::bn254);
  std::ranges::copy(every_backend(Curve::bls12_381), std::back_inserter(all));
  return all;
}

std::string full_text(const Result<bool>& result) {
  return result.ok() ? text(result) : text(result) + ": " + result.error().message;
}

std::vector<std::string> brief_texts(const std::vector<Result<bool>>& results) {
  std::vector<std::string> all = texts(results);
  for (std::string& one : all) one = one.substr(0, one.find(':'));
  return all;
}

// A hidden backend becomes the only one of a copy of the curve, where "auto" finds it.
TestEngine::TestEngine(const Setting& setting)
    : spec_(detail::spec_of(setting.curve)),
      engine_(
          {.threads = 1,
           .backend = hidden_backends(setting.curve).contains(setting.backend) ? "auto" : setting.backend}) {
  if (const core::Backend* hidden = hidden_backends(setting.curve)[setting.backend])
    spec_.backends = {hidden, 1};
}

detail::Context TestEngine::context() const { return detail::Access::context(engine_, spec_); }

std::vector<std::string> TestEngine::pair(std::span<const Pair> pairs, Encoding encoding) const {
  return texts(detail::answer<Gt>(context(), pairs, encoding));
}

std::vector<Result<Gt>> TestEngine::product(std::span<const Job> jobs, Encoding encoding) const {
  return detail::answer<Gt>(context(), jobs, encoding);
}

std::vector<Result<bool>> TestEngine::check(std::span<const Job> jobs, Encoding encoding) const {
  return detail::answer<bool>(context(), jobs, encoding);
}

std::vector<std::string> TestEngine::decode(Group group, const std::vector<ByteVector>& points) const {
  const std::vector<Bytes> views(points.begin(), points.end());
  if (group == Group::g1)
    return texts(detail::decode_points<Group::g1>(context(), views, Encoding::standard));
  return texts(detail::decode_points<Group::g2>(context(), views, Encoding::standard));
}

std::vector<PreparedG2> TestEngine::prepare(std::span<const G2> points) const {
  return detail::prepare_points(context(), points);
}

std::vector<ByteVector> CurveTest::random_jobs(std::size_t count, std::size_t pairs,
                                               std::uint64_t seed) const {
  return detail::generate_jobs(Engine({.threads = 1}), curve, seed, 0, count, pairs);
}

}  // namespace pairlane::test
