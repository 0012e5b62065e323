#include "core/backend/calibration.hpp"

#include <algorithm>
#include <bit>
#include <chrono>
#include <vector>

namespace pairlane::core {
namespace {

// The arithmetic takes as long on any value, so these need not be in a group.
void run(const CurveSpec& curve, const PairingOps& ops, Trial trial, Word* value) {
  static constexpr std::uint8_t kScalar[2]{};
  const ScalarMultiplication power{value, kScalar, value};
  const Decompression root{value, false};
  std::ranges::copy(trial == Trial::g2 ? curve.g2_generator : curve.g1_generator, value);
  if (trial == Trial::g2) ops.g2.multiply({&power, 1}, sizeof(kScalar));
  if (trial == Trial::gt) ops.gt_power({&power, 1}, 1);
  if (trial == Trial::g1) ops.g1.multiply({&power, 1}, sizeof(kScalar));
  if (trial == Trial::chain) ops.g1.decompress({&root, 1});
}

}  // namespace

// A busy neighbour slows the lanes more than the words, and may stay for a while. So the first call has a few
// rounds, some later calls have one more, and the best time counts.
void calibrate(const CurveSpec& curve, std::span<const Backend* const> backends) {
  using Clock = std::chrono::steady_clock;
  constexpr unsigned kLastCall = 1 << 16;
  std::atomic<unsigned>& calls = backends.front()->calibrations;
  const auto is_known = [](const Backend* backend) { return backend->trial_nanoseconds.back() != 0; };
  const unsigned call = calls <= kLastCall ? calls++ : 0;
  const unsigned later_rounds = call >= 16 && std::has_single_bit(call) ? 1 : 0;
  for (unsigned left = std::ranges::all_of(backends, is_known) ? later_rounds : 3; left > 0; --left) {
    std::vector<Word> value(curve.gt_words());
    for (const Backend* backend : backends) {
      for (const Trial trial : {Trial::gt, Trial::g2, Trial::g1, Trial::chain}) {
        const Clock::time_point start = Clock::now();
        run(curve, backend->ops(), trial, value.data());
        const auto time = static_cast<unsigned>(std::chrono::nanoseconds(Clock::now() - start).count()) | 1;
        std::atomic<unsigned>& best = backend->trial_nanoseconds.at(static_cast<size_t>(trial));
        if (best == 0 || time < best) best = time;
      }
    }
  }
}

}  // namespace pairlane::core
