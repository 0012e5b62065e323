// Typed views of words. They own nothing: the words live in an Arena or in a caller's object.
#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "batch/runtime/access.hpp"

namespace pairlane::detail {

// The coordinates of a point. Its group is often known only at run time, so it is asserted and not typed.
struct PointRef {
  const Word* words = nullptr;
  Group group = Group::g1;
};

// The lines of a point's Miller loop, if they have been prepared.
struct LinesRef {
  const Word* words = nullptr;

  explicit operator bool() const { return words != nullptr; }
};

// A product of Miller functions. It means nothing until its final exponentiation, so it cannot be compared.
struct MillerValue {
  Word* words = nullptr;
};

struct GtValue {
  const Word* words = nullptr;
};

// Uninitialised words that live as long as the arena. The threads that first write them pay for their pages.
class Arena {
 public:
  Word* allocate(size_t words) {
    return blocks_.emplace_back(std::make_unique_for_overwrite<Word[]>(words)).get();
  }
  Word* copy(const Word* from, size_t words) { return std::copy_n(from, words, allocate(words)) - words; }
  void keep(std::shared_ptr<const Prepared> prepared) { kept_.push_back(std::move(prepared)); }

 private:
  std::vector<std::unique_ptr<Word[]>> blocks_;
  std::vector<std::shared_ptr<const Prepared>> kept_;
};

}  // namespace pairlane::detail
