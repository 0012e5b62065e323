// Reads the buffer of a flat call into records, and writes its answers into its arrays.
#pragma once

#include <string_view>

#include "batch/protocols/records.hpp"
#include "pairlane/flat.h"

namespace pairlane::c {

// The k-th letter of the layout is the field with index k. The records point into the buffer.
// Throws std::invalid_argument unless it holds exactly `count` jobs.
detail::Records read_jobs(const pairlane_flat& call, std::string_view layout);

// Throws std::invalid_argument if a value does not have `value_size` bytes.
void write_answers(const pairlane_flat& call, std::span<const detail::Answer> answers);

// Gives the current exception to every job, as failure() gives it to the thread.
pairlane_status write_failure(const pairlane_flat& call) noexcept;

}  // namespace pairlane::c
