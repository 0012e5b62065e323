// The C interface's functions on kept points.
#include "batch/c/conversions.hpp"

using namespace pairlane;     // NOLINT(google-build-using-namespace)
using namespace pairlane::c;  // NOLINT(google-build-using-namespace)

pairlane_status pairlane_point_sum(const pairlane_point* const* points, size_t count,
                                   pairlane_results** results) {
  return guarded(results, [&] {
    if (count == 0) throw std::invalid_argument("a sum needs a point, to tell its curve and group");
    const auto sum_like = [&]<class AnyPoint>(const AnyPoint& first) {
      const auto same_group = [](const pairlane_point* point) {
        if (const auto* const term = std::get_if<AnyPoint>(&required(point, "it").point)) return *term;
        throw std::invalid_argument("it is not in the group of the first");
      };
      return pairlane_results{
          {pairlane_point{AnyPoint::sum(first.curve(), converted("point", points, count, same_group))}}};
    };
    return std::visit(sum_like, required(required(points, "the array of points"), "point 0").point);
  });
}

int pairlane_point_equal(const pairlane_point* a, const pairlane_point* b) {
  return a != nullptr && b != nullptr && a->point == b->point ? 1 : 0;
}

pairlane_status pairlane_point_encode(const pairlane_point* point, const char* encoding, int compressed,
                                      pairlane_results** results) {
  return guarded(results, [&] {
    const auto encode = [&](const auto& any) {
      return any.encode(encoding != nullptr ? parse_encoding(any.curve(), encoding) : Encoding::standard,
                        compressed != 0 ? Form::compressed : Form::uncompressed);
    };
    return pairlane_results{{std::visit(encode, required(point, "the point").point)}};
  });
}
