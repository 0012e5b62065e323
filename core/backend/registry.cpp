#include "core/backend/registry.hpp"

#include "core/backend/eta_spec.hpp"
#include "core/backend/prime_spec.hpp"
#include "core/curve/curves.hpp"

namespace pairlane::core {
namespace {

constexpr Encoding kStandard[] = {Encoding::standard};
constexpr Encoding kBn254Encodings[] = {Encoding::standard, Encoding::gnark, Encoding::arkworks};
constexpr Encoding kBls12381Encodings[] = {Encoding::standard, Encoding::eip2537, Encoding::gnark,
                                           Encoding::arkworks};

// The backends that more than one list holds.
template <class C>
constexpr Backend avx2(unsigned cost) {
  return {"avx2-vertical", Shape::vertical, Feature::avx2, avx2_vertical_ops<C>, cost};
}
template <class C>
constexpr Backend avx2_horizontal(unsigned cost) {
  return {"avx2-horizontal", Shape::horizontal, Feature::avx2, avx2_horizontal_ops<C>, cost};
}
template <class C>
constexpr Backend sse2(unsigned cost) {
  return {"sse2-vertical", Shape::vertical, Feature::sse2, sse2_vertical_ops<C>, cost};
}
template <class C>
constexpr Backend adx(unsigned cost) {
  return {"adx", Shape::scalar, Feature::adx, adx_ops<C>, cost};
}
template <class C>
constexpr Backend portable(unsigned cost) {
  return {"portable", Shape::scalar, Feature::none, portable_ops<C>, cost};
}
template <class C>
constexpr Backend rns(unsigned cost) {
  return {"rns", Shape::horizontal, Feature::avx2, rns_ops<C>, cost};
}

// The costs are microseconds for a pass on Zen 5, with four words in an element and with more.
template <class C>
constexpr unsigned cost(unsigned small, unsigned large) {
  return C::kWords <= 4 ? small : large;
}

template <class C>
constinit const Backend kAllBackends[] = {
    {"ifma-vertical", Shape::vertical, Feature::avx512ifma, ifma_vertical_ops<C>, cost<C>(350, 680)},
    {"ifma-horizontal", Shape::horizontal, Feature::avx512ifma, ifma_horizontal_ops<C>, cost<C>(130, 200)},
    avx2<C>(cost<C>(590, 1200)),
    avx2_horizontal<C>(cost<C>(240, 470)),
    sse2<C>(cost<C>(600, 1220)),
    adx<C>(cost<C>(380, 620)),
    {"sse2-horizontal", Shape::horizontal, Feature::sse2, sse2_horizontal_ops<C>, cost<C>(410, 790)},
    portable<C>(cost<C>(500, 850)),
};

// The papers' curves have the two vertical backends, `portable`, and their paper's own. These costs are on
// Zen 3.
constinit const Backend kNaehrigBackends[] = {
    avx2<Bn256Naehrig>(710),
    sse2<Bn256Naehrig>(740),
    {"doubles", Shape::horizontal, Feature::sse2, doubles_ops<Bn256Naehrig>, 790},
    portable<Bn256Naehrig>(1030)};
constinit const Backend kBeuchatBackends[] = {avx2<Bn254Beuchat>(620), sse2<Bn254Beuchat>(700),
                                              adx<Bn254Beuchat>(360), portable<Bn254Beuchat>(620)};
constinit const Backend kNogamiBackends[] = {avx2<Bn254Nogami>(540), avx2_horizontal<Bn254Nogami>(250),
                                             sse2<Bn254Nogami>(580), rns<Bn254Nogami>(300),
                                             portable<Bn254Nogami>(560)};
constinit const Backend kBn258Backends[] = {avx2<Bn258Cheung>(640), rns<Bn258Cheung>(340),
                                            sse2<Bn258Cheung>(720), portable<Bn258Cheung>(810)};
// With 25 limbs, the residue system is the fastest even for batches.
constinit const Backend kBn646Backends[] = {rns<Bn646Cheung>(2300), avx2<Bn646Cheung>(11800),
                                            sse2<Bn646Cheung>(11900), portable<Bn646Cheung>(8900)};
constinit const Backend kTateBackends[] = {avx2<Tate512Scott>(1250), portable<Tate512Scott>(790),
                                           sse2<Tate512Scott>(1600)};

constinit const CurveSpec kCurves[] = {
    PrimeSpec<Bn254>::make(Curve::bn254, "bn254", 100, "about 100 bits", kBn254Encodings,
                           kAllBackends<Bn254>),
    PrimeSpec<Bls12381>::make(Curve::bls12_381, "bls12-381", 120, "about 120 to 126 bits", kBls12381Encodings,
                              kAllBackends<Bls12381>),
    PrimeSpec<Bn256Naehrig>::make(Curve::bn256_naehrig, "bn256-naehrig", 100, "about 100 bits", kStandard,
                                  kNaehrigBackends),
    PrimeSpec<Bn254Beuchat>::make(Curve::bn254_beuchat, "bn254-beuchat", 100, "about 100 bits", kStandard,
                                  kBeuchatBackends),
    PrimeSpec<Bn254Nogami>::make(Curve::bn254_nogami, "bn254-nogami", 100, "about 100 bits", kStandard,
                                 kNogamiBackends),
    PrimeSpec<Bn258Cheung>::make(Curve::bn258_cheung, "bn258-cheung", 100, "about 100 bits", kStandard,
                                 kBn258Backends),
    PrimeSpec<Bn646Cheung>::make(Curve::bn646_cheung, "bn646-cheung", 128,
                                 "above 128 bits, and well below the 192 once claimed", kStandard,
                                 kBn646Backends),
    PrimeSpec<Tate512Scott>::make(Curve::tate512_scott, "tate512-scott", 80, "obsolete: at most 80 bits",
                                  kStandard, kTateBackends),
    EtaSpec<Eta2>::make(Curve::eta2_1223, "eta2-1223",
                        "broken: discrete logarithms in GT take about 2^59 steps", kEta2Backends),
    EtaSpec<Eta3>::make(Curve::eta3_509, "eta3-509", "broken: discrete logarithms in GT have been computed",
                        kEta3Backends),
};

}  // namespace

std::span<const CurveSpec> curve_specs() { return kCurves; }

}  // namespace pairlane::core
