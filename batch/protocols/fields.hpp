// Reads the points of a protocol's jobs, and explains their errors.
#pragma once

#include <optional>
#include <string>

#include "batch/folding/verdicts.hpp"
#include "batch/points/scalars.hpp"
#include "batch/protocols/protocol.hpp"

namespace pairlane::detail {

using MaybeError = std::optional<Error>;

// Gives a length error to every untested point that does not have the compressed length.
void require_compressed(const CurveSpec& curve, Group group, std::span<PointState> points);
// diagnose(), for points that have been through require_compressed.
Error diagnose_compressed(const Context& context, Group group, const PointState& point,
                          const std::string& subject);

// Cuts the bytes into points of that size.
std::vector<PointState> states_of(Bytes points, size_t size);
// Of G1, one after another.
ByteVector compress(const CurveSpec& curve, std::span<const Word> points);

// The point must be valid.
PointState negated(const CurveSpec& curve, PointRef point, Arena& arena);

// Returns the point's bytes. One that was not given as bytes is encoded, and `records` keeps them.
Bytes encode_point(const PointState& point, Curve curve, Encoding encoding, Form form, Records& records);

// Adds a field for the point. If it must be validated where the job is run, it is written in that form.
void add_point(unsigned index, const PointState& point, const Parameters& parameters, Form form,
               Records& jobs);

// Decodes a field that is marked as a valid point into the arena. One that cannot be, as from another curve,
// is left to be validated like any bytes. To throw would fail the jobs of other callers too.
std::optional<ValidPoint> read_valid_point(const CurveSpec& curve, Group group, const Field& field,
                                           Arena& arena);

template <class View>
View view_of(const CurveSpec& curve, Group group, const Field& field, Arena& arena) {
  const std::optional<ValidPoint> point = read_valid_point(curve, group, field, arena);
  return point ? Access::view<View>(*point) : View(field.bytes);
}

}  // namespace pairlane::detail
