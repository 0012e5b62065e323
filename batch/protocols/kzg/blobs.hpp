// The work of each protocol on blobs and cells. The jobs have the fields that table.cpp names.
#pragma once

#include "batch/polynomials/rows.hpp"
#include "batch/protocols/fields.hpp"
#include "batch/protocols/kzg/setup.hpp"
#include "pairlane/blobs.hpp"

namespace pairlane::detail {

using Jobs = std::span<const Record>;

inline constexpr size_t kBlobLength = kRows * kRowLength;
static_assert(kBlobLength * kScalarBytes == kzg::kBytesPerBlob &&
              kRowLength * kScalarBytes == kzg::kBytesPerCell && kExtendedRows == kzg::kCellsPerExtBlob &&
              kBlobLength == kSetupG1Points);

std::vector<Answer> verify_blobs(const Context& context, const TrustedSetup& setup, Jobs jobs,
                                 Weights weights);
std::vector<Answer> verify_cells(const Context& context, const TrustedSetup& setup, Jobs jobs,
                                 Weights weights);

std::vector<Answer> commit_to_blobs(const Context& context, const TrustedSetup& setup, Jobs jobs);
std::vector<Answer> prove_blobs(const Context& context, const TrustedSetup& setup, Jobs jobs);
std::vector<Answer> open_blobs(const Context& context, const TrustedSetup& setup, Jobs jobs);

// An answer is the cells, and then their proofs if there is a setup.
std::vector<Answer> compute_cells(const Context& context, const TrustedSetup* setup, Jobs jobs);
std::vector<Answer> recover_cells(const Context& context, const TrustedSetup* setup, Jobs jobs);

// Gives the compressed proofs of all cells of each blob, from their remainders. `table` is the setup's.
ByteVector prove_cells(const Context& context, const BaseTable& table, Scalars remainders);

// Reads a blob or a cell, as `subject` says, which must fill `out`.
MaybeError read_elements(const CurveSpec& curve, Bytes bytes, Scalars out, std::string_view subject);
MaybeError check_length(Bytes bytes, size_t length, std::string_view subject);
MaybeError check_index(int index);
// Its indices and lengths, and that it has enough cells.
MaybeError check_shape_of_recovery(Record job);

// Gives each group of jobs to one thread, or if there are too few, all threads to them. work(context, jobs,
// answers).
std::vector<Answer> answer_in_groups(
    const Context& context, Jobs jobs,
    const std::function<void(const Context&, Jobs, std::span<Answer>)>& work);

}  // namespace pairlane::detail
