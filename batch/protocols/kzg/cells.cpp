// EIP-7594. A blob's polynomial has values on twice as many roots, and each row of those is a cell.
#include "batch/protocols/kzg/blobs.hpp"
#include "batch/support/text.hpp"

namespace pairlane::detail {
namespace {

constexpr size_t kExtendedLength = kExtendedRows * kRowLength;

// Reads a job's cells into their rows of `values`, and gives every row its remainder.
using Complete = MaybeError (*)(const Context&, Record job, Scalars values, Scalars remainders);

MaybeError extend(const Context& context, Record job, Scalars values, Scalars remainders) {
  if (MaybeError error = read_elements(context.curve, job[0].bytes, values.first(kBlobLength), "the blob"))
    return error;
  values_to_remainders(context, rows_on_cosets(values.first(kBlobLength), remainders));
  extend_remainders(context, remainders);
  remainders_to_values(context,
                       rows_on_cosets(remainders.subspan(kBlobLength), values.subspan(kBlobLength), kRows));
  return std::nullopt;
}

MaybeError recover(const Context& context, Record job, Scalars values, Scalars remainders) {
  if (MaybeError error = check_shape_of_recovery(job)) return error;
  std::bitset<kExtendedRows> known;
  for (size_t k = 0; k < job.size() / 2; ++k) {
    const auto row = static_cast<size_t>(job[2 * k].number);
    known[row] = true;
    if (MaybeError error = read_elements(context.curve, job[2 * k + 1].bytes,
                                         part_of(values, row, kExtendedRows), "the cell"))
      return Error{error->code, error->message, k};
  }
  std::vector<RowOnCoset> given = rows_on_cosets(values, remainders);
  std::vector<RowOnCoset> missing = rows_on_cosets(remainders, values);
  std::erase_if(given, [&](const RowOnCoset& row) { return !known[row.coset]; });
  std::erase_if(missing, [&](const RowOnCoset& row) { return known[row.coset]; });
  values_to_remainders(context, given);
  if (!recover_remainders(context, remainders, known))
    return Error{ErrorCode::bad_input,
                 "the " + counted(known.count(), "cell") + " disagree: no one blob has them all"};
  remainders_to_values(context, missing);
  return std::nullopt;
}

std::vector<Answer> answer_with_cells(const Context& context, const TrustedSetup* setup, Jobs all,
                                      Complete complete) {
  const BaseTable* const table = setup != nullptr ? &setup->for_cell_proofs(context) : nullptr;
  return answer_in_groups(context, all, [&](const Context& own, Jobs jobs, std::span<Answer> answers) {
    constexpr size_t kProofBytes = kExtendedRows * kG1Bytes;
    std::vector<Scalar256> values(kExtendedLength);
    std::vector<Scalar256> remainders((table != nullptr ? jobs.size() : 1) * kExtendedLength);
    std::vector<ByteVector*> unproved;
    for (size_t k = 0; k < jobs.size(); ++k) {
      if (MaybeError error =
              complete(own, jobs[k], values,
                       Scalars(remainders).subspan(unproved.size() * kExtendedLength, kExtendedLength))) {
        answers[k] = std::move(*error);
        continue;
      }
      auto& bytes = answers[k].emplace<ByteVector>(kExtendedLength * kScalarBytes +
                                                   (table != nullptr ? kProofBytes : 0));
      for (size_t i = 0; i < kExtendedLength; ++i) to_big_endian(values[i], &bytes[i * kScalarBytes]);
      if (table != nullptr) unproved.push_back(&bytes);
    }
    if (unproved.empty()) return;
    const ByteVector proofs =
        prove_cells(own, *table, Scalars(remainders).first(unproved.size() * kExtendedLength));
    for (size_t k = 0; k < unproved.size(); ++k)
      std::ranges::copy(part_of(Bytes(proofs), k, unproved.size()), unproved[k]->end() - kProofBytes);
  });
}

}  // namespace

MaybeError check_shape_of_recovery(Record job) {
  std::bitset<kExtendedRows> seen;
  for (size_t k = 0; k < job.size() / 2; ++k) {
    const int index = job[2 * k].number;
    MaybeError error = check_index(index);
    if (!error && seen[static_cast<size_t>(index)])
      error = {ErrorCode::bad_input, "cell " + std::to_string(index) + " is given twice"};
    if (!error) error = check_length(job[2 * k + 1].bytes, kzg::kBytesPerCell, "the cell");
    if (error) return Error{error->code, error->message, k};
    seen[static_cast<size_t>(index)] = true;
  }
  if (seen.count() >= kRows) return std::nullopt;
  return Error{ErrorCode::bad_input, "the job has " + counted(seen.count(), "cell") +
                                         ", and recovery needs " + std::to_string(kRows)};
}

std::vector<Answer> compute_cells(const Context& context, const TrustedSetup* setup, Jobs jobs) {
  return answer_with_cells(context, setup, jobs, extend);
}

std::vector<Answer> recover_cells(const Context& context, const TrustedSetup* setup, Jobs jobs) {
  return answer_with_cells(context, setup, jobs, recover);
}

}  // namespace pairlane::detail
