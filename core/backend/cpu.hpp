// The instruction sets that backends need, and whether this CPU and its operating system have them.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace pairlane::core {

// vpclmul256 and vpclmul512 are VPCLMULQDQ with AVX2, and with AVX-512 F and BW.
enum class Feature : std::uint8_t {
  none,
  sse2,
  avx2,
  adx,
  avx512f,
  avx512ifma,
  pclmul,
  vpclmul256,
  vpclmul512
};

struct NamedFeature {
  Feature feature;
  std::string_view name;
};

inline constexpr std::array<NamedFeature, 8> kFeatures{{{Feature::sse2, "sse2"},
                                                        {Feature::avx2, "avx2"},
                                                        {Feature::adx, "adx"},
                                                        {Feature::avx512f, "avx512f"},
                                                        {Feature::avx512ifma, "avx512ifma"},
                                                        {Feature::pclmul, "pclmulqdq"},
                                                        {Feature::vpclmul256, "vpclmulqdq"},
                                                        {Feature::vpclmul512, "avx512-vpclmulqdq"}}};

// Bit k stands for the feature whose number is k.
using Features = unsigned;

// What CPUID and XGETBV say on x86-64. XCR0 tells which registers the operating system saves.
struct CpuReport {
  unsigned leaf1_ecx = 0, leaf7_ebx = 0, leaf7_ecx = 0, xcr0 = 0;
};

Features features_of(const CpuReport& report);

// The environment variable that hides the wider instruction sets.
inline constexpr const char* kCapVariable = "PAIRLANE_MAX_ISA";

// Those that a value of that variable leaves. Both throw std::invalid_argument if it has no meaning.
Features features_within(std::string_view cap);
bool cpu_has(Feature feature);

}  // namespace pairlane::core
