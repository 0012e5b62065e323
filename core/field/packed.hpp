// Elements that wait in memory in their field's own form, each lane's by itself.
#pragma once

#include <cstring>

#include "core/field/element.hpp"

namespace pairlane::core {

template <class F>
inline constexpr size_t kPackedWords = [] {
  if constexpr (F::kLanes == 1) {
    return sizeof(typename F::Limbs) / sizeof(Word);
  } else {
    return F::kPackedWords;
  }
}();

// Element number `index` of each source.
template <class T, class F>
T gather(const Sources<F>& from, size_t index) {
  T value;
  for (size_t part = 0; part < T::kDegree; ++part) {
    const size_t offset = (index * T::kDegree + part) * kPackedWords<F>;
    show_sanitizers(from, offset, kPackedWords<F>);
    if constexpr (F::kLanes == 1) {
      std::memcpy(&value.part(part).limbs, from.lane[0] + offset, sizeof(typename F::Limbs));
    } else {
      F::gather(value.part(part), from.lane, offset);
    }
  }
  return value;
}

// Every lane must have a destination.
template <class T, class F>
void scatter(const Destinations<F>& to, size_t index, const T& value) {
  for (size_t part = 0; part < T::kDegree; ++part) {
    const size_t offset = (index * T::kDegree + part) * kPackedWords<F>;
    show_sanitizers(to, offset, kPackedWords<F>);
    if constexpr (F::kLanes == 1) {
      std::memcpy(to.lane[0] + offset, &value.part(part).limbs, sizeof(typename F::Limbs));
    } else {
      F::scatter(to.lane, offset, value.part(part));
    }
  }
}

}  // namespace pairlane::core
