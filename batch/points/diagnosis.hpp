// Words for what is wrong with a point, and a guess at why.
#pragma once

#include <string>

#include "batch/points/points.hpp"

namespace pairlane::detail {

std::string label(Group group);

// The point must have a flaw. Guessing may validate it again, on this thread, read in other ways.
// The subject is as in "the signature". Without one, the point is called by its group.
Error diagnose(const Context& context, Group group, Encoding encoding, const PointState& point,
               const std::string& subject = {});

}  // namespace pairlane::detail
