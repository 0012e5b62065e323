// Products of terms, where those that share a point become one pair by multi-scalar multiplication.
#pragma once

#include <deque>

#include "batch/folding/equations.hpp"

namespace pairlane::detail {

// Give each product its factors and close it, and then ask once for the values.
class Merger {
 public:
  // The values, and the lines of points that are prepared on the way, live in the arena.
  Merger(const Context& context, Arena& arena) : context_(context), arena_(arena) {}

  // The term merges with the product's others that have its point of the group `shared`.
  // The points that are summed must be valid.
  void add(const Term& term, Group shared = Group::g2);
  void add_miller_value(const Word* value) { ready_values_.push_back(value); }
  void close_product();

  // A product with a Q that fails its subgroup test here has a value that means nothing.
  std::vector<Word*> miller_values();

 private:
  struct Entry {
    Group shared;
    PointState* hub;
    PointState* other;
    Scalar256 scalar;
  };

  struct Merged {
    const Word* p;
    PointState* q;
    Validity walk = Validity::valid;
  };

  struct Sum {
    Group group;
    size_t first_term, terms;
    Word* out;
  };

  // Where a product ends in pairs_ and in ready_values_.
  struct End {
    size_t pairs, ready_values;
  };

  void merge(std::span<const Entry> run);
  void compute_sums();
  void prepare_recurring();
  std::vector<Word*> run_loops();

  const Context& context_;
  Arena& arena_;
  std::vector<Entry> entries_;  // of the open product
  std::vector<core::WeightedPoint> terms_;
  std::vector<Sum> sums_;
  std::deque<PointState> summed_points_;
  std::vector<Merged> pairs_;
  std::vector<const Word*> ready_values_;
  std::vector<End> ends_{{0, 0}};
};

}  // namespace pairlane::detail
