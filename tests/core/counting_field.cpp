// No branch of a pairing depends on a value, so a field needs no values to count its operations.
#include "core/backend/ate_ops.hpp"
#include "core/backend/prelude.hpp"
#include "tests/core/model_pairings.hpp"

namespace pairlane::core {
namespace {

OperationCounts counts{};

struct Counting {
  using Curve = Bn254Beuchat;
  using Int = Curve::Int;
  using Limbs = Word;
  using Constant = Word;
  using Element = Fp<Counting>;
  static constexpr size_t kLanes = 1;
  static constexpr bool kPacksProducts = false;
  static constexpr Int kR{1};

  static constexpr Constant constant(const Int& /*x*/) { return 0; }
  static void broadcast(Element& /*out*/, Constant /*x*/) {}
  static void copy(Element& /*out*/, const Element& /*a*/) {}
  static void load_raw(Element& /*out*/, const Word* const* /*rows*/, size_t /*offset*/) {}
  static LaneMask is_zero(const Element& /*a*/) { return 0; }
  static void assign_if(LaneMask /*mask*/, Element& /*out*/, const Element& /*value*/) {}
  static void store_raw(Int* out, const Element& /*a*/) { *out = {}; }

  template <class T, Weight... kWeights>
  static void combine(T& /*out*/, const Combination<T, kWeights...>& /*value*/) {
    if constexpr (T::kDegree == 2) {
      ++counts.combinations;
      counts.additions += sizeof...(kWeights) - 1;
    }
  }

  template <class... Expressions>
  static void evaluate(const Assignment<Expressions>&... assignments) {
    ((count(assignments.value), counts.reductions += Expressions::Result::kDegree / 2), ...);
  }

  template <class T, size_t kCount>
  static void count(const Products<T, kCount>& /*sum*/) {
    (T::kDegree == 2 ? counts.products : counts.products_in_fp) += kCount;
    if (T::kDegree == 2) counts.additions += kCount - 1;
  }
  template <class T>
  static void count(const Square<T>& /*x*/) {
    ++(T::kDegree == 2 ? counts.squares : counts.products_in_fp);
  }
  static void count(const Scaled<Counting>& /*x*/) { ++counts.scalings; }
};

// Formulas find this one, which is more specialised than the real one, by their argument's namespace.
[[maybe_unused]] Fp<Counting> inverse(const Fp<Counting>& a) {
  ++counts.inversions;
  return a;
}

}  // namespace

const PairingOps& counting_ops() { return AteOps<Counting>::kOps; }
OperationCounts take_counts() { return std::exchange(counts, {}); }

}  // namespace pairlane::core
