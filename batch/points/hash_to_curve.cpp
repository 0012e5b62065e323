#include "batch/points/hash_to_curve.hpp"

#include <stdexcept>

#include "batch/points/points.hpp"

namespace pairlane::detail {

std::vector<PointRef> hash_to_curve(const Context& context, Group group, std::span<const Bytes> messages,
                                    const Expander& expander, Arena& arena, Uniformity uniformity,
                                    std::span<const Bytes> prefixes) {
  const core::HashSuite& suite = context.curve.hash_suite;
  if (context.route.wide->of(group).map_to_curve == nullptr)
    throw std::invalid_argument("there is no hash to " + label(group) + " of " +
                                std::string(context.curve.name));
  const auto count = static_cast<size_t>(uniformity);
  const size_t words = context.curve.point_words(group);
  const size_t parts = context.curve.coordinate_parts(group);
  Word* const results = arena.allocate(messages.size() * words);
  Arena temporary;
  Word* const storage = temporary.allocate(messages.size() * count * words);

  std::vector<Word*> points(messages.size() * count);
  std::vector<core::Sum> sums(messages.size());
  std::vector<PointRef> hashes(messages.size());
  context.spread(messages.size(), Effort::light, [&](const Slice& slice) {
    ByteVector uniform(count * parts * suite.element_bytes);
    for (size_t m = slice.first; m < slice.first + slice.count; ++m) {
      expander.expand(messages[m], uniform, prefixes.empty() ? Bytes() : prefixes[m], context.pause());
      for (size_t k = 0; k < count; ++k) points[m * count + k] = storage + (m * count + k) * words;
      for (size_t k = 0; k < count * parts; ++k) {
        suite.reduce(Bytes(uniform).subspan(k * suite.element_bytes, suite.element_bytes),
                     points[m * count + k / parts] + k % parts * context.curve.element_words);
      }
      sums[m] = {{&points[m * count], count}, results + m * words};
      hashes[m] = {sums[m].out, group};
    }
  });
  context.spread(points.size(), Effort::heavy_and_serial,
                 [&](const Slice& slice) { slice.ops->of(group).map_to_curve(slice.of(points)); });
  context.spread(sums.size(), effort_in(group),
                 [&](const Slice& slice) { slice.ops->of(group).sum_into_subgroup(slice.of(sums)); });
  return hashes;
}

}  // namespace pairlane::detail
