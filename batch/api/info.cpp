#include "pairlane/info.hpp"

#include <algorithm>

#include "batch/runtime/access.hpp"
#include "core/codec/codec.hpp"

namespace pairlane {
namespace {

constexpr std::pair<Encoding, std::string_view> kEncodingNames[] = {{Encoding::standard, "standard"},
                                                                    {Encoding::eip2537, "eip2537"},
                                                                    {Encoding::gnark, "gnark"},
                                                                    {Encoding::arkworks, "arkworks"}};

CurveInfo describe(const core::CurveSpec& curve) {
  const auto point_bytes = [&](Group group) {
    return core::PointCodec(curve, group, Encoding::standard).size(Form::uncompressed);
  };
  return {curve.id,
          curve.name,
          curve.security_bits,
          curve.security,
          point_bytes(Group::g1),
          point_bytes(Group::g2),
          curve.gt_parts * curve.element_bytes,
          curve.order};
}

}  // namespace

std::span<const CurveInfo> curves() {
  // Never destroyed, so that static destructors may use it.
  static const auto* const all = [] {
    auto* list = new std::vector<CurveInfo>;
    for (const core::CurveSpec& curve : core::curve_specs()) list->push_back(describe(curve));
    return list;
  }();
  return *all;
}

const CurveInfo& info(Curve curve) {
  return *std::ranges::find(curves(), detail::spec_of(curve).id, &CurveInfo::curve);
}

std::optional<Curve> find_curve(std::string_view name) {
  for (const CurveInfo& curve : curves()) {
    if (curve.name == name) return curve.curve;
  }
  return {};
}

std::span<const Encoding> encodings(Curve curve) { return detail::spec_of(curve).encodings; }

std::string_view name(Encoding encoding) {
  for (const auto& [known, its_name] : kEncodingNames) {
    if (known == encoding) return its_name;
  }
  return "unknown";
}

std::string_view name(ErrorCode code) {
  constexpr std::array kNames{"unknown",         "bad_length", "bad_encoding", "not_on_curve",
                              "not_in_subgroup", "bad_input",  "too_large"};
  return kNames.at(static_cast<std::size_t>(code) < kNames.size() ? static_cast<std::size_t>(code) : 0);
}

std::vector<std::string_view> backends(Curve curve) {
  std::vector<std::string_view> names;
  for (const core::Backend& backend : detail::spec_of(curve).backends) {
    if (core::cpu_has(backend.needs) && std::ranges::count(names, backend.name) == 0)
      names.push_back(backend.name);
  }
  return names;
}

std::vector<std::string_view> cpu_features() {
  std::vector<std::string_view> names;
  for (const auto& [feature, its_name] : core::kFeatures) {
    if (core::cpu_has(feature)) names.push_back(its_name);
  }
  return names;
}

std::string_view version() { return PAIRLANE_VERSION; }

}  // namespace pairlane
