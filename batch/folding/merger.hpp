// Products of terms, where those that share a point become one pair by multi-scalar multiplication.
#pragma once

#include <deque>
#include <map>

#include "batch/pairing/equations.hpp"
#include "batch/points/sums.hpp"

namespace pairlane::detail {

// Add the factors of each product and close it, then call miller_values() once.
class Merger {
 public:
  // The values, and the lines of points that are prepared on the way, live in the arena.
  Merger(const Context& context, Arena& arena) : context_(context), arena_(arena) {}

  // Merges with the product's terms that have the same point in `shared`. Summed points must be valid.
  void add(const Term& term, Group shared = Group::g2);
  void add_miller_value(MillerValue value) { ready_values_[ends_.size()].push_back(value); }
  void close_product();

  // If a Q fails its subgroup test here, the value of its product is meaningless.
  std::vector<MillerValue> miller_values();

 private:
  struct Entry {
    Group shared;
    PointState* common;
    PointState* other;
    Scalar256 scalar;
  };

  struct Merged {
    PointRef p;
    PointState* q;
    Validity walk = Validity::valid;
  };

  void merge(std::span<const Entry> entries);
  void prepare_recurring();
  std::vector<MillerValue> run_loops();

  const Context& context_;
  Arena& arena_;
  std::vector<Entry> entries_;  // of the open product
  WeightedSums g1_sums_{context_, Group::g1, arena_}, g2_sums_{context_, Group::g2, arena_};
  std::deque<PointState> summed_points_;
  std::vector<Merged> pairs_;
  std::vector<size_t> ends_;                                 // of each product, in pairs_
  std::map<size_t, std::vector<MillerValue>> ready_values_;  // by product
};

}  // namespace pairlane::detail
