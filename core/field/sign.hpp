// Which of y and -y is the larger, for compressed points: ZCash's order, by the highest non-zero part.
#pragma once

#include "core/base/modulus.hpp"

namespace pairlane::core {

template <size_t N>
bool is_larger(const Modulus<N>& p, const Word* y, size_t parts) {
  Word larger = 0;
  for (size_t k = 0; k < parts; ++k) {
    const auto part = Uint<N>::read(y + k * N);
    larger = (larger & part.is_zero()) | (p.negate(part) < part);
  }
  return larger != 0;
}

template <size_t N>
void negate_if(Word bit, const Modulus<N>& p, Word* y, size_t parts) {
  for (size_t k = 0; k < parts; ++k) {
    auto part = Uint<N>::read(y + k * N);
    part.assign_if(bit, p.negate(part));
    part.write(y + k * N);
  }
}

template <size_t N>
void choose_sign(const Modulus<N>& p, Word* y, size_t parts, bool larger) {
  negate_if(is_larger(p, y, parts) != larger, p, y, parts);
}

}  // namespace pairlane::core
