#include <algorithm>
#include <array>

#include "batch/support/number.hpp"
#include "service/cli/commands/commands.hpp"
#include "service/cli/commands/sample_flags.hpp"
#include "service/cli/load/report.hpp"
#include "service/cli/output/output.hpp"
#include "service/wire/limits.hpp"

namespace pairlane::service {
namespace {

constexpr const char* kLoadExamples =
    R"(Every answer is checked. With --rate, latency runs from when a request was due.
The jobs repeat, so start the daemon with --cache-mb 0 to measure unseen points.

Exit status: 0 if every request was answered or refused; 1 if some expired or
failed; 2 after a wrong answer or any other error.

Examples:
  pairlane load --server 127.0.0.1:50051 --in-flight 64
  pairlane load --server 127.0.0.1:50051 --kind pair --jobs 256 --rate 10,20,40
  pairlane load --server 127.0.0.1:50051 --kind bls --false-percent 1 --stream
  pairlane load --server 127.0.0.1:50051 --sweep --plot latency.svg)";

struct Flags : SampleFlags {
  ServerFlags server;
  std::string backend = "auto";
  std::optional<Weights> weights;
  std::size_t jobs = 1;
  bool is_stream = false;
  unsigned connections = 1;
  unsigned in_flight = 64;
  std::vector<unsigned> rates;
  bool sweep = false;
  unsigned duration_ms = 5000;
  bool as_json = false;
  std::string plot;
};

constexpr std::chrono::seconds kDefaultTimeout{30};
// The rates of a sweep, as fractions of the closed loop's throughput. They are densest near saturation.
constexpr std::array kSweep = {0.05, 0.2, 0.35, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 1.0, 1.1};

LoadShape shape_of(const Flags& flags) {
  if (flags.rates.empty() && flags.in_flight < flags.connections)
    throw std::invalid_argument("--in-flight is over all connections, so it must be at least --connections");
  if (!flags.plot.empty() && flags.rates.empty() && !flags.sweep)
    throw std::invalid_argument("--plot needs --sweep or --rate");
  const detail::Recipe recipe = flags.recipe(Curve::bn254);
  const Protocol& protocol = *recipe.protocol;
  const bool has_verdicts = protocol.answer_bytes == nullptr;
  refuse_unless(has_verdicts, flags.weights.has_value(), "--weights", protocol);
  // A quarter of the products are not 1, so a daemon that gives one answer to all of them is caught.
  const bool is_product = &protocol == &detail::kCheck || &protocol == &detail::kProduct;
  return {
      .recipe = recipe,
      .false_percent = flags.false_percent.value_or(is_product ? 25 : 0),
      .weights = flags.weights.value_or(has_verdicts && !is_product ? Weights::bits64 : Weights::none),
      .jobs = flags.jobs,
      .connections = flags.connections,
      .is_stream = flags.is_stream,
      .most_requests = flags.rates.empty()
                           ? SIZE_MAX
                           : divide_up(std::size_t{std::ranges::max(flags.rates)} * flags.duration_ms, 1000)};
}

// Prints a row for each step. A wrong answer gives some_error, and an expired or failed request some_false.
Outcome run_load(const Flags& flags) {
  const LoadShape shape = shape_of(flags);
  const ClientOptions options = flags.server.options(flags.backend, kDefaultTimeout);
  if (!flags.plot.empty())
    write_file(flags.plot, "", std::ios::app);  // better to fail now than after a sweep
  note_if_broken(shape.recipe.curve);
  const LoadGenerator generate = remote().prepare_load(options, shape);
  if (!flags.as_json) write_output(load_heading(shape));

  std::vector<LoadRow> rows;
  Outcome outcome = Outcome::answered;
  const auto measure = [&](std::optional<double> rate) {
    const LoadStep step{std::chrono::milliseconds(flags.duration_ms), flags.in_flight, rate};
    const LoadRow& row = rows.emplace_back(shape, step, generate(step));
    write_output(flags.as_json ? row.json() : row.text());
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
  if (!flags.plot.empty()) write_file(flags.plot, plot_load(rows));
  return outcome;
}

}  // namespace

void add_load(CLI::App& parent, Outcome& outcome) {
  const auto flags = std::make_shared<Flags>();
  CLI::App& command = add_command(parent, "load", "Measure the throughput and latency of daemons",
                                  kLoadExamples, [&outcome, flags] { outcome = run_load(*flags); });
  add_server(command, flags->server, "The daemons", "30000").required();
  add_sample_flags(command, *flags, "default bn254", "25 for check, otherwise 0");
  add_weights(
      command, [flags](Weights weights) { flags->weights = weights; }, "64; none for check");
  add_number(command, "--jobs", flags->jobs, 1, kMaxJobsPerRequest, "Jobs in a request (default 1)");
  add_switch(command, "--stream", flags->is_stream, "Send on one stream for each connection, not as calls");
  add_option(command, "--backend", "NAME", flags->backend, "One of the daemons' (default auto)");
  add_number(command, "--connections", flags->connections, 1, 1024, "To each daemon (default 1)");
  add_number(command, "--duration-ms", flags->duration_ms, 1, kDayMs, "Of each step (default 5000)");
  const Flag in_flight = add_number(command, "--in-flight", flags->in_flight, 1, 50'000,
                                    "Closed loop: requests kept in flight (default 64)");
  const Flag sweep = add_switch(command, "--sweep", flags->sweep,
                                "A closed loop, then open loops from 5% to 110% of its rate");
  const auto store_rates = [flags](const std::string& list) {
    for (const auto rate : split(list, ','))
      flags->rates.push_back(parse_number("--rate", rate, 1, 10'000'000));
  };
  add_option(command, "--rate", "N,...", store_rates, "Open loop: requests a second, a step for each")
      .excludes(in_flight)
      .excludes(sweep);
  add_text(command, "--plot", "FILE", flags->plot, "Draw latency against throughput, as SVG");
  add_switch(command, "--json", flags->as_json, "Print each step as a JSON object");
}

}  // namespace pairlane::service
