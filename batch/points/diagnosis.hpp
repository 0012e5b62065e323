// Explains what is wrong with a point, and guesses the cause.
#pragma once

#include <string>

#include "batch/points/points.hpp"

namespace pairlane::detail {

std::string label(Group group);

// The point must have an error. To guess the cause, this may validate other readings of its bytes on this
// thread. `subject` names the point, as in "the signature"; by default it is named by its group.
Error diagnose(const Context& context, Group group, Encoding encoding, const PointState& point,
               const std::string& subject = {});

}  // namespace pairlane::detail
