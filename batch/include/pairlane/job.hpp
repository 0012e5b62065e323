// The inputs of a call. Like std::span, these types own nothing: keep what they name alive during the call.
// None can be made from a temporary that owns its data, such as -p or point.encode(). Give that a name first.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <ranges>
#include <span>
#include <variant>

#include "pairlane/groups.hpp"
#include "pairlane/types.hpp"

namespace pairlane {

namespace detail {
template <class T, class View>
concept OwnerOf = std::convertible_to<const T&, View> && !std::ranges::borrowed_range<T>;

// The coordinates of a point that was validated before.
struct ValidPoint {
  const std::uint64_t* words;
  Group group;
};
}  // namespace detail

/// Bytes, as a member of an item. Unlike a std::span, it cannot be made from a temporary that owns them.
class BytesView : public Bytes {
 public:
  BytesView() = default;
  BytesView(const std::convertible_to<Bytes> auto& bytes) : Bytes(static_cast<Bytes>(bytes)) {}
  BytesView(std::contiguous_iterator auto first, auto size_or_end) : Bytes(first, size_or_end) {}
  BytesView(const detail::OwnerOf<Bytes> auto&&) = delete;
};

}  // namespace pairlane

template <>  // NOLINTNEXTLINE(readability-identifier-naming): the name is the standard's
inline constexpr bool std::ranges::enable_borrowed_range<pairlane::BytesView> = true;

namespace pairlane {

/// A job with more pairs than this is `too_large`.
inline constexpr std::size_t kMaxPairsPerJob = 131072;

/// Encoded bytes, which the call validates, or a point, or a prepared point.
template <Group kGroup>
class PointView {
 public:
  PointView(const std::convertible_to<Bytes> auto& encoded) : point_(Bytes(encoded)) {}
  PointView(const Point<kGroup>& point) : point_(&point) {}
  PointView(const PreparedPoint<kGroup>& point) : point_(&point) {}
  PointView(const detail::OwnerOf<Bytes> auto&&) = delete;
  PointView(const Point<kGroup>&&) = delete;
  PointView(const PreparedPoint<kGroup>&&) = delete;

 private:
  friend struct detail::Access;
  explicit PointView(detail::ValidPoint point) : point_(point) {}

  std::variant<Bytes, const Point<kGroup>*, const PreparedPoint<kGroup>*, detail::ValidPoint> point_;
};

using G1View = PointView<Group::g1>;
using G2View = PointView<Group::g2>;

struct Pair {
  G1View g1;
  G2View g2;
};

/// The pairs of one product. With none, the product is 1, except under eip2537, where it is `bad_length`.
class Job {
 public:
  Job() = default;
  Job(const std::convertible_to<std::span<const Pair>> auto& pairs) : pairs_(std::span<const Pair>(pairs)) {}
  Job(const detail::OwnerOf<std::span<const Pair>> auto&&) = delete;

  /// Uncompressed pairs one after another, as in the calldata of Ethereum's precompiles.
  [[nodiscard]] static Job packed(Bytes calldata) {
    Job job;
    job.pairs_ = calldata;
    return job;
  }
  static Job packed(const detail::OwnerOf<Bytes> auto&&) = delete;

 private:
  friend struct detail::Access;
  std::variant<std::span<const Pair>, Bytes> pairs_;
};

}  // namespace pairlane
