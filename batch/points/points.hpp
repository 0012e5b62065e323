// The points of one call: what is known of each, and the steps that find out more.
#pragma once

#include <algorithm>
#include <memory>
#include <string>
#include <vector>

#include "batch/runtime/context.hpp"
#include "batch/support/bytes.hpp"
#include "core/codec/codec.hpp"

namespace pairlane::detail {

using core::DecodeError;
using core::Validity;

// The last test that a point has been through. A batch test for the subgroup is good only for the weighted
// call that made it.
enum class Tested : std::uint8_t { nothing, curve, in_batch, subgroup };

struct PointState {
  Bytes encoded = {};
  PointRef point = {};  // from the curve test on
  LinesRef lines = {};
  Tested tested = Tested::nothing;
  DecodeError form = DecodeError::none;
  Validity validity = Validity::valid;

  static PointState from_bytes(Bytes bytes) { return {.encoded = bytes}; }
  static PointState from_valid(PointRef point) { return {.point = point, .tested = Tested::subgroup}; }
  static PointState from_prepared(const Prepared& prepared, Group group) {
    return {.point = {prepared.point.data(), group},
            .lines = {prepared.lines.empty() ? nullptr : prepared.lines.data()},
            .tested = Tested::subgroup};
  }

  [[nodiscard]] DecodeError error() const {
    if (form != DecodeError::none || validity == Validity::valid) return form;
    return validity == Validity::not_on_curve ? DecodeError::not_on_curve : DecodeError::not_in_subgroup;
  }
  [[nodiscard]] bool is_on_curve() const { return tested != Tested::nothing && error() == DecodeError::none; }
  [[nodiscard]] bool is_in_subgroup() const {
    return tested >= Tested::in_batch && error() == DecodeError::none;
  }
};

inline PointState state_of_point(Bytes bytes, Curve /*curve*/) { return PointState::from_bytes(bytes); }

inline PointState state_of_point(ValidPoint point, Curve /*curve*/) {
  return PointState::from_valid({point.words, point.group});
}

template <Group kGroup>
PointState state_of_point(const Point<kGroup>* point, Curve curve) {
  require_same_curve(point->curve(), curve);
  return PointState::from_valid({Access::words(*point).data(), kGroup});
}

template <Group kGroup>
PointState state_of_point(const PreparedPoint<kGroup>* point, Curve curve) {
  const Prepared& prepared = Access::prepared(*point);
  require_same_curve(prepared.curve, curve);
  return PointState::from_prepared(prepared, kGroup);
}

// Returns the state of the point in a view. Throws std::invalid_argument for a point of another curve.
PointState state_of(const auto& view, Curve curve) {
  return std::visit([curve](const auto& point) { return state_of_point(point, curve); }, Access::point(view));
}

inline PointRef generator(const CurveSpec& curve, Group group) {
  return {curve.generator(group).data(), group};
}

inline std::span<const Word> words_of(const CurveSpec& curve, PointRef point) {
  return {point.words, curve.point_words(point.group)};
}

inline bool is_infinity(const CurveSpec& curve, PointRef point) {
  return core::all_zero(point.words, curve.point_words(point.group));
}

// Whether two points of a prime-field curve are equal or opposite.
inline bool have_same_x(const CurveSpec& curve, PointRef a, PointRef b) {
  return std::equal(a.words, a.words + curve.point_words(a.group) / 2, b.words);
}

// Throws std::invalid_argument if the encoding lacks that form.
ByteVector encode(const CurveSpec& curve, PointRef point, Encoding encoding, Form form);

// Decodes the untested points into the arena, decompresses them, and tests them against the curve.
void check_curve(const Context& context, Group group, Encoding encoding, std::span<PointState> points,
                 Arena& arena);

// Runs the subgroup test on the points that have passed the curve test and have not had this one.
void check_subgroup(const Context& context, Group group, std::span<PointState* const> points);

// Tests points that are on the curve for their subgroup, and computes their lines if their group has any.
std::vector<std::shared_ptr<const Prepared>> prepare(const Context& context, Group group,
                                                     std::span<PointState* const> points);

// Gives, for each point, the place of the first that equals it. The later ones are marked as tested, and must
// not be used. Points are compared as they were given: as bytes, or as coordinates with or without lines.
std::vector<size_t> deduplicate(const Context& context, std::span<PointState> points);

std::string label(Group group);

// Validates one point on this thread.
bool is_valid(const Context& context, Group group, Encoding encoding, Bytes bytes);
// For the message about a point or calldata that was refused: a hint if it is padded as in EIP-2537, or "".
std::string hint_at_padding(const CurveSpec& curve, Encoding encoding, Bytes bytes);

// The point must have an error. To guess the cause, this may validate other readings of its bytes on this
// thread. `subject` names the point, as in "the signature"; by default it is named by its group.
Error diagnose(const Context& context, Group group, Encoding encoding, const PointState& point,
               const std::string& subject = {});

}  // namespace pairlane::detail
