// The known answers of every curve and backend, from `core` alone.
#include <algorithm>
#include <iostream>
#include <memory>

#include "core/backend/registry.hpp"
#include "core/codec/codec.hpp"
#include "tests/support/vectors.hpp"

namespace pairlane::test {
namespace {

using namespace core;  // NOLINT(google-build-using-namespace)
using Words = std::vector<Word>;

// Empty if it is not valid.
Words decode(const CurveSpec& curve, const PairingOps& ops, Group group, Bytes bytes) {
  Words point(curve.point_words(group));
  if (PointCodec(curve, group, Encoding::standard).decode(bytes, point.data()).error != DecodeError::none)
    return {};
  Validity validity{};
  const PointCheck check{point.data(), &validity};
  ops.of(group).check_curve({&check, 1});
  if (validity == Validity::valid && ops.of(group).check_subgroup != nullptr)
    ops.of(group).check_subgroup({&check, 1});
  return validity == Validity::valid ? point : Words();
}

// The product in hex, or "error".
std::string product(const CurveSpec& curve, const PairingOps& ops, const std::vector<ByteVector>& points) {
  struct alignas(kScratchAlignment) Block {
    std::byte bytes[kScratchAlignment];
  };
  const auto scratch = std::make_unique_for_overwrite<Block[]>(ops.scratch_bytes / sizeof(Block) + 1);
  Words total(curve.gt_words());
  total[0] = 1;
  for (size_t k = 0; k < points.size(); k += 2) {
    Words p = decode(curve, ops, Group::g1, points[k]);
    Words q = decode(curve, ops, Group::g2, points.at(k + 1));
    if (p.empty() || q.empty()) return "error";
    if (curve.walker == Group::g1) std::swap(p, q);
    Words value(curve.gt_words());
    Validity walk{};
    const MillerPair pair{p.data(), q.data(), &walk};
    const Strand strand{{&pair, 1}, {}, value.data()};
    ops.miller({&strand, 1}, {}, scratch[0].bytes);
    const Word* const factors[] = {total.data(), value.data()};
    const Product fold{factors, total.data()};
    ops.multiply({&fold, 1});
  }
  ops.final_exponentiation(std::array{total.data()});
  ByteVector bytes(curve.gt_parts * curve.element_bytes);
  encode_gt(curve, total.data(), bytes.data());
  return to_hex(bytes);
}

// Returns the number that are wrong.
int check_answers(const CurveSpec& curve, const Backend& backend) {
  const std::string one = std::string(2 * curve.gt_parts * curve.element_bytes - 1, '0') + '1';
  int wrong = 0;
  for (const std::string_view kind : {"pair", "check"}) {
    for (const KnownAnswer& answer : known_answers(curve.name, kind)) {
      std::string got = product(curve, backend.ops(), answer.points);
      if (kind == "check" && got != "error") got = got == one ? "true" : "false";
      if (got == answer.expected.substr(0, answer.expected.find(':'))) continue;
      std::cout << curve.name << ' ' << backend.name << ": wrong on " << answer.label << '\n';
      ++wrong;
    }
  }
  return wrong;
}

}  // namespace
}  // namespace pairlane::test

int main() {
  int wrong = 0;
  for (const pairlane::core::CurveSpec& curve : pairlane::core::curve_specs()) {
    for (const pairlane::core::Backend& backend : curve.backends) {
      if (cpu_has(backend.needs)) wrong += pairlane::test::check_answers(curve, backend);
    }
  }
  return wrong > 0 ? 1 : 0;
}
