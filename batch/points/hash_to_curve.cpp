#include "batch/points/hash_to_curve.hpp"

#include <array>

#include "batch/support/hashing.hpp"
#include "core/curve/params/bls12_381.hpp"

namespace pairlane::detail {
namespace {

using Int = core::Bls12381::Int;

constexpr size_t kBytesPerElement = 64;  // the RFC's L

void reduce(Bytes bytes, Word* out) {
  constexpr const auto& kP = core::Bls12381::kP;
  static constexpr Int kShift = kP.power_of_two(8 * sizeof(Int));
  const Int high = Int::from_big_endian(bytes.first(kBytesPerElement - sizeof(Int)));
  const Int low = Int::from_big_endian(bytes.last(sizeof(Int)));
  kP.add(kP.multiply(kShift, high), kP.multiply({1}, low)).write(out);
}

}  // namespace

const Word* hash_to_curve(const Context& context, Group group, std::span<const Bytes> messages,
                          std::string_view domain, Arena& arena, Uniformity uniformity,
                          std::span<const Bytes> prefixes) {
  const Expander expander(domain);
  const auto count = static_cast<size_t>(uniformity);
  const size_t words = context.curve.point_words(group);
  const size_t parts = context.curve.coordinate_parts(group);
  Word* const hashes = arena.allocate(messages.size() * words);
  Arena temporary;
  Word* const storage = temporary.allocate(messages.size() * count * words);
  std::vector<Word*> points(messages.size() * count);
  std::vector<core::Total> sums(messages.size());

  context.spread(messages.size(), Effort::light, [&](const Slice& slice) {
    std::array<std::uint8_t, 4 * kBytesPerElement> buffer{};
    const std::span uniform = std::span(buffer).first(count * parts * kBytesPerElement);
    for (size_t m = slice.first; m < slice.first + slice.count; ++m) {
      expander.expand(messages[m], uniform, prefixes.empty() ? Bytes() : prefixes[m]);
      for (size_t k = 0; k < count; ++k) points[m * count + k] = storage + (m * count + k) * words;
      for (size_t k = 0; k < count * parts; ++k) {
        reduce(uniform.subspan(k * kBytesPerElement, kBytesPerElement),
               points[m * count + k / parts] + k % parts * context.curve.element_words);
      }
      sums[m] = {{&points[m * count], count}, hashes + m * words};
    }
  });
  context.spread(points.size(), Effort::heavy_and_serial,
                 [&](const Slice& slice) { slice.ops->of(group).map_to_curve(slice.of(points)); });
  context.spread(sums.size(), Effort::heavy,
                 [&](const Slice& slice) { slice.ops->of(group).sum_into_subgroup(slice.of(sums)); });
  return hashes;
}

}  // namespace pairlane::detail
