// The library's own way into the private parts of the public types.
#pragma once

#include <memory>
#include <vector>

#include "core/backend/registry.hpp"
#include "pairlane/engine.hpp"

namespace pairlane::detail {

using core::CurveSpec;
using core::other_group;
using core::Word;
using std::size_t;

class Context;

struct Prepared {
  Curve curve;
  std::vector<Word> point;
  std::vector<Word> lines;  // none unless the point walks, on a curve that has them

  [[nodiscard]] size_t bytes() const { return (point.size() + lines.size()) * sizeof(Word); }
};

struct Access {
  template <class Element>
  static Element make(Curve curve, std::span<const Word> words) {
    return {curve, {words.begin(), words.end()}};
  }
  template <Group kGroup>
  static PreparedPoint<kGroup> wrap(std::shared_ptr<const Prepared> prepared) {
    return PreparedPoint<kGroup>(std::move(prepared));
  }

  template <class View>
  static View view(ValidPoint point) {
    return View(point);
  }

  static Scalar scalar(Curve curve, const core::Scalar256& value) {
    Scalar made(curve, 0);
    value.write(made.words_.data());
    return made;
  }
  static core::Scalar256 value(const Scalar& scalar) { return core::Scalar256::read(scalar.words_.data()); }

  static const std::vector<Word>& words(const auto& element) { return element.words_; }
  static const auto& prepared(const auto& point_or_key) { return *point_or_key.prepared_; }
  static const auto& shared(const auto& key_or_setup) { return key_or_setup.prepared_; }
  static auto& state(const auto& batcher) { return *batcher.state_; }
  static const auto& point(const auto& view) { return view.point_; }
  static const auto& lines(const auto& private_key) { return private_key.lines_; }
  static const auto& pairs(const Job& job) { return job.pairs_; }
  static const auto& terms(const auto& job) { return job.terms_; }

  static Context context(const Engine& engine, const CurveSpec& curve);
};

// These throw std::invalid_argument.
const CurveSpec& spec_of(Curve curve);
void require_encoding(const CurveSpec& curve, Encoding encoding);
void require_group(Group group);
void require_same_curve(Curve a, Curve b);

}  // namespace pairlane::detail
