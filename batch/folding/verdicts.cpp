#include "batch/folding/verdicts.hpp"

#include <algorithm>
#include <deque>
#include <numeric>

#include "batch/folding/fold.hpp"
#include "batch/folding/weights.hpp"
#include "batch/pairing/loops.hpp"

namespace pairlane::detail {
namespace {

// Searches a fold for the members that may be false. A failed run is cut into eight, or from a leaf down into
// four, and the parts of all failed runs are tested side by side in the lanes. Bisection would test fewer
// parts, but one at a time.
class Search {
 public:
  Search(const Context& context, Fold& fold, Arena& arena) : context_(context), fold_(fold), arena_(arena) {
    const Run all{0, fold_.members().size()};
    record(all, fold_.values({&all, 1}).front());
  }

  [[nodiscard]] bool has_failed() const { return !failures_.empty(); }

  void narrow() {
    size_t length = Fold::kLeaf;
    while (length < fold_.members().size()) length *= 8;
    while (length > kShortestRun && members_in_doubt() > 2 * context_.route.wide->lanes) {
      length = length > Fold::kLeaf ? length / 8 : kShortestRun;
      const size_t parts = cut_failures(length);
      // Where every one of many leaves has failed, most quarters of them would too.
      if (length == Fold::kLeaf && parts >= 8 && failures_.size() == parts) break;
    }
  }

  // The equations of the runs whose value was 1, and those of the runs that are still in doubt.
  [[nodiscard]] std::vector<size_t> passed() const { return equations_of(passes_); }
  [[nodiscard]] std::vector<size_t> suspects() const { return equations_of(failures_); }

 private:
  static constexpr size_t kShortestRun = Fold::kLeaf / 4;

  struct TestedRun {
    Run run;
    const Word* value;
  };

  [[nodiscard]] std::vector<size_t> equations_of(std::span<const TestedRun> runs) const {
    std::vector<size_t> equations;
    for (const auto& [run, value] : runs) {
      for (size_t member = run.first; member < run.first + run.count; ++member) {
        if (!fold_.is_left_out(member)) equations.push_back(fold_.members()[member]);
      }
    }
    return equations;
  }

  [[nodiscard]] size_t members_in_doubt() const {
    return std::transform_reduce(failures_.begin(), failures_.end(), size_t{0}, std::plus(),
                                 [](const TestedRun& failure) { return failure.run.count; });
  }

  void record(Run run, const Word* value) {
    (is_one({value, context_.curve.gt_words()}) ? passes_ : failures_).push_back({run, value});
  }

  // The first part of a run needs no pairing: its value is the run's over those of the other parts.
  // Returns the number of parts.
  size_t cut_failures(size_t length) {
    const std::vector<TestedRun> wholes = std::exchange(failures_, {});
    std::vector<Run> later_parts;
    for (const auto& [run, value] : wholes) {
      for (size_t done = length; done < run.count; done += length)
        later_parts.push_back({run.first + done, std::min(length, run.count - done)});
    }
    const std::vector<Word*> values = fold_.values(later_parts);

    const size_t words = context_.curve.gt_words();
    std::deque<std::vector<const Word*>> factors;
    std::vector<core::Total> quotients;
    size_t next = 0;
    for (const auto& [run, value] : wholes) {
      factors.push_back({value});
      for (size_t done = length; done < run.count; done += length, ++next) {
        record(later_parts[next], values[next]);
        Word* const inverse = arena_.allocate(words);
        std::copy_n(values[next], words, inverse);
        context_.curve.invert_gt(inverse);
        factors.back().push_back(inverse);
      }
      quotients.push_back({factors.back(), arena_.allocate(words)});
    }
    multiply_values(context_, quotients);
    for (size_t k = 0; k < wholes.size(); ++k)
      record({wholes[k].run.first, std::min(length, wholes[k].run.count)}, quotients[k].out);
    return later_parts.size() + wholes.size();
  }

  const Context& context_;
  Fold& fold_;
  Arena& arena_;
  std::vector<TestedRun> passes_, failures_;
};

// Every verdict starts as invalid, and only conclude() changes one.
class Judge {
 public:
  Judge(const Context& context, const Equations& equations, Arena& arena)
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

  // Takes the outcome of a check. It means nothing unless every Q has passed its subgroup test by now.
  void conclude(size_t equation, Verdict verdict) {
    if (std::ranges::all_of(equations_[equation], &PointState::is_in_subgroup, &Term::q))
      verdicts_[equation] = verdict;
  }

  // One vector of exact checks is faster than any fold.
  [[nodiscard]] bool is_worth_folding(std::span<const size_t> equations) const {
    return equations.size() > context_.route.wide->lanes;
  }

  // Returns those that still need a check of their own.
  std::vector<size_t> fold_some(std::span<const size_t> open, Weights weights) {
    const Sharing sharing(equations_);
    std::vector<size_t> members;
    std::vector<size_t> rest;
    size_t lone_terms = 0;
    for (const size_t equation : open) {
      const std::span<const Term> terms = equations_[equation];
      const auto roles = std::span(sharing.roles).subspan(equations_.place(terms.front()), terms.size());
      const auto lone = static_cast<size_t>(std::ranges::count(roles, Role::alone));
      // Weighing a lone term costs an eighth of the final exponentiation saved, and a third of a merged pair.
      const bool gains = lone <= 8 + 3 * (terms.size() - lone);
      (gains ? members : rest).push_back(equation);
      if (gains) lone_terms += lone;
    }
    // With several lone terms in each, a fold costs over half of the exact checks, so the sample comes first.
    const bool is_dear = 2 * lone_terms > 3 * members.size();
    if (is_worth_folding(members) && !(is_dear && seem_mostly_false(members))) {
      Fold fold(context_, equations_, sharing, members, weights, arena_);
      Search search(context_, fold, arena_);
      if (search.has_failed() && (is_dear || !seem_mostly_false(members))) search.narrow();
      for (const size_t equation : search.passed()) conclude(equation, Verdict::holds);
      members = search.suspects();
    }
    rest.insert(rest.end(), members.begin(), members.end());
    return rest;
  }

  // By a random sample, if there are enough for it to be cheap. Then neither a fold nor a search would gain.
  bool seem_mostly_false(std::span<const size_t> members) {
    const size_t size = std::max<size_t>(context_.route.wide->lanes, 4);
    if (members.size() < 16 * size) return false;
    std::vector<size_t> sample;
    for (const Scalar256& random : draw_weights(size, Weights::bits64))
      sample.push_back(members[random.word[0] % members.size()]);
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
    const std::vector<Word*> values = merger.miller_values();
    final_exponentiate(context_, values);
    for (size_t k = 0; k < which.size(); ++k)
      conclude(which[k], is_one({values[k], context_.curve.gt_words()}) ? Verdict::holds : Verdict::fails);
  }

  const Context& context_;
  const Equations& equations_;
  Arena& arena_;
  std::vector<Verdict> verdicts_;
};

}  // namespace

std::vector<Verdict> decide(const Context& context, const Equations& equations, Weights weights,
                            Arena& arena) {
  return Judge(context, equations, arena).decide(weights);
}

std::vector<Result<bool>> to_results(const Context& context, std::span<const Verdict> verdicts,
                                     const std::function<Error(size_t)>& explain) {
  std::vector<Result<bool>> results(verdicts.size(), false);
  context.spread(results.size(), Effort::light, [&](const Slice& slice) {
    for (size_t k = slice.first; k < slice.first + slice.count; ++k) {
      if (verdicts[k] == Verdict::holds) results[k] = true;
      if (verdicts[k] == Verdict::invalid) results[k] = explain(k);
    }
  });
  return results;
}

}  // namespace pairlane::detail
