// The API's calls, written over a Context so that an Engine and the single calls share them.
#pragma once

#include <algorithm>

#include "batch/folding/verdicts.hpp"
#include "batch/pairing/products.hpp"
#include "batch/points/subgroup.hpp"

namespace pairlane::detail {

template <class Answer, class Item>
std::vector<Result<Answer>> answer_together(const Context& context, std::span<const Item> items,
                                            Encoding encoding, Weights weights) {
  Products products(context, encoding);
  for (const Item& item : items) {
    if constexpr (std::same_as<Item, Pair>) {
      products.add(std::span(&item, 1));
    } else {
      products.add(item);
    }
  }
  if constexpr (std::same_as<Answer, bool>) {
    if (weights == Weights::none || context.curve.scalars == nullptr) return products.verdicts();
    return products.verdicts(weights, [&](const Equations& equations, Arena& arena) {
      return decide(context, equations, weights, arena);
    });
  } else {
    return products.values();
  }
}

// Answer is Gt (the product) or bool (whether it is 1; only this takes weights). Item is Job or a lone Pair.
template <class Answer, class Item>
std::vector<Result<Answer>> answer(const Context& context, std::span<const Item> items, Encoding encoding,
                                   Weights weights = Weights::none) {
  return context.answer_apart(items, [&](const Context& own, std::span<const Item> some) {
    return answer_together<Answer>(own, some, encoding, weights);
  });
}

template <Group kGroup>
std::vector<Result<Point<kGroup>>> decode_points(const Context& context, std::span<const Bytes> encoded,
                                                 Encoding encoding) {
  require_encoding(context.curve, encoding);
  std::vector<PointState> points(encoded.size());
  std::ranges::transform(encoded, points.begin(), PointState::from_bytes);
  Arena arena;
  validate(context, kGroup, encoding, points, arena);

  std::vector<Result<Point<kGroup>>> results;
  results.reserve(points.size());
  for (const PointState& point : points) {
    if (point.error() != DecodeError::none) {
      results.emplace_back(diagnose(context, kGroup, encoding, point));
    } else {
      results.emplace_back(
          Access::make<Point<kGroup>>(context.curve.id, words_of(context.curve, point.point)));
    }
  }
  return results;
}

template <Group kGroup>
std::vector<PreparedPoint<kGroup>> prepare_points(const Context& context,
                                                  std::span<const Point<kGroup>> points) {
  std::vector<PointState> states;
  std::vector<PointState*> all;
  states.reserve(points.size());
  for (const Point<kGroup>& point : points) {
    require_same_curve(point.curve(), context.curve.id);
    all.push_back(&states.emplace_back(PointState::from_valid({Access::words(point).data(), kGroup})));
  }
  std::vector<PreparedPoint<kGroup>> results;
  for (std::shared_ptr<const Prepared>& prepared : prepare(context, kGroup, all))
    results.push_back(Access::wrap<kGroup>(std::move(prepared)));
  return results;
}

}  // namespace pairlane::detail
