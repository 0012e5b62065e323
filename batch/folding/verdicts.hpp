// The engine under every verifier: one verdict for each equation, for about the price of one fold if all
// hold.
#pragma once

#include "batch/folding/equations.hpp"

namespace pairlane::detail {

enum class Verdict : std::uint8_t {
  invalid,  // it has no terms, or a point that is not in its group; its other Q points may be untested
  fails,    // a check of its own, with no weight, gave a product other than 1
  holds,    // such a check gave 1, or a fold that it was part of did
};

// On a curve that has CurveSpec::scalars.
std::vector<Verdict> decide(const Context& context, const Equations& equations, Weights weights,
                            Arena& arena);

// Those verdicts as results. `explain` gives the error of an item that is invalid; it runs on all
// threads, as a diagnosis is slow.
std::vector<Result<bool>> to_results(const Context& context, std::span<const Verdict> verdicts,
                                     const std::function<Error(size_t)>& explain);

}  // namespace pairlane::detail
