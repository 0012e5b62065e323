// Latency against throughput, as SVG with no background, in colours that read on light and dark pages.
#pragma once

#include <span>
#include <string>

#include "service/cli/load/report.hpp"

namespace pairlane::service {

/// Draws the open-loop rows that have answers. There must be a row.
[[nodiscard]] std::string plot_load(std::span<const LoadRow> rows);

}  // namespace pairlane::service
