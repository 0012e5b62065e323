#include "batch/protocols/fields.hpp"

#include "batch/points/points.hpp"
#include "batch/support/text.hpp"

namespace pairlane::detail {
namespace {

size_t compressed_size(const CurveSpec& curve, Group group) {
  return core::PointCodec(curve, group, Encoding::standard).size(Form::compressed);
}

}  // namespace

bool is_shared_by_process(const Context& context, const Parameters& parameters) {
  return count_bytes(parameters.record()) == 0 &&
         context.route.wide == Context::single(parameters.curve).route.wide;
}

void require_compressed(const CurveSpec& curve, Group group, std::span<PointState> points) {
  const size_t size = compressed_size(curve, group);
  for (PointState& point : points) {
    if (point.tested != Tested::nothing || point.encoded.size() == size) continue;
    point.tested = Tested::curve;
    point.form = DecodeError::length;
  }
}

Error diagnose_compressed(const Context& context, Group group, const PointState& point,
                          const std::string& subject) {
  Error error = diagnose(context, group, Encoding::standard, point, subject);
  if (point.error() == DecodeError::length) {
    error.message = subject + " has " + counted(point.encoded.size(), "byte") + ", not the " +
                    std::to_string(compressed_size(context.curve, group)) + " of a compressed " +
                    label(group) + " point";
  }
  for (const Group any : {Group::g1, Group::g2}) {
    if (point.encoded.size() == 2 * compressed_size(context.curve, any) &&
        is_valid(context, any, Encoding::standard, point.encoded))
      error.message += "; it is an uncompressed " + label(any) + " point";
  }
  return error;
}

std::vector<PointState> states_of(Bytes points, size_t size) {
  std::vector<PointState> states(points.size() / size);
  for (size_t k = 0; k < states.size(); ++k)
    states[k] = PointState::from_bytes(points.subspan(k * size, size));
  return states;
}

ByteVector compress(const CurveSpec& curve, std::span<const Word> points) {
  const core::PointCodec codec(curve, Group::g1, Encoding::standard);
  const size_t words = curve.point_words(Group::g1);
  const size_t size = codec.size(Form::compressed);
  ByteVector bytes(points.size() / words * size);
  for (size_t k = 0; k * words < points.size(); ++k)
    codec.encode(&points[k * words], Form::compressed, &bytes[k * size]);
  return bytes;
}

PointState negated(const CurveSpec& curve, PointRef point, Arena& arena) {
  Word* const copy = arena.copy(point.words, curve.point_words(point.group));
  curve.negate_point(point.group, copy);
  return PointState::from_valid({copy, point.group});
}

Bytes encode_point(const PointState& point, Curve curve, Encoding encoding, Form form, Records& records) {
  if (point.tested == Tested::nothing) return point.encoded;
  return records.keep(encode(spec_of(curve), point.point, encoding, form));
}

// A table's batch test does not serve an exact call.
void add_point(unsigned index, const PointState& point, const Parameters& parameters, Form form,
               Records& jobs) {
  const Tested enough = parameters.weights == Weights::none ? Tested::subgroup : Tested::in_batch;
  if (!parameters.is_local || point.tested < enough)
    return jobs.add(index, encode_point(point, parameters.curve, parameters.encoding, form, jobs));
  jobs.add_valid_point(index,
                       encode_point(point, parameters.curve, Encoding::standard, Form::uncompressed, jobs));
}

std::optional<ValidPoint> read_valid_point(const CurveSpec& curve, Group group, const Field& field,
                                           Arena& arena) {
  if (!field.is_valid_point) return std::nullopt;
  const core::PointCodec codec(curve, group, Encoding::standard);
  if (field.bytes.size() != codec.size(Form::uncompressed)) return std::nullopt;
  Word* const words = arena.allocate(curve.point_words(group));
  if (codec.decode(field.bytes, words).error != DecodeError::none) return std::nullopt;
  return ValidPoint{words, group};
}

}  // namespace pairlane::detail
