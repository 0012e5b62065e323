// The figures of `pairlane load`, as a table, as JSON and as a plot.
#pragma once

#include <array>
#include <optional>
#include <string>

#include <span>
#include "service/cli/load/generator.hpp"

namespace pairlane::service {

struct Percentile {
  const char* name;
  std::size_t thousandths;
};
inline constexpr std::array<Percentile, 3> kPercentiles = {{{"p50", 500}, {"p99", 990}, {"p99.9", 999}}};

/// "bn254 check: 1 job of 2 pairs a request, 1 connection"
[[nodiscard]] std::string describe(const LoadShape& shape);
[[nodiscard]] std::string load_heading(const LoadShape& shape);

/// One step. Throughput and latency are of the requests that were answered right.
struct LoadRow {
  LoadRow(const LoadShape& of_requests, const LoadStep& asked, LoadTally counted);

  [[nodiscard]] double requests_a_second() const;
  [[nodiscard]] double jobs_a_second() const { return requests_a_second() * static_cast<double>(shape.jobs); }
  /// Returns the latency at that percentile (nearest rank), or nothing if no request was answered.
  [[nodiscard]] std::optional<double> milliseconds(Percentile percentile) const;

  [[nodiscard]] std::string text() const;
  [[nodiscard]] std::string json() const;

  LoadShape shape;
  LoadStep step;
  LoadTally tally;
};

/// Draws the open-loop rows that have answers. There must be a row.
[[nodiscard]] std::string plot_load(std::span<const LoadRow> rows);

}  // namespace pairlane::service
