#include "core/backend/cpu.hpp"

#include <cstdlib>
#include <stdexcept>
#include <string>

#ifdef __x86_64__
#include <cpuid.h>
#endif

namespace pairlane::core {
namespace {

using enum Feature;

constexpr Features bit(Feature feature) { return 1U << static_cast<unsigned>(feature); }
constexpr bool has_all(std::uint64_t bits, std::uint64_t wanted) { return (bits & wanted) == wanted; }

// The compilers' own detection knows only Intel and AMD, and reports nothing for Hygon or Zhaoxin.
Features detect() {
#ifdef __x86_64__
  CpuReport report;
  unsigned unused = 0;
  __get_cpuid(1, &unused, &unused, &report.leaf1_ecx, &unused);
  __get_cpuid_count(7, 0, &unused, &report.leaf7_ebx, &report.leaf7_ecx, &unused);
  if (has_all(report.leaf1_ecx, bit_OSXSAVE))
    asm volatile("xgetbv" : "=a"(report.xcr0), "=d"(unused) : "c"(0));
  return features_of(report);
#else
  return bit(none);
#endif
}

}  // namespace

// The bits are in Intel's Software Developer's Manual: volume 2 under CPUID, and volume 1, section 13.1.
Features features_of(const CpuReport& report) {
  const bool has_avx2 =
      has_all(report.xcr0, 0x06) && has_all(report.leaf1_ecx, 1U << 28) && has_all(report.leaf7_ebx, 1U << 5);
  const bool has_avx512 = has_avx2 && has_all(report.xcr0, 0xe0) && has_all(report.leaf7_ebx, 1U << 16);
  const bool has_pclmul = has_all(report.leaf1_ecx, 1U << 1);
  const bool has_vpclmul = has_pclmul && has_avx2 && has_all(report.leaf7_ecx, 1U << 10);

  Features features = bit(none) | bit(sse2);
  if (has_avx2) features |= bit(avx2);
  if (has_all(report.leaf7_ebx, 1U << 8 | 1U << 19)) features |= bit(adx);  // with BMI2, for MULX
  if (has_avx512) features |= bit(avx512f);
  if (has_avx512 && has_all(report.leaf7_ebx, 1U << 21)) features |= bit(avx512ifma);
  if (has_pclmul) features |= bit(pclmul);
  if (has_vpclmul) features |= bit(vpclmul256);
  if (has_vpclmul && has_avx512 && has_all(report.leaf7_ebx, 1U << 30)) features |= bit(vpclmul512);
  return features;
}

Features features_within(std::string_view cap) {
  Features features = bit(none) | bit(sse2);
  if (cap == "sse2") return features;
  features |= bit(avx2) | bit(adx) | bit(pclmul) | bit(vpclmul256);
  if (cap == "avx2") return features;
  features |= bit(avx512f) | bit(vpclmul512);
  if (cap == "avx512f") return features;
  if (cap == "avx512ifma" || cap.empty()) return features | bit(avx512ifma);
  throw std::invalid_argument(std::string(kCapVariable) + " must be sse2, avx2, avx512f or avx512ifma");
}

bool cpu_has(Feature feature) {
  static const Features usable = [] {                   // CPUID is slow under a hypervisor
    const char* const cap = std::getenv(kCapVariable);  // NOLINT(concurrency-mt-unsafe): read once
    return detect() & features_within(cap != nullptr ? cap : "");
  }();
  return has_all(usable, bit(feature));
}

}  // namespace pairlane::core
