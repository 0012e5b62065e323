#include "service/cli/load/report.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "batch/support/number.hpp"
#include "batch/support/text.hpp"
#include "pairlane/info.hpp"

namespace pairlane::service {
namespace {

using Json = nlohmann::ordered_json;

std::string table_line(const std::vector<std::string>& cells) {
  std::string line;
  for (const std::string& cell : cells) {
    const std::size_t width = line.empty() ? 14 : 9;
    line.append(width - std::min(width - 1, cell.size()), ' ').append(cell);
  }
  return line + '\n';
}

}  // namespace

std::string describe(const LoadShape& shape) {
  const auto& [protocol, curve, size, group, seed] = shape.recipe;
  const std::string unit(sample_kind(*protocol).unit);
  return std::string(info(curve).name) + ' ' + std::string(protocol->name) + ": " +
         counted(shape.jobs, "job") + (unit.empty() ? "" : " of " + counted(size, unit)) + " a request, " +
         counted(shape.connections, shape.is_stream ? "stream" : "connection");
}

std::string load_heading(const LoadShape& shape) {
  std::vector<std::string> cells = {"offered", "req/s", "jobs/s"};
  for (const Percentile& percentile : kPercentiles) cells.push_back(std::string(percentile.name) + " ms");
  cells.insert(cells.end(), {"answered", "refused", "expired", "failed", "wrong"});
  return describe(shape) + '\n' + table_line(cells);
}

LoadRow::LoadRow(const LoadShape& of_requests, const LoadStep& asked, LoadTally counted)
    : shape(of_requests), step(asked), tally(std::move(counted)) {
  std::ranges::sort(tally.latencies);
}

double LoadRow::requests_a_second() const {
  return static_cast<double>(tally.latencies.size()) / tally.seconds;
}

std::optional<double> LoadRow::milliseconds(Percentile percentile) const {
  if (tally.latencies.empty()) return std::nullopt;
  return 1000.0 * tally.latencies[(tally.latencies.size() * percentile.thousandths - 1) / 1000];
}

std::string LoadRow::text() const {
  const auto rate = [](double value) { return fixed(value, value < 100 ? 1 : 0); };
  std::vector cells = {step.rate ? rate(*step.rate) + "/s" : std::to_string(step.in_flight) + " in flight",
                       rate(requests_a_second()), rate(jobs_a_second())};
  for (const Percentile& percentile : kPercentiles) {
    const std::optional<double> latency = milliseconds(percentile);
    cells.push_back(latency ? fixed(*latency, 2) : "-");
  }
  for (const std::uint64_t count :
       {std::uint64_t{tally.latencies.size()}, tally.refused, tally.expired, tally.failed, tally.wrong})
    cells.push_back(std::to_string(count));
  return table_line(cells);
}

std::string LoadRow::json() const {
  const auto or_null = [](std::optional<double> value) { return value ? Json(*value) : Json(); };
  Json latencies;
  for (const Percentile& percentile : kPercentiles)
    latencies[percentile.name] = or_null(milliseconds(percentile));
  const detail::Recipe& recipe = shape.recipe;
  const Json object = {{"curve", info(recipe.curve).name},
                       {"kind", recipe.protocol->name},
                       {"jobs", shape.jobs},
                       {"pairs", sample_kind(*recipe.protocol).unit == "pair" ? Json(recipe.size) : Json()},
                       {"size", recipe.size},
                       {"false_percent", shape.has_verdicts() ? Json(shape.false_percent) : Json()},
                       {"stream", shape.is_stream},
                       {"connections", shape.connections},
                       {"in_flight", step.rate ? Json() : Json(step.in_flight)},
                       {"rate", or_null(step.rate)},
                       {"seconds", tally.seconds},
                       {"requests_per_second", requests_a_second()},
                       {"jobs_per_second", jobs_a_second()},
                       {"latency_ms", latencies},
                       {"answered", tally.latencies.size()},
                       {"refused", tally.refused},
                       {"expired", tally.expired},
                       {"failed", tally.failed},
                       {"wrong", tally.wrong}};
  return object.dump() + '\n';
}

}  // namespace pairlane::service
