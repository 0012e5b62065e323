// From pairs to Miller values, and from those to GT, across lanes and cores.
#pragma once

#include "batch/pairing/strands.hpp"
#include "batch/points/points.hpp"

namespace pairlane::detail {

// Gathers pairs into pieces, job by job.
class PieceList {
 public:
  // For at most that many pairs, since the pieces point into the list.
  explicit PieceList(size_t pairs);
  PieceList(PieceList&&) = default;  // a copy would point into the original

  // `walk` gets the verdict of Q's subgroup test, unless Q has its lines.
  void add(const Word* p, const PointState& q, Validity* walk);
  // The pairs added since the last call are that job's.
  void close(size_t job);
  [[nodiscard]] std::span<const Piece> pieces() const { return pieces_; }

 private:
  std::vector<core::MillerPair> walked_, prepared_;
  size_t closed_walked_ = 0, closed_prepared_ = 0;
  std::vector<Piece> pieces_;
};

// For each of the `jobs`, the product of the Miller functions of its pieces. Null if it has no pair.
std::vector<Word*> run_miller_loops(const Context& context, std::span<const Piece> pieces, size_t jobs,
                                    Arena& arena);

// Of Miller values, or of values of GT.
void multiply_values(const Context& context, std::vector<core::Total> products);

void final_exponentiate(const Context& context, const std::vector<Word*>& values);

Word* make_one(const CurveSpec& curve, Arena& arena);

inline bool is_one(std::span<const Word> value) {
  return static_cast<bool>(static_cast<int>(value[0] == 1) &
                           static_cast<int>(core::all_zero(&value[1], value.size() - 1)));
}

}  // namespace pairlane::detail
