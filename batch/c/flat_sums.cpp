#include "batch/c/flat_sums.hpp"

#include "batch/points/subgroup.hpp"
#include "batch/points/sums.hpp"
#include "batch/protocols/fields.hpp"

namespace pairlane::c {

using detail::Answer;
using detail::Context;
using detail::Records;

std::vector<Answer> sum_each(const Context& context, Group group, Encoding encoding, const Records& jobs,
                             Encoding sum_encoding, Form form) {
  detail::Arena arena;
  std::vector<detail::PointState> points;
  for (std::size_t job = 0; job < jobs.size(); ++job) {
    for (const detail::Field& field : jobs[job]) {
      const auto valid = read_valid_point(context.curve, group, field, arena);
      points.push_back(valid ? state_of_point(*valid, context.curve.id)
                             : detail::PointState::from_bytes(field.bytes));
    }
  }
  validate(context, group, encoding, points, arena);

  const std::vector<core::Word> infinity(context.curve.point_words(group));
  std::vector<Answer> answers(jobs.size());
  std::vector<const core::Word*> totals(jobs.size());
  detail::PointSums sums(context, group, arena);
  std::span<const detail::PointState> rest = points;
  for (std::size_t job = 0; job < jobs.size(); ++job) {
    const auto terms = std::exchange(rest, rest.subspan(jobs[job].size())).first(jobs[job].size());
    if (const auto bad = std::ranges::find_if_not(terms, &detail::PointState::is_in_subgroup);
        bad != terms.end()) {
      Error error = diagnose(context, group, encoding, *bad, "the " + detail::label(group) + " point");
      if (terms.size() > 1) error.pair = bad - terms.begin();
      answers[job] = std::move(error);
      continue;
    }
    for (std::size_t k = 0; k < terms.size(); ++k)
      sums.add(jobs[job][k].index == 0 ? terms[k].point
                                       : negated(context.curve, terms[k].point, arena).point);
    totals[job] = terms.empty() ? infinity.data() : sums.close().words;
  }
  sums.compute();
  for (std::size_t job = 0; job < jobs.size(); ++job) {
    if (totals[job] != nullptr)
      answers[job] = detail::encode(context.curve, {totals[job], group}, sum_encoding, form);
  }
  return answers;
}

}  // namespace pairlane::c
