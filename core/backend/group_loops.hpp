// Folds and scalar multiplications in any group G, written multiplicatively. G has a field F, an Element with
// store() and assign_if(), and identity(), multiply(), square() and read().
#pragma once

#include "core/backend/ops.hpp"
#include "core/field/lane_group.hpp"

namespace pairlane::core {

template <class G>
struct GroupLoops {
  using F = typename G::F;
  using Element = typename G::Element;

  static void product(std::span<const Product> products) { product_then(products, nullptr); }

  static void product_then(std::span<const Product> products, void (*finish)(Element&)) {
    for (size_t first = 0; first < products.size(); first += F::kLanes) {
      const LaneGroup<F, const Product> group(products, first);
      Element result = term(group, 0);
      for (size_t k = 1; k < group.depth(&Product::terms); ++k) G::multiply(result, term(group, k));
      if (finish != nullptr) finish(result);
      store(group.destinations(&Product::out), result);
    }
  }

  static void power(std::span<const ScalarMultiplication> items, size_t scalar_bytes) {
    for (size_t first = 0; first < items.size(); first += F::kLanes) {
      const LaneGroup<F, const ScalarMultiplication> group(items, first);
      Element table[16];
      table[0] = G::identity();
      table[1] = G::read(group.sources(&ScalarMultiplication::base));
      for (size_t k = 2; k < std::size(table); ++k) G::multiply(table[k] = table[k - 1], table[1]);
      Element result = G::identity();
      for (size_t nibble = 0; nibble < 2 * scalar_bytes; ++nibble) {
        for (int k = 0; k < 4; ++k) G::square(result);
        G::multiply(result, look_up(table, group, nibble));
      }
      store(group.destinations(&ScalarMultiplication::out), result);
    }
  }

  // For an element of kWords words, in a cyclic group whose identity is the integer 1.
  template <size_t kWords>
  static bool order_divides_r(const Word* value) {
    Word result[kWords];
    const ScalarMultiplication item{value, kOrderBytes<typename F::Curve>.data(), result};
    power({&item, 1}, kOrderBytes<typename F::Curve>.size());
    result[0] ^= 1;
    return all_zero(result, kWords);
  }

  // Replaces each value by its image.
  template <Element (*kFunction)(const Element&)>
  static void replace(std::span<Word* const> values) {
    transform_in_place<F>(values, [](const Sources<F>& from) { return kFunction(G::read(from)); });
  }

 private:
  static Element term(const LaneGroup<F, const Product>& group, size_t k) {
    Sources<F> from;
    LaneMask exhausted = 0;
    for (size_t j = 0; j < F::kLanes; ++j) {
      const bool has_more = k < group[j].terms.size();
      from.lane[j] = group[j].terms[has_more ? k : 0];
      exhausted |= LaneMask{!has_more} << j;
    }
    Element value = G::read(from);
    if (exhausted != 0) assign_if(exhausted, value, G::identity());
    return value;
  }

  // Reads every entry, whatever the scalars.
  static Element look_up(const Element (&table)[16], const LaneGroup<F, const ScalarMultiplication>& group,
                         size_t nibble) {
    Element chosen = table[0];
    for (unsigned k = 1; k < std::size(table); ++k) {
      LaneMask wanted = 0;
      for (size_t j = 0; j < F::kLanes; ++j) {
        const unsigned digit = group[j].scalar[nibble / 2] >> (nibble % 2 == 0 ? 4 : 0) & 15;
        wanted |= ((digit ^ k) - 1) >> 31 << j;
      }
      assign_if(wanted, chosen, table[k]);
    }
    return chosen;
  }
};

}  // namespace pairlane::core
