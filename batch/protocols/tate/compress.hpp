// What `pairlane pair --compressed` prints.
#pragma once

#include "batch/support/bytes.hpp"

namespace pairlane::detail::scott {

// From the bytes of a value of GT on tate512-scott to those of its trace. The value is not validated.
Blob compress(Bytes gt);

}  // namespace pairlane::detail::scott
