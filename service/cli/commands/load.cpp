#include "service/cli/commands/load.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <stdexcept>
#include <system_error>

#include "batch/api/names.hpp"
#include "batch/support/text.hpp"
#include "service/cli/load/plot.hpp"
#include "service/cli/load/report.hpp"
#include "service/cli/output/output.hpp"

namespace pairlane::service {
namespace {

constexpr std::chrono::seconds kDefaultTimeout{30};
// Of the closed loop's throughput. They crowd where the curve bends.
constexpr std::array kSweep = {0.05, 0.2, 0.35, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 1.0, 1.1};

LoadShape shape_of(const LoadFlags& flags) {
  if (flags.kind == Kind::pair && flags.pairs > 1)
    throw std::invalid_argument("--kind pair takes one pair a job, not " + std::to_string(flags.pairs));
  if (flags.rates.empty() && flags.in_flight < flags.connections)
    throw std::invalid_argument("--in-flight is over all connections, so it must be at least --connections");
  if (!flags.plot.empty() && flags.rates.empty() && !flags.sweep)
    throw std::invalid_argument("--plot needs --sweep or --rate");
  const std::size_t usual_pairs = flags.kind == Kind::pair ? 1 : 2;
  return {.curve = parse_curve(flags.curve),
          .kind = flags.kind,
          .jobs = flags.jobs,
          .pairs = flags.pairs > 0 ? flags.pairs : usual_pairs,
          .connections = flags.connections};
}

void write_file(const std::string& path, const std::string& text, std::ios::openmode mode) {
  std::ofstream file(path, mode);
  file << text;
  file.close();
  if (!file) throw std::system_error(errno, std::generic_category(), "cannot write " + quote(path));
}

}  // namespace

Outcome run_load(const LoadFlags& flags) {
  const LoadShape shape = shape_of(flags);
  const ClientOptions options = flags.server.options(flags.backend, kDefaultTimeout);
  if (!flags.plot.empty())
    write_file(flags.plot, "", std::ios::app);  // better to fail now than after a sweep
  note_if_broken(shape.curve);
  const LoadGenerator generate = remote().prepare_load(options, shape);
  if (flags.format == Format::text) write_output(load_heading(shape));

  std::vector<LoadRow> rows;
  Outcome outcome = Outcome::answered;
  const auto measure = [&](std::optional<double> rate) {
    const LoadStep step{std::chrono::milliseconds(flags.duration_ms), flags.in_flight, rate};
    const LoadRow& row = rows.emplace_back(shape, step, generate(step));
    write_output(flags.format == Format::text ? row.text() : row.json());
    if (row.tally.failed > 0) note("the first failure: " + row.tally.first_failure);
    if (row.tally.failed + row.tally.expired > 0) outcome = std::max(outcome, Outcome::some_false);
    if (row.tally.wrong > 0) outcome = Outcome::some_error;
    return row.requests_a_second();
  };

  for (const unsigned rate : flags.rates) measure(rate);
  if (const double peak = flags.rates.empty() ? measure({}) : 0; flags.sweep) {
    if (peak == 0) throw std::runtime_error("no request was answered, so there is no rate to sweep up to");
    for (const double fraction : kSweep) measure(fraction * peak);
  }
  if (!flags.plot.empty()) write_file(flags.plot, plot_load(rows), std::ios::trunc);
  return outcome;
}

}  // namespace pairlane::service
