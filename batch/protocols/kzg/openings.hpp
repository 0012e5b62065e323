// What blobs take from point openings.
#pragma once

#include "batch/points/points.hpp"
#include "pairlane/kzg.hpp"

namespace pairlane::detail {

// Says why anyone could forge proofs, if this power of tau in G2 shows itself to be 0, 1 or -1.
std::optional<std::string> weakness_of_tau(const CurveSpec& curve, PointRef power,
                                           const std::string& name = "tau");

std::vector<Result<bool>> verify_openings(const Context& context, std::span<const kzg::Opening> openings,
                                          const PointState& tau, Weights weights);

}  // namespace pairlane::detail
