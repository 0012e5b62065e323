// A trusted setup that has been validated, and the tables that are built from it.
#pragma once

#include "batch/points/fixed_bases.hpp"
#include "batch/points/points.hpp"
#include "batch/protocols/kzg/setup_points.hpp"
#include "batch/runtime/per_backend.hpp"

namespace pairlane::detail {

class TrustedSetup {
 public:
  // There is one in the process, and so one of each of its tables.
  static const std::shared_ptr<const TrustedSetup>& ethereum();

  // Tests each point, and that all have one tau, with a probability of error below 2^-120. Adds the monomial
  // points of G1 if they are missing.
  static Result<std::shared_ptr<const TrustedSetup>> validate(const Context& context, SetupPoints points);

  // The points must be known to be valid.
  TrustedSetup(const Context& context, SetupPoints valid);

  // Call these before a context is cut into parts, since they may wait for another caller.

  // The Lagrange points, in the order of a blob's values.
  [[nodiscard]] const BaseTable& for_blobs(const Context& context) const;
  // The powers of tau that a cell's remainder needs.
  [[nodiscard]] const BaseTable& for_remainders(const Context& context) const;
  // A row for each cell: see cell_proofs.cpp.
  [[nodiscard]] const BaseTable& for_cell_proofs(const Context& context) const;

  const SetupPoints points;
  // In G2, with their lines.
  PointState one, tau, minus_tau_to_64;

 private:
  Arena arena_;
  mutable PerBackend<BaseTable> for_blobs_, for_remainders_, for_cell_proofs_;
};

}  // namespace pairlane::detail
