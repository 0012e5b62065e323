// What the fuzz targets share. Each defines fuzz(), and aborts if a property fails.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <ranges>

#include "pairlane/pairlane.hpp"

namespace pairlane::test {

// Choices come from the front of the input, and are 0 once it has run out. seeds.py writes them in this
// order.
class Choices {
 public:
  explicit Choices(Bytes input) : rest_(input) {}

  std::uint8_t byte() { return rest_.empty() ? 0 : take(1).front(); }
  auto one_of(const auto& options) { return options[byte() % std::size(options)]; }

  Bytes take(std::size_t count) {
    const Bytes taken = rest_.first(std::min(count, rest_.size()));
    rest_ = rest_.subspan(taken.size());
    return taken;
  }

  // Of a length that two bytes give.
  Bytes piece() {
    const std::size_t high = byte();
    return take(high << 8 | byte());
  }

  [[nodiscard]] Bytes rest() const { return rest_; }

 private:
  Bytes rest_;
};

inline void require(bool holds, const char* property) {
  if (holds) return;
  std::fprintf(stderr, "This does not hold: %s\n", property);
  std::abort();
}

void fuzz(Choices input);

}  // namespace pairlane::test

// NOLINTNEXTLINE(misc-definitions-in-headers, readability-identifier-naming): a target is one file
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  pairlane::test::fuzz(pairlane::test::Choices({data, size}));
  return 0;
}
