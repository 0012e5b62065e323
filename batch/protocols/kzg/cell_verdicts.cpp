// A cell of column k holds if e(C - [I(tau)]G1 + [a]proof, G2) = e(proof, [tau^64]G2), where a is root k and
// I is the remainder that its values give.
//
// I is linear in the values. So in a weighted product the cells of a column are summed first and interpolated
// once, and the remainders of all columns are summed and committed to once.
#include <deque>

#include "batch/folding/merger.hpp"
#include "batch/points/subgroup.hpp"
#include "batch/protocols/kzg/blobs.hpp"

namespace pairlane::detail {
namespace {

using Product = std::span<const WeightedEquation>;

// From this many on, a column's proofs are summed under their short weights before the root multiplies them.
constexpr size_t kLeastProofsToSum = 4;

class Cells {
 public:
  Cells(const Context& context, const TrustedSetup& setup, const BaseTable& powers, Jobs jobs)
      : context_(context),
        powers_(powers),
        one_(setup.one),
        minus_tau_(setup.minus_tau_to_64),
        jobs_(jobs),
        values_(std::make_unique_for_overwrite<Scalar256[]>(jobs.size() * kRowLength)) {}

  std::vector<Result<bool>> verify(Weights weights) {
    for (const Record job : jobs_) {
      points_.push_back(PointState::from_bytes(job[0].bytes));
      points_.push_back(PointState::from_bytes(job[3].bytes));
    }
    first_equal_ = deduplicate(context_, points_);
    require_compressed(context_.curve, Group::g1, points_);
    validate(context_, Group::g1, Encoding::standard, points_, arena_, bits_of(weights));

    std::vector<size_t> valid;
    for (size_t k = 0; k < jobs_.size(); ++k) {
      context_.tick();
      if (commitment(k)->is_in_subgroup() && !read_cell(k) && proof(k)->is_in_subgroup()) valid.push_back(k);
    }
    std::ranges::stable_sort(valid, {}, [this](size_t k) { return column(k); });
    const std::vector<Verdict> verdicts =
        decide(context_, jobs_.size(), valid, std::bind_front(&Cells::merge, this), weights, arena_);
    return to_results(context_, verdicts, [this](size_t k) {
      if (!commitment(k)->is_in_subgroup())
        return diagnose_compressed(context_, Group::g1, *commitment(k), "the commitment");
      if (MaybeError error = read_cell(k)) return *error;
      return diagnose_compressed(context_, Group::g1, *proof(k), "the proof");
    });
  }

 private:
  PointState* commitment(size_t k) { return &points_[first_equal_[2 * k]]; }
  PointState* proof(size_t k) { return &points_[first_equal_[2 * k + 1]]; }
  [[nodiscard]] size_t column(size_t k) const { return static_cast<size_t>(jobs_[k][1].number); }
  [[nodiscard]] Scalars row(size_t k) const { return {&values_[k * kRowLength], kRowLength}; }

  MaybeError read_cell(size_t k) {
    if (MaybeError error = check_index(jobs_[k][1].number)) return error;
    return read_elements(context_.curve, jobs_[k][2].bytes, row(k), "the cell");
  }

  [[nodiscard]] std::vector<Product> columns_of(Product cells) const {
    std::vector<Product> columns;
    for (; !cells.empty(); cells = cells.subspan(columns.back().size())) {
      const auto is_later = [&](const WeightedEquation& cell) {
        return column(cell.equation) != column(cells[0].equation);
      };
      columns.emplace_back(cells.begin(), std::ranges::find_if(cells, is_later));
    }
    return columns;
  }

  // For each product, minus the commitment to its weighted sum of remainders.
  std::vector<PointState> commit_to_remainders(std::span<const Product> products) {
    Arena rows;
    const auto new_row = [&] {
      return reinterpret_cast<Scalar256*>(rows.allocate(kzg::kBytesPerCell / sizeof(Word)));
    };
    const Scalar256 minus_one = context_.curve.scalars->negate({1});
    TermLists<core::WeightedRow, Scalar256> by_column;
    TermLists<core::WeightedRow, Scalar256> by_product;
    std::vector<RowOnCoset> interpolations;
    std::vector<BaseTable::Sum> sums;
    std::vector<PointState> commitments;
    for (const Product product : products) {
      for (const Product cells : columns_of(product)) {
        for (const auto& [k, weight] : cells) by_column.add({row(k).data(), weight});
        Scalar256* const sum = by_column.close(new_row());
        interpolations.push_back({sum, sum, column(cells[0].equation)});
        by_product.add({sum, minus_one});
        context_.tick();
      }
      sums.push_back({{by_product.close(interpolations.back().out), kRowLength},
                      arena_.allocate(context_.curve.point_words(Group::g1))});
      commitments.push_back(PointState::from_valid({sums.back().out, Group::g1}));
    }
    combine_rows(context_, by_column.operands<core::RowSum>());
    values_to_remainders(context_, interpolations);
    combine_rows(context_, by_product.operands<core::RowSum>());
    powers_.sum_multiples_var(context_, sums);
    return commitments;
  }

  std::vector<MillerValue> merge(std::span<const Product> products) {
    std::vector<PointState> remainders = commit_to_remainders(products);

    // The proofs of each product, with their weights and columns.
    struct Proof {
      PointState* point;
      Scalar256 weight;
      size_t column;
    };
    std::vector<std::vector<Proof>> proofs(products.size());
    std::deque<PointState> summed;
    WeightedSums sums(context_, Group::g1, arena_);
    for (size_t n = 0; n < products.size(); ++n) {
      for (const Product cells : columns_of(products[n])) {
        const size_t place = column(cells[0].equation);
        if (cells.size() < kLeastProofsToSum) {
          for (const auto& [k, weight] : cells) proofs[n].push_back({proof(k), weight, place});
        } else {
          for (const auto& [k, weight] : cells) sums.add(proof(k)->point, weight);
          proofs[n].push_back({&summed.emplace_back(PointState::from_valid(sums.close())), {1}, place});
        }
      }
    }
    sums.compute_var();

    Merger merger(context_, arena_);
    for (size_t n = 0; n < products.size(); ++n) {
      merger.add({&remainders[n], &one_});
      for (const auto& [k, weight] : products[n]) merger.add({commitment(k), &one_, weight});
      for (const auto& [point, weight, place] : proofs[n]) {
        merger.add({point, &one_, context_.curve.scalars->multiply(weight, roots_of_unity()[place])});
        merger.add({point, &minus_tau_, weight});
      }
      merger.close_product();
    }
    return merger.miller_values();
  }

  const Context& context_;
  const BaseTable& powers_;
  PointState one_, minus_tau_;
  Jobs jobs_;
  Arena arena_;
  std::unique_ptr<Scalar256[]> values_;
  std::vector<PointState> points_;  // each job's commitment and proof
  std::vector<size_t> first_equal_;
};

}  // namespace

std::vector<Answer> verify_cells(const Context& context, const TrustedSetup& setup, Jobs jobs,
                                 Weights weights) {
  const BaseTable& powers = setup.for_remainders(context);
  return to_answers(context.answer_apart(
      jobs, [&](const Context& own, Jobs some) { return Cells(own, setup, powers, some).verify(weights); }));
}

}  // namespace pairlane::detail
