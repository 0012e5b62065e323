#include "batch/points/points.hpp"

#include <cassert>

#include "batch/runtime/scratch.hpp"
#include "pairlane/info.hpp"

namespace pairlane::detail {

ByteVector encode(const CurveSpec& curve, PointRef point, Encoding encoding, Form form) {
  const core::PointCodec codec(curve, point.group, encoding);
  if (codec.size(form) == 0) {
    throw std::invalid_argument("the " + std::string(name(encoding)) + " encoding of " +
                                std::string(curve.name) + " has no compressed form");
  }
  ByteVector bytes(codec.size(form));
  codec.encode(point.words, form, bytes.data());
  return bytes;
}

void check_curve(const Context& context, Group group, Encoding encoding, std::span<PointState> points,
                 Arena& arena) {
  std::vector<PointState*> untested;
  for (PointState& point : points) {
    if (point.tested == Tested::nothing) untested.push_back(&point);
  }
  if (untested.empty()) return;

  const core::PointCodec codec(context.curve, group, encoding);
  const size_t words = context.curve.point_words(group);
  Word* const storage = arena.allocate(untested.size() * words);
  const bool needs_roots = std::ranges::any_of(untested, [&](const PointState* point) {
    return point->encoded.size() == codec.size(Form::compressed);
  });

  context.spread(untested.size(), needs_roots ? Effort::heavy_and_serial : Effort::light,
                 [&](const Slice& slice) {
                   std::vector<core::Decompression> compressed;
                   std::vector<core::PointCheck> well_formed;
                   Word* out = storage + slice.first * words;
                   for (PointState* point : slice.of(untested)) {
                     const auto [error, missing_y] = codec.decode(point->encoded, out);
                     point->point = {out, group};
                     point->form = error;
                     point->tested = Tested::curve;
                     if (missing_y != core::MissingY::no)
                       compressed.push_back({out, missing_y == core::MissingY::larger});
                     if (error == DecodeError::none) well_formed.push_back({out, &point->validity});
                     out += words;
                   }
                   if (!compressed.empty()) slice.ops->of(group).decompress(compressed);
                   slice.ops->of(group).check_curve(well_formed);
                 });
}

void check_subgroup(const Context& context, Group group, std::span<PointState* const> points) {
  std::vector<core::PointCheck> checks;
  for (PointState* point : points) {
    if (point->tested != Tested::curve || point->error() != DecodeError::none) continue;
    assert(point->point.group == group || context.curve.symmetric);
    point->tested = Tested::subgroup;
    checks.push_back({point->point.words, &point->validity});
  }
  if (context.route.wide->of(group).check_subgroup == nullptr) return;
  context.spread(checks.size(), effort_in(group),
                 [&](const Slice& slice) { slice.ops->of(group).check_subgroup(slice.of(checks)); });
}

std::vector<std::shared_ptr<const Prepared>> prepare(const Context& context, Group group,
                                                     std::span<PointState* const> points) {
  const CurveSpec& curve = context.curve;
  std::vector<std::shared_ptr<const Prepared>> results(points.size());
  const size_t line_words = group == curve.walker ? curve.line_words : 0;
  if (line_words == 0) check_subgroup(context, group, points);
  context.spread(points.size(), line_words == 0 ? Effort::light : Effort::heavy, [&](const Slice& slice) {
    std::vector<core::Preparation> items;
    Validity ignored{};
    for (size_t k = slice.first; k < slice.first + slice.count; ++k) {
      PointState& point = *points[k];
      assert(point.point.words != nullptr && point.point.group == group);
      const std::span<const Word> words = words_of(curve, point.point);
      auto prepared = std::make_shared<Prepared>(
          Prepared{curve.id, {words.begin(), words.end()}, std::vector<Word>(line_words)});
      // A point that is known to be valid may be secret, so nothing is to branch on its verdict.
      items.push_back({words.data(), prepared->lines.data(),
                       point.tested == Tested::subgroup ? &ignored : &point.validity});
      point.lines = PointState::from_prepared(*prepared, group).lines;
      point.tested = Tested::subgroup;
      results[k] = std::move(prepared);
    }
    if (line_words > 0) slice.ops->prepare(items, scratch_for(*slice.ops));
  });
  return results;
}

}  // namespace pairlane::detail
