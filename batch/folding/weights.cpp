#include "batch/folding/weights.hpp"

#include <cstring>

namespace pairlane::detail {

std::vector<core::Scalar256> draw_weights(size_t count, Weights weights, const RandomSource& fill) {
  const size_t size = weights == Weights::bits64 ? 8 : 16;
  std::vector<core::Scalar256> drawn;
  drawn.reserve(count);
  while (drawn.size() < count) {
    std::vector<std::uint8_t> bytes((count - drawn.size()) * size);
    fill(bytes);
    for (size_t at = 0; at < bytes.size(); at += size) {
      core::Scalar256 weight{};
      std::memcpy(weight.word, &bytes[at], size);
      if (!weight.is_zero()) drawn.push_back(weight);
    }
  }
  return drawn;
}

}  // namespace pairlane::detail
