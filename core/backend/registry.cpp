// The build defines PAIRLANE_CURVES and PAIRLANE_UNITS as lists of those that it compiles.
#include "core/backend/registry.hpp"

#include <algorithm>
#include <utility>

#include "core/backend/prime_spec.hpp"
#include "core/curve/params/all.hpp"

#ifndef PAIRLANE_BUNDLE
#include "core/papers/eta/spec.hpp"
#endif

namespace pairlane::core {
namespace {

using enum Unit;

struct UnitInfo {
  Unit unit;
  std::string_view name;
  Shape shape;
  Feature needs;
};

constexpr UnitInfo kUnits[] = {
    {portable, "portable", Shape::scalar, Feature::none},
    {adx, "adx", Shape::scalar, Feature::adx},
    {sse2_vertical, "sse2-vertical", Shape::vertical, Feature::sse2},
    {sse2_horizontal, "sse2-horizontal", Shape::horizontal, Feature::sse2},
    {avx2_vertical, "avx2-vertical", Shape::vertical, Feature::avx2},
    {avx2_horizontal, "avx2-horizontal", Shape::horizontal, Feature::avx2},
    {avx512_vertical, "avx512-vertical", Shape::vertical, Feature::avx512f},
    {ifma_vertical, "ifma-vertical", Shape::vertical, Feature::avx512ifma},
    {ifma_horizontal, "ifma-horizontal", Shape::horizontal, Feature::avx512ifma},
    {doubles, "doubles", Shape::horizontal, Feature::sse2},
    {rns, "rns", Shape::horizontal, Feature::avx2},
    {clmul_horizontal, "clmul-horizontal", Shape::horizontal, Feature::pclmul},
    {clmul128_vertical, "clmul-vertical", Shape::vertical, Feature::pclmul},
    {clmul256_vertical, "clmul-vertical", Shape::vertical, Feature::vpclmul256},
    {clmul512_vertical, "clmul-vertical", Shape::vertical, Feature::vpclmul512},
};

struct Cost {
  Unit unit;
  unsigned microseconds;
};

// Each curve's description, and its backends with the best for batches first. The costs of the first two
// curves are on Zen 5, and the others on Zen 3.
template <class C>
struct Entry;

template <>
struct Entry<Bn254> {
  static constexpr Encoding kEncodings[] = {Encoding::standard, Encoding::gnark, Encoding::arkworks};
  static constexpr CurveDescription kSpec =
      PrimeSpec<Bn254>::make(Curve::bn254, "bn254", 100, "about 100 bits", kEncodings);
  static constexpr Cost kCosts[] = {{ifma_vertical, 350}, {ifma_horizontal, 130}, {avx512_vertical, 680},
                                    {avx2_vertical, 590}, {avx2_horizontal, 240}, {sse2_vertical, 600},
                                    {adx, 380},           {sse2_horizontal, 410}, {portable, 500}};
};

template <>
struct Entry<Bls12381> {
  static constexpr Encoding kEncodings[] = {Encoding::standard, Encoding::eip2537, Encoding::gnark,
                                            Encoding::arkworks};
  static constexpr CurveDescription kSpec =
      PrimeSpec<Bls12381>::make(Curve::bls12_381, "bls12-381", 120, "about 120 to 126 bits", kEncodings);
  static constexpr Cost kCosts[] = {{ifma_vertical, 680},
                                    {ifma_horizontal, 200},
                                    {avx512_vertical, 1300},
                                    {avx2_vertical, 1200},
                                    {avx2_horizontal, 470},
                                    {sse2_vertical, 1220},
                                    {adx, 620},
                                    {sse2_horizontal, 790},
                                    {portable, 850}};
};

#ifndef PAIRLANE_BUNDLE
template <>
struct Entry<Bn256Naehrig> {
  static constexpr CurveDescription kSpec =
      PrimeSpec<Bn256Naehrig>::make(Curve::bn256_naehrig, "bn256-naehrig", 100, "about 100 bits");
  static constexpr Cost kCosts[] = {
      {avx2_vertical, 710}, {sse2_vertical, 740}, {doubles, 790}, {portable, 1030}};
};

template <>
struct Entry<Bn254Beuchat> {
  static constexpr CurveDescription kSpec =
      PrimeSpec<Bn254Beuchat>::make(Curve::bn254_beuchat, "bn254-beuchat", 100, "about 100 bits");
  static constexpr Cost kCosts[] = {{avx2_vertical, 620}, {sse2_vertical, 700}, {adx, 360}, {portable, 620}};
};

template <>
struct Entry<Bn254Nogami> {
  static constexpr CurveDescription kSpec =
      PrimeSpec<Bn254Nogami>::make(Curve::bn254_nogami, "bn254-nogami", 100, "about 100 bits");
  static constexpr Cost kCosts[] = {
      {avx2_vertical, 540}, {avx2_horizontal, 250}, {sse2_vertical, 580}, {rns, 300}, {portable, 560}};
};

template <>
struct Entry<Bn258Cheung> {
  static constexpr CurveDescription kSpec =
      PrimeSpec<Bn258Cheung>::make(Curve::bn258_cheung, "bn258-cheung", 100, "about 100 bits");
  static constexpr Cost kCosts[] = {{avx2_vertical, 640}, {rns, 340}, {sse2_vertical, 720}, {portable, 810}};
};

// With 25 limbs, the residue system is the fastest even for batches.
template <>
struct Entry<Bn646Cheung> {
  static constexpr CurveDescription kSpec = PrimeSpec<Bn646Cheung>::make(
      Curve::bn646_cheung, "bn646-cheung", 128, "above 128 bits, and well below the 192 once claimed");
  static constexpr Cost kCosts[] = {
      {rns, 2300}, {avx2_vertical, 11800}, {sse2_vertical, 11900}, {portable, 8900}};
};

template <>
struct Entry<Tate512Scott> {
  static constexpr CurveDescription kSpec =
      PrimeSpec<Tate512Scott>::make(Curve::tate512_scott, "tate512-scott", 80, "obsolete: at most 80 bits");
  static constexpr Cost kCosts[] = {{avx2_vertical, 1250}, {portable, 790}, {sse2_vertical, 1600}};
};

// Eight lanes take the same instructions as four.
template <>
struct Entry<Eta2> {
  static constexpr CurveDescription kSpec = EtaSpec<Eta2>::make(
      Curve::eta2_1223, "eta2-1223", "broken: discrete logarithms in GT take about 2^59 steps");
  static constexpr Cost kCosts[] = {{clmul512_vertical, 1480}, {clmul256_vertical, 1480},
                                    {clmul128_vertical, 1440}, {clmul_horizontal, 760},
                                    {sse2_vertical, 8200},     {sse2_horizontal, 4120},
                                    {portable, 7800}};
};

template <>
struct Entry<Eta3> {
  static constexpr CurveDescription kSpec = EtaSpec<Eta3>::make(
      Curve::eta3_509, "eta3-509", "broken: discrete logarithms in GT have been computed");
  static constexpr Cost kCosts[] = {{avx2_vertical, 5560},
                                    {avx2_horizontal, 1490},
                                    {sse2_vertical, 5330},
                                    {sse2_horizontal, 2750},
                                    {portable, 6600}};
};
#endif

constexpr bool is_built(Cost cost) { return std::ranges::count(std::array{PAIRLANE_UNITS}, cost.unit) > 0; }

template <class C>
constexpr auto kBuilt = [] {
  std::array<Cost, std::ranges::count_if(Entry<C>::kCosts, is_built)> built{};
  std::ranges::copy_if(Entry<C>::kCosts, built.begin(), is_built);
  return built;
}();

template <class C, Cost kCost>
constexpr Backend backend() {
  const UnitInfo& info = *std::ranges::find(kUnits, kCost.unit, &UnitInfo::unit);
  return {info.name, info.shape, info.needs, backend_ops<C, kCost.unit>, kCost.microseconds};
}

template <class C, size_t... kIndex>
constinit const Backend kBackends[sizeof...(kIndex)] = {backend<C, kBuilt<C>[kIndex]>()...};

template <class C, size_t... kIndex>
constexpr CurveSpec with_backends(std::index_sequence<kIndex...> /*all*/) {
  return {Entry<C>::kSpec, kBackends<C, kIndex...>};
}

template <class... C>
constinit const CurveSpec kCurves[sizeof...(C)] = {
    with_backends<C>(std::make_index_sequence<kBuilt<C>.size()>())...};

}  // namespace

std::span<const CurveSpec> curve_specs() { return kCurves<PAIRLANE_CURVES>; }

}  // namespace pairlane::core
