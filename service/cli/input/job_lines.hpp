// Turns a parsed line of hex, which must have no error, into a job. The job points into the line.
#pragma once

#include "batch/embed.hpp"
#include "service/cli/input/splitter.hpp"

namespace pairlane::service {

// Each of these adds the job, or gives the error that keeps the line from being one.

[[nodiscard]] std::optional<Error> read_pairs(const Parameters& parameters, const Line& line, Records& jobs);

inline constexpr const char* kMsmJob = "POINT SCALAR [POINT SCALAR ...]";
template <Group kGroup>
[[nodiscard]] std::optional<Error> read_terms(const Parameters& parameters, const Line& line, Records& jobs);

inline constexpr const char* kSignatureJob = "KEY MESSAGE [KEY MESSAGE ...] SIGNATURE";
[[nodiscard]] std::optional<Error> read_signature(const Parameters& parameters, const Line& line,
                                                  Records& jobs);

inline constexpr const char* kOpeningJob =
    "COMMITMENT Z Y PROOF, or the point-evaluation precompile's calldata";
[[nodiscard]] std::optional<Error> read_opening(const Parameters& parameters, const Line& line,
                                                Records& jobs);

inline constexpr const char* kRecoveryJob = "INDEX CELL [INDEX CELL ...]";
[[nodiscard]] std::optional<Error> read_some_cells(const Parameters& parameters, const Line& line,
                                                   Records& jobs);

/// For any protocol whose job is one token for each of its fields.
[[nodiscard]] std::optional<Error> read_tokens(const Parameters& parameters, const Line& line, Records& jobs);
/// As in "COMMITMENT Z Y PROOF".
[[nodiscard]] std::string describe_tokens(const Protocol& protocol);

}  // namespace pairlane::service
