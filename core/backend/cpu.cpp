#include "core/backend/cpu.hpp"

#ifdef __x86_64__
#include <cpuid.h>
#endif

namespace pairlane::core {

#ifdef __x86_64__
namespace {

// Clang 14's builtin does not know ADX. It has no register state, so CPUID alone decides.
bool has_adx() {
  unsigned eax = 0, ebx = 0, ecx = 0, edx = 0;
  return __get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) != 0 && (ebx & bit_ADX) != 0 &&
         (ebx & bit_BMI2) != 0;
}

}  // namespace

// The builtins ask XGETBV as well as CPUID, so a set whose registers the system does not save is absent.
bool cpu_has(Feature feature) {
  static const bool adx = (__builtin_cpu_init(), has_adx());  // CPUID is slow under a hypervisor
  switch (feature) {
    case Feature::none:
    case Feature::sse2:
      return true;
    case Feature::avx2:
      return __builtin_cpu_supports("avx2");
    case Feature::adx:
      return adx;
    case Feature::avx512ifma:
      return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512ifma");
    case Feature::pclmul:
      return __builtin_cpu_supports("pclmul");
    case Feature::vpclmul256:
      return cpu_has(Feature::pclmul) && cpu_has(Feature::avx2) && __builtin_cpu_supports("vpclmulqdq");
    case Feature::vpclmul512:
      return cpu_has(Feature::vpclmul256) && __builtin_cpu_supports("avx512f") &&
             __builtin_cpu_supports("avx512bw");
  }
  return false;
}
#else
bool cpu_has(Feature feature) { return feature == Feature::none; }
#endif

}  // namespace pairlane::core
