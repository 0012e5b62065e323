// The sums of pairlane_flat_sum, which are no row of the table of protocols.
#pragma once

#include "batch/points/points.hpp"
#include "batch/protocols/records.hpp"

namespace pairlane::c {

// A job's points are added if their field is the first, and otherwise subtracted.
std::vector<detail::Answer> sum_each(const detail::Context& context, Group group, Encoding encoding,
                                     const detail::Records& jobs, Encoding sum_encoding, Form form);

}  // namespace pairlane::c
