// What `pairlane pair --compressed` prints.
#pragma once

#include "batch/support/bytes.hpp"

namespace pairlane::detail::scott {

// Converts an encoded GT value of tate512-scott to its encoded trace. The value is not validated.
Blob compress(Bytes gt);

}  // namespace pairlane::detail::scott
