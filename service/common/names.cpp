#include "service/common/names.hpp"

#include <functional>

#include "pairlane/info.hpp"
#include "service/common/text.hpp"

namespace pairlane::service {

Curve parse_curve(std::string_view text) {
  if (const auto curve = find_curve(text)) return *curve;
  throw std::invalid_argument("there is no curve " + quote(text) + "; choose from " + list_curves());
}

Encoding parse_encoding(Curve curve, std::string_view text) {
  for (const Encoding encoding : encodings(curve)) {
    if (name(encoding) == text) return encoding;
  }
  throw std::invalid_argument(std::string(info(curve).name) + " has no encoding " + quote(text) +
                              "; choose from " + list_encodings(curve));
}

std::string_view require_backend(Curve curve, std::string_view text) {
  if (text == kAutoBackend) return kAutoBackend;
  for (const std::string_view backend : backends(curve)) {
    if (backend == text) return backend;
  }
  throw UnavailableBackend("no backend " + quote(text) + " runs " + std::string(info(curve).name) +
                           " on this CPU; choose from auto, " + list_backends(curve));
}

std::string list_curves() { return join(curves(), std::mem_fn(&CurveInfo::name)); }

std::string list_encodings(Curve curve) {
  return join(encodings(curve), [](Encoding encoding) { return name(encoding); });
}

std::string list_backends(Curve curve) { return join(backends(curve), std::identity()); }

}  // namespace pairlane::service
