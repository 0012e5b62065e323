#include "batch/folding/verdicts.hpp"

#include <algorithm>
#include <numeric>

#include "batch/folding/fold.hpp"
#include "batch/folding/weights.hpp"
#include "batch/pairing/loops.hpp"

namespace pairlane::detail {
namespace {

// Searches a fold for equations that may be false. A failed range is split in eight (a leaf in four), and all
// the new ranges are tested side by side in the lanes. Bisection would test fewer, but one at a time.
class Search {
 public:
  Search(const Context& context, Fold& fold, Arena& arena) : context_(context), fold_(fold), arena_(arena) {
    const Range all{0, fold_.members().size()};
    record(all, fold_.values({&all, 1}).front());
  }

  [[nodiscard]] bool has_failed() const { return !failures_.empty(); }

  void narrow() {
    size_t length = Fold::kLeaf;
    while (length < fold_.members().size()) length *= 8;
    while (length > kShortestRange && members_in_doubt() > 2 * context_.route.wide->lanes) {
      length = length > Fold::kLeaf ? length / 8 : kShortestRange;
      const size_t parts = cut_failures(length);
      // Where every one of many leaves has failed, most quarters of them would too.
      if (length == Fold::kLeaf && parts >= 8 && failures_.size() == parts) break;
    }
  }

  // The equations of the ranges whose value was 1, and those of the ranges that are still in doubt.
  [[nodiscard]] std::vector<size_t> passed() const { return equations_of(passes_); }
  [[nodiscard]] std::vector<size_t> suspects() const { return equations_of(failures_); }

 private:
  static constexpr size_t kShortestRange = Fold::kLeaf / 4;

  struct TestedRange {
    Range range;
    GtValue value;
  };

  [[nodiscard]] std::vector<size_t> equations_of(std::span<const TestedRange> ranges) const {
    std::vector<size_t> equations;
    for (const auto& [range, value] : ranges) {
      for (size_t member = range.first; member < range.first + range.count; ++member) {
        if (!fold_.is_left_out(member)) equations.push_back(fold_.members()[member]);
      }
    }
    return equations;
  }

  [[nodiscard]] size_t members_in_doubt() const {
    return std::transform_reduce(failures_.begin(), failures_.end(), size_t{0}, std::plus(),
                                 [](const TestedRange& failure) { return failure.range.count; });
  }

  void record(Range range, GtValue value) {
    (is_one(context_.curve, value) ? passes_ : failures_).push_back({range, value});
  }

  // Returns the number of new ranges. The first of each failure needs no pairing: its value is a quotient.
  size_t cut_failures(size_t length) {
    const std::vector<TestedRange> wholes = std::exchange(failures_, {});
    std::vector<Range> later_parts;
    for (const auto& [range, value] : wholes) {
      for (size_t done = length; done < range.count; done += length)
        later_parts.push_back({range.first + done, std::min(length, range.count - done)});
    }
    const std::vector<GtValue> values = fold_.values(later_parts);

    ValueProducts<GtValue> quotients(context_, arena_);
    std::vector<TestedRange> first_parts;
    size_t next = 0;
    for (const auto& [range, value] : wholes) {
      quotients.add(value);
      for (size_t done = length; done < range.count; done += length, ++next) {
        record(later_parts[next], values[next]);
        quotients.add(inverse(context_.curve, values[next], arena_));
      }
      first_parts.push_back({{range.first, std::min(length, range.count)}, quotients.close()});
    }
    quotients.compute();
    for (const auto& [range, value] : first_parts) record(range, value);
    return later_parts.size() + wholes.size();
  }

  const Context& context_;
  Fold& fold_;
  Arena& arena_;
  std::vector<TestedRange> passes_, failures_;
};

// Every verdict starts as invalid, and only record() changes one.
class Decider {
 public:
  Decider(const Context& context, const Equations& equations, Arena& arena)
      : context_(context),
        equations_(equations),
        arena_(arena),
        verdicts_(equations.size(), Verdict::invalid) {}

  std::vector<Verdict> decide(Weights weights) && {
    std::vector<size_t> open;
    for (size_t k = 0; k < equations_.size(); ++k) {
      if (is_well_formed(equations_[k])) open.push_back(k);
    }
    if (weights != Weights::none && is_worth_folding(open)) open = fold_some(open, weights);
    check_exactly(open);
    return std::move(verdicts_);
  }

 private:
  static bool is_well_formed(std::span<const Term> terms) {
    return !terms.empty() && std::ranges::all_of(terms, [](const Term& term) {
      return term.p->is_in_subgroup() && term.q->is_on_curve();
    });
  }

  // The verdict is ignored unless every Q of the equation has passed its subgroup test.
  void record(size_t equation, Verdict verdict) {
    if (std::ranges::all_of(equations_[equation], &PointState::is_in_subgroup, &Term::q))
      verdicts_[equation] = verdict;
  }

  static bool is_worth_folding(std::span<const size_t> equations) { return equations.size() > 1; }

  // Folds the equations that gain from it, and returns those that still need an exact check.
  std::vector<size_t> fold_some(std::span<const size_t> open, Weights weights) {
    const Sharing sharing(context_, equations_);
    std::vector<size_t> members;
    std::vector<size_t> rest;
    size_t lone_terms = 0;
    for (const size_t equation : open) {
      const std::span<const Term> terms = equations_[equation];
      const auto roles = std::span(sharing.roles).subspan(equations_.place(terms.front()), terms.size());
      const auto lone = static_cast<size_t>(std::ranges::count(roles, Role::alone));
      // Weighting a lone term costs 1/8 of the final exponentiation saved, and 1/3 of a merged pair.
      const bool gains = lone <= 8 + 3 * (terms.size() - lone);
      (gains ? members : rest).push_back(equation);
      if (gains) lone_terms += lone;
    }
    // With several lone terms an equation, a fold costs over half of the exact checks, so sample first.
    const bool is_expensive = 2 * lone_terms > 3 * members.size();
    if (is_worth_folding(members)) {
      if (!is_expensive || !sample_is_mostly_false(members))
        members = fold_and_search(sharing, members, weights, is_expensive);
      context_.count(members.empty() ? &Counts::folds_passed : &Counts::folds_failed);
      context_.count(&Counts::fallbacks, members.size());
    }
    rest.insert(rest.end(), members.begin(), members.end());
    return rest;
  }

  // Returns the equations that are still in doubt.
  std::vector<size_t> fold_and_search(const Sharing& sharing, const std::vector<size_t>& members,
                                      Weights weights, bool was_sampled) {
    Fold fold(context_, equations_, sharing, members, weights, arena_);
    Search search(context_, fold, arena_);
    if (search.has_failed() && (was_sampled || !sample_is_mostly_false(members))) search.narrow();
    for (const size_t equation : search.passed()) record(equation, Verdict::holds);
    return search.suspects();
  }

  // Checks a random sample, if that is cheap. When most are false, neither a fold nor a search saves time.
  bool sample_is_mostly_false(std::span<const size_t> members) {
    const size_t size = std::max<size_t>(context_.route.wide->lanes, 4);
    if (members.size() < 16 * size) return false;
    std::vector<size_t> sample;
    for (const size_t drawn : draw_below(0xffff, size))
      sample.push_back(members[drawn * members.size() >> 16]);
    check_exactly(sample);
    return 2 * std::ranges::count(sample, Verdict::holds, [&](size_t k) { return verdicts_[k]; }) <
           std::ssize(sample);
  }

  void check_exactly(std::span<const size_t> which) {
    Merger merger(context_, arena_);
    for (const size_t equation : which) {
      for (const Term& term : equations_[equation]) merger.add(term);
      merger.close_product();
    }
    const std::vector<GtValue> values = final_exponentiate(context_, merger.miller_values());
    for (size_t k = 0; k < which.size(); ++k)
      record(which[k], is_one(context_.curve, values[k]) ? Verdict::holds : Verdict::fails);
  }

  const Context& context_;
  const Equations& equations_;
  Arena& arena_;
  std::vector<Verdict> verdicts_;
};

}  // namespace

std::vector<Verdict> decide(const Context& context, const Equations& equations, Weights weights,
                            Arena& arena) {
  return Decider(context, equations, arena).decide(weights);
}

}  // namespace pairlane::detail
