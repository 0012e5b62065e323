#include "batch/folding/weights.hpp"

#include <cstring>

namespace pairlane::detail {

std::vector<core::Scalar256> draw_weights(const core::ScalarField& field, size_t count, Weights weights,
                                          const RandomSource& fill) {
  const size_t size = weights == Weights::bits64 ? 4 : 8;
  const core::Scalar256 minus_middle = field.negate({Word{1} << (8 * size - 1)});
  const auto half = [&](const std::uint8_t* bytes) {
    Word word = 0;
    std::memcpy(&word, bytes, size);
    return field.add({word}, minus_middle);
  };
  std::vector<core::Scalar256> drawn;
  drawn.reserve(count);
  while (drawn.size() < count) {
    std::vector<std::uint8_t> bytes((count - drawn.size()) * 2 * size);
    fill(bytes);
    for (size_t at = 0; at < bytes.size(); at += 2 * size) {
      const core::Scalar256 weight =
          field.add(half(&bytes[at]), field.multiply(field.cube_root_of_one, half(&bytes[at + size])));
      if (!weight.is_zero()) drawn.push_back(weight);
    }
  }
  return drawn;
}

}  // namespace pairlane::detail
