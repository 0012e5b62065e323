// Counts the vector multiplications in a validated pairing, and sets their rate beside the core's peak.
#include <chrono>
#include <cstdio>

#include "bench/micro/operations.hpp"
#include "core/backend/ate_ops.hpp"
#include "core/backend/prelude.hpp"
#include "core/field/vertical.hpp"
#include "core/lanes/sse2.hpp"

namespace pairlane::core {
namespace {

size_t multiplications = 0;

// The count depends on neither the values nor the number of lanes, so these lanes compute nothing.
template <size_t kBits>
struct CountingLanes : Sse2 {
  static constexpr size_t kMultiplierBits = kBits;

  static Vec multiply(Vec a, Vec /*b*/) {
    ++multiplications;
    return a;
  }
  static Vec add_low(Vec /*sum*/, Vec a, Vec b) { return multiply(a, b); }
  static Vec add_high(Vec /*sum*/, Vec a, Vec b) { return multiply(a, b); }
  static Vec signed_carry(Vec x) { return x; }
};

constexpr size_t kVectors = kMaxStrandPairs;

void pair_vectors(Operations& operations, bool g1_has_cofactor) {
  for (size_t k = 0; k < kVectors && g1_has_cofactor; ++k) operations.check_subgroup(Group::g1);
  operations.miller(kVectors, 1, 0);
  operations.final_exponentiation(kVectors);
}

double best_nanoseconds(const std::function<void()>& work) {
  using Clock = std::chrono::steady_clock;
  auto best = Clock::duration::max();
  for (int round = 0; round < 30; ++round) {
    const Clock::time_point start = Clock::now();
    work();
    best = std::min(best, Clock::now() - start);
  }
  return std::chrono::duration<double, std::nano>(best).count();
}

// Twelve independent multiplications a turn, and nothing else.
double peak_rate(bool ifma) {
  constexpr int kTurns = 1'000'000;
#define PAIRLANE_TWELVE(instruction)                                                                 \
  asm volatile(".irp r,0,1,2,3,4,5,6,7,8,9,10,11\n" instruction "\n.endr" ::                         \
                   : "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7", "xmm8", "xmm9", \
                     "xmm10", "xmm11")
  const double nanoseconds = best_nanoseconds([ifma] {
    for (int k = 0; k < kTurns && ifma; ++k) PAIRLANE_TWELVE("vpmadd52luq %%zmm14, %%zmm15, %%zmm\\r");
    for (int k = 0; k < kTurns && !ifma; ++k) PAIRLANE_TWELVE("vpmuludq %%ymm14, %%ymm15, %%ymm\\r");
    asm volatile("vzeroupper");
  });
  return 12 * kTurns / nanoseconds;
}

template <class C, size_t kBits>
void report(Curve id, std::string_view name) {
  const CurveSpec& curve = detail::spec_of(id);
  const auto found = std::ranges::find(curve.backends, name, &Backend::name);
  if (found == curve.backends.end() || !cpu_has(found->needs)) return;
  const Backend& backend = *found;
  const bool g1_has_cofactor = backend.ops().g1.check_subgroup != nullptr;
  Operations counted(curve, AteOps<Vertical<C, CountingLanes<kBits>>>::kOps);
  Operations timed(curve, backend.ops());
  multiplications = 0;
  pair_vectors(counted, g1_has_cofactor);
  const double count = static_cast<double>(multiplications) / kVectors;
  const double rate = count * kVectors / best_nanoseconds([&] { pair_vectors(timed, g1_has_cofactor); });
  const double peak = peak_rate(kBits == 52);
  std::printf("| %s | %s | %.0f | %.2f | %.2f | %.0f%% |\n", std::string(curve.name).c_str(),
              std::string(name).c_str(), count, rate, peak, 100 * rate / peak);
}

}  // namespace
}  // namespace pairlane::core

int main() {
  using namespace pairlane;  // NOLINT(google-build-using-namespace)
  std::puts("| curve | backend | multiplications a vector of pairings | a nanosecond | peak | share |");
  std::puts("| --- | --- | --: | --: | --: | --: |");
  core::report<core::Bn254, 52>(Curve::bn254, "ifma-vertical");
  core::report<core::Bn254, 32>(Curve::bn254, "avx2-vertical");
  core::report<core::Bls12381, 52>(Curve::bls12_381, "ifma-vertical");
  core::report<core::Bls12381, 32>(Curve::bls12_381, "avx2-vertical");
}
