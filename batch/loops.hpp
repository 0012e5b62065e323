// From pairs to Miller values, and from those to GT, across lanes and cores.
#pragma once

#include "batch/strands.hpp"

namespace pairlane::detail {

// For each of the `jobs`, the product of the Miller functions of its pieces. Null if it has no pair.
std::vector<Word*> run_miller_loops(const Context& context, std::span<const Piece> pieces, size_t jobs,
                                    Arena& arena);

// Of Miller values, or of values of GT.
void multiply_values(const Context& context, std::vector<core::Fold> products);

void final_exponentiate(const Context& context, const std::vector<Word*>& values);

Word* make_one(const CurveSpec& curve, Arena& arena);

inline bool is_one(std::span<const Word> value) {
  return static_cast<bool>(static_cast<int>(value[0] == 1) &
                           static_cast<int>(core::all_zero(&value[1], value.size() - 1)));
}

}  // namespace pairlane::detail
