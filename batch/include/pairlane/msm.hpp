// Sums and multi-scalar multiplications on bn254 and bls12-381, across lanes and cores.
//
// They are for public data: the time depends on the scalars and the points. They throw std::invalid_argument
// for any other curve, and for a point or a scalar of another curve than the call's.
#pragma once

#include <memory>
#include <span>
#include <variant>
#include <vector>

#include "pairlane/engine.hpp"
#include "pairlane/scalar.hpp"

namespace pairlane {

namespace detail {
class BaseTable;
}  // namespace detail

/// The sum of no points is infinity.
[[nodiscard]] G1 sum(const Engine& engine, Curve curve, std::span<const G1> points);
[[nodiscard]] G2 sum(const Engine& engine, Curve curve, std::span<const G2> points);

/// The sum of scalars[k] points[k]. There must be as many of one as of the other.
[[nodiscard]] G1 msm(const Engine& engine, Curve curve, std::span<const G1> points,
                     std::span<const Scalar> scalars);
[[nodiscard]] G2 msm(const Engine& engine, Curve curve, std::span<const G2> points,
                     std::span<const Scalar> scalars);

/// Points with a table of their multiples, for many multiplications by different scalars. Copies share the
/// table. Use it as G1Bases or G2Bases.
template <Group kGroup>
class FixedBases {
 public:
  FixedBases(const Engine& engine, Curve curve, std::span<const Point<kGroup>> points);

  /// There may be fewer scalars than points, but not more.
  [[nodiscard]] Point<kGroup> msm(const Engine& engine, std::span<const Scalar> scalars) const;

 private:
  std::shared_ptr<const detail::BaseTable> table_;
};

using G1Bases = FixedBases<Group::g1>;
using G2Bases = FixedBases<Group::g2>;
extern template class FixedBases<Group::g1>;
extern template class FixedBases<Group::g2>;

/// The scalar is any 32 bytes, big-endian in every encoding. As in job.hpp, a term owns no bytes.
template <Group kGroup>
struct MsmTerm {
  PointView<kGroup> point;
  BytesView scalar;
};

/// Up to kMaxPairsPerJob terms. With none, the sum is infinity, except under eip2537, where it is
/// `bad_length`. Use it as G1Msm or G2Msm.
template <Group kGroup>
class MsmJob {
 public:
  using Terms = std::span<const MsmTerm<kGroup>>;

  MsmJob(const std::convertible_to<Terms> auto& terms) : terms_(Terms(terms)) {}
  MsmJob(const detail::OwnerOf<Terms> auto&&) = delete;

  /// Uncompressed points, each followed by its scalar, as in the calldata of EIP-2537.
  [[nodiscard]] static MsmJob packed(Bytes calldata) {
    MsmJob job(Terms{});
    job.terms_ = calldata;
    return job;
  }
  static MsmJob packed(const detail::OwnerOf<Bytes> auto&&) = delete;

 private:
  friend struct detail::Access;
  std::variant<Terms, Bytes> terms_;
};

using G1Msm = MsmJob<Group::g1>;
using G2Msm = MsmJob<Group::g2>;

/// One result for each job, in order, as an Engine's calls give. Error::pair counts the terms.
[[nodiscard]] std::vector<Result<G1>> msm(const Engine& engine, Curve curve, std::span<const G1Msm> jobs,
                                          Encoding encoding = Encoding::standard);
[[nodiscard]] std::vector<Result<G2>> msm(const Engine& engine, Curve curve, std::span<const G2Msm> jobs,
                                          Encoding encoding = Encoding::standard);

}  // namespace pairlane
