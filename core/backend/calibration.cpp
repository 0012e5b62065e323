#include "core/backend/calibration.hpp"

#include <algorithm>
#include <chrono>
#include <vector>

namespace pairlane::core {
namespace {

// The arithmetic takes as long on any value, so these need not be in a group.
void run(const CurveSpec& curve, const PairingOps& ops, Trial trial, Word* value) {
  static constexpr std::uint8_t kScalar[4]{};
  const ScalarMultiplication power{value, kScalar, value};
  const Decompression root{value, false};
  std::ranges::copy(trial == Trial::g2 ? curve.g2_generator : curve.g1_generator, value);
  if (trial == Trial::g2) ops.g2.multiply({&power, 1}, sizeof(kScalar));
  if (trial == Trial::gt) ops.gt_power({&power, 1}, 1);
  if (trial == Trial::g1) ops.g1.multiply({&power, 1}, sizeof(kScalar));
  if (trial == Trial::chain) ops.g1.decompress({&root, 1});
}

}  // namespace

// The backends take turns, so that a busy neighbour slows all alike. The best round counts, so that neither
// cold code nor an interruption does. Threads that race here all measure.
void calibrate(const CurveSpec& curve, std::span<const Backend* const> backends) {
  using Clock = std::chrono::steady_clock;
  constexpr int kRounds = 3;
  const auto is_known = [](const Backend* backend) { return backend->trial_nanoseconds.back() != 0; };
  if (std::ranges::all_of(backends, is_known)) return;
  std::vector<Word> value(curve.gt_words());
  for (const Trial trial : {Trial::gt, Trial::g2, Trial::g1, Trial::chain}) {
    std::vector<std::chrono::nanoseconds> best(backends.size(), std::chrono::seconds(1));
    for (size_t turn = 0; turn < kRounds * backends.size(); ++turn) {
      const size_t k = turn % backends.size();
      const Clock::time_point start = Clock::now();
      run(curve, backends[k]->ops(), trial, value.data());
      best[k] = std::min<std::chrono::nanoseconds>(best[k], Clock::now() - start);
    }
    for (size_t k = 0; k < backends.size(); ++k)
      backends[k]->trial_nanoseconds.at(static_cast<size_t>(trial)) =
          static_cast<unsigned>(best[k].count()) + 1;
  }
}

}  // namespace pairlane::core
