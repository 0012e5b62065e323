#include "service/daemon/metrics.hpp"

#include <fmt/core.h>
#include <prometheus/counter.h>
#include <prometheus/exposer.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <stdexcept>
#include <vector>

#include "pairlane/info.hpp"

namespace pairlane::service {
namespace {

using prometheus::Counter;
using prometheus::Gauge;
using prometheus::Histogram;

constexpr std::array kRefusals = {"work", "memory", "too_large", "invalid", "weak_curve", "stopping"};
constexpr std::array kDrops = {"cancelled", "expired", "stalled", "idle"};

struct OfCurve {
  struct OfProtocol {
    Counter* values;
    Counter* errors;
  };
  std::map<const Protocol*, OfProtocol> jobs;
  Counter* lanes_filled = nullptr;
  Counter* lanes = nullptr;
};

}  // namespace

std::string_view label(Refused reason) { return kRefusals.at(static_cast<std::size_t>(reason)); }

// Every series is made at the start, so that a rate is defined from the first scrape.
struct Metrics::Series {
  Counter* counter(const char* name, const char* help, const prometheus::Labels& labels) {
    return &prometheus::BuildCounter().Name(name).Help(help).Register(*registry).Add(labels);
  }
  Gauge* gauge(const char* name, const char* help) {
    return &prometheus::BuildGauge().Name(name).Help(help).Register(*registry).Add({});
  }
  Histogram* histogram(const char* name, const char* help, const prometheus::Labels& labels) {
    const Histogram::BucketBoundaries seconds = {0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025,
                                                 0.05,   0.1,     0.25,   0.5,   1,      2.5,   5,    10};
    return &prometheus::BuildHistogram().Name(name).Help(help).Register(*registry).Add(labels, seconds);
  }

  OfCurve of_curve(Curve id) {
    const std::string curve(info(id).name);
    const auto jobs = [&](const Protocol& protocol, const char* outcome) {
      return counter("pairlane_jobs_total", "Jobs answered.",
                     {{"curve", curve}, {"kind", std::string(protocol.name)}, {"outcome", outcome}});
    };
    OfCurve series;
    for (const Protocol* protocol : detail::kProtocols) {
      if (protocol->runs_on(id)) series.jobs[protocol] = {jobs(*protocol, "value"), jobs(*protocol, "error")};
    }
    series.lanes_filled =
        counter("pairlane_lanes_filled_total", "Lanes that held a job's work.", {{"curve", curve}});
    series.lanes = counter("pairlane_lanes_total", "Lanes of all Miller loops and final exponentiations.",
                           {{"curve", curve}});
    return series;
  }

  Series() {
    for (const CurveInfo& curve : pairlane::curves()) curves[curve.curve] = of_curve(curve.curve);
    for (const char* reason : kRefusals)
      refusals.push_back(counter("pairlane_refusals_total", "Requests refused.", {{"reason", reason}}));
    for (const char* reason : kDrops)
      drops.push_back(counter("pairlane_dropped_calls_total", "Calls cut short.", {{"reason", reason}}));
    for (const char* priority : {"normal", "low"}) {
      waits.push_back(histogram("pairlane_queue_seconds", "From a request's admission to its first slice.",
                                {{"priority", priority}}));
    }
  }

  std::shared_ptr<prometheus::Registry> registry = std::make_shared<prometheus::Registry>();
  std::map<Curve, OfCurve> curves;
  std::vector<Counter*> refusals, drops;
  std::vector<Histogram*> waits;
  Histogram* slices = histogram("pairlane_compute_seconds", "The time of a slice on its thread.", {});
  Gauge* work = gauge("pairlane_queued_work_seconds", "The forecast for admitted requests, on one thread.");
  Gauge* bytes = gauge("pairlane_held_bytes", "The memory charged to calls and admitted requests.");
  Gauge* calls = gauge("pairlane_open_calls", "Calls and streams in progress.");
  std::optional<prometheus::Exposer> exposer;
};

Metrics::Metrics(unsigned threads) : series_(std::make_unique<Series>()) {
  series_->gauge("pairlane_threads", "Threads that compute.")->Set(threads);
}

Metrics::~Metrics() = default;

Address Metrics::expose(const Address& numeric) {
  try {
    // A scraper that stalls holds one of the threads for no longer than this.
    series_->exposer.emplace(std::vector<std::string>{"listening_ports", numeric.text(), "num_threads", "2",
                                                      "request_timeout_ms", "3000"});
  } catch (const std::exception& error) {
    throw std::runtime_error(fmt::format("cannot listen on {}: {}", numeric.text(), error.what()));
  }
  series_->exposer->RegisterCollectable(series_->registry);
  return {.host = numeric.host,
          .port = static_cast<std::uint16_t>(series_->exposer->GetListeningPorts().at(0))};
}

void Metrics::count_answers(const Parameters& parameters, std::span<const Answer> answers) {
  const auto errors = std::ranges::count_if(
      answers, [](const Answer& answer) { return std::holds_alternative<Error>(answer); });
  const OfCurve::OfProtocol& jobs = series_->curves.at(parameters.curve).jobs.at(parameters.protocol);
  jobs.values->Increment(static_cast<double>(std::ssize(answers) - errors));
  jobs.errors->Increment(static_cast<double>(errors));
}

void Metrics::count(Refused reason) { series_->refusals.at(static_cast<std::size_t>(reason))->Increment(); }
void Metrics::count(Dropped reason) { series_->drops.at(static_cast<std::size_t>(reason))->Increment(); }

void Metrics::observe_wait(bool is_low_priority, std::chrono::duration<double> time) {
  series_->waits.at(is_low_priority ? 1 : 0)->Observe(time.count());
}

void Metrics::observe_slice(Curve curve, detail::LaneCount lanes, std::chrono::duration<double> time) {
  const OfCurve& series = series_->curves.at(curve);
  series.lanes_filled->Increment(static_cast<double>(lanes.filled));
  series.lanes->Increment(static_cast<double>(lanes.offered));
  series_->slices->Observe(time.count());
}

void Metrics::set_queued_work(std::size_t nanoseconds) {
  series_->work->Set(1e-9 * static_cast<double>(nanoseconds));
}
void Metrics::set_held_bytes(std::size_t bytes) { series_->bytes->Set(static_cast<double>(bytes)); }
void Metrics::set_open_calls(std::size_t calls) { series_->calls->Set(static_cast<double>(calls)); }

}  // namespace pairlane::service
