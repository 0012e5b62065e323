// The fields of the eta curves, on every backend, against schoolbook arithmetic on one digit at a time.
#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "core/backend/eta_ops.hpp"
#include "core/backend/registry.hpp"
#include "core/curve/params/eta2_1223.hpp"
#include "core/curve/params/eta3_509.hpp"
#include "tests/support/clmul_model.hpp"

namespace pairlane::core {
namespace {

template <class C>
class EtaField : public testing::Test {
 protected:
  static constexpr int kP = C::kCharacteristic;
  static constexpr size_t kDigitBits = kP - 1;
  using Digits = std::vector<int>;
  using Words = std::array<Word, C::kWords>;

  EtaField() {
    for (int digit = 0; digit < kP; ++digit) values.emplace_back(C::kDegree, digit);
    for (const size_t position : {size_t{0}, size_t{63}, size_t{256}, C::kDegree / 2 + 1, C::kDegree - 1})
      values.emplace_back(C::kDegree).at(position) = kP - 1;
    std::mt19937 random(1);
    while (values.size() < 19) {
      for (int& digit : values.emplace_back(C::kDegree)) digit = static_cast<int>(random() % kP);
    }
    // Each value meets itself, and a random one.
    for (size_t k = 0; k < 2 * values.size() - 1; ++k) {
      left.push_back(values[k / 2]);
      right.push_back(values[k % 2 == 0 ? k / 2 : values.size() - 1 - k % 5]);
    }
  }

  static Digits reduced(Digits a) {
    for (size_t i = a.size(); i-- > C::kDegree;) {
      for (const Term term : C::kTail) a[i - C::kDegree + term.exponent] += term.sign * a[i] % kP;
    }
    a.resize(C::kDegree);
    for (int& digit : a) digit = (digit % kP + kP) % kP;
    return a;
  }

  static Digits plus(Digits a, const Digits& b, int sign) {
    for (size_t i = 0; i < a.size(); ++i) a[i] += sign * b[i];
    return reduced(a);
  }

  static Digits times(const Digits& a, const Digits& b) {
    Digits product(2 * C::kDegree);
    for (size_t i = 0; i < C::kDegree; ++i) {
      const int factor = a[i];
      const int* from = b.data();
      int* to = &product[i];
      for (size_t j = 0; j < C::kDegree && factor != 0; ++j) to[j] += factor * from[j];
    }
    return reduced(product);
  }

  static Digits power_p(const Digits& a) { return kP == 2 ? times(a, a) : times(times(a, a), a); }

  static std::vector<Words> encoded(const std::vector<Digits>& elements) {
    std::vector<Words> all(elements.size());
    for (size_t k = 0; k < all.size(); ++k) {
      for (size_t i = 0; i < C::kDegree; ++i)
        all[k][i * kDigitBits / 64] |= static_cast<Word>(elements[k][i]) << i * kDigitBits % 64;
    }
    return all;
  }

  [[nodiscard]] std::vector<Digits> each(const auto& function) const {
    std::vector<Digits> results(left.size());
    std::ranges::transform(left, right, results.begin(), function);
    return results;
  }

  // Applies the operations in turn to `start`, with `other` as the second operand.
  static void expect(const std::vector<Digits>& start, std::initializer_list<FieldOperation> operations,
                     const std::vector<Digits>& other, const std::vector<Digits>& expected) {
    const CurveSpec& curve =
        *std::ranges::find(curve_specs(), kP == 2 ? Curve::eta2_1223 : Curve::eta3_509, &CurveSpec::id);
    const std::vector<Words> b = encoded(other);
    const auto expect_of = [&](auto iterate, std::string_view name, size_t lanes) {
      std::vector<Words> a = encoded(start);
      std::vector<FieldOperands> items(a.size());
      for (size_t k = 0; k < a.size(); ++k) items[k] = {a[k].data(), b[k].data()};
      for (const FieldOperation operation : operations) iterate(operation, items, 1);
      EXPECT_TRUE(a == encoded(expected)) << name << " on " << lanes << " lanes";
    };
    for (const Backend& backend : curve.backends) {
      if (cpu_has(backend.needs)) expect_of(backend.ops().iterate, backend.name, backend.ops().lanes);
    }
    if constexpr (kP == 2)
      expect_of(EtaOps<Fq<C, Vertically<ClmulModel>>>::iterate, "the model", ClmulModel::kWidth);
  }

  std::vector<Digits> values, left, right;
};

using Curves = testing::Types<Eta2, Eta3>;
TYPED_TEST_SUITE(EtaField, Curves);

TYPED_TEST(EtaField, AddsAndSubtracts) {
  for (const int sign : {1, -1}) {
    this->expect(this->left, {sign > 0 ? FieldOperation::add : FieldOperation::subtract}, this->right,
                 this->each([&](const auto& a, const auto& b) { return this->plus(a, b, sign); }));
  }
}

TYPED_TEST(EtaField, Multiplies) {
  this->expect(this->left, {FieldOperation::multiply}, this->right, this->each(this->times));
}

TYPED_TEST(EtaField, TakesPowersAndRoots) {
  const auto powers = this->each([&](const auto& a, const auto&) { return this->power_p(a); });
  this->expect(this->left, {FieldOperation::frobenius}, this->right, powers);
  this->expect(powers, {FieldOperation::inverse_frobenius}, this->right, this->left);
  this->expect(this->left, {FieldOperation::inverse_frobenius, FieldOperation::frobenius}, this->right,
               this->left);
}

// The first value is zero, whose inverse is zero.
TYPED_TEST(EtaField, InvertsInEveryLane) {
  auto ones = std::vector(this->values.size(), this->values.front());
  for (size_t k = 1; k < ones.size(); ++k) ones[k][0] = 1;
  this->expect(this->values, {FieldOperation::invert, FieldOperation::multiply}, this->values, ones);
  this->expect(this->values, {FieldOperation::invert, FieldOperation::invert}, this->values, this->values);
}

}  // namespace
}  // namespace pairlane::core
