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
#include "service/daemon/log.hpp"

namespace pairlane::service {
namespace {

using detail::Counts;
using prometheus::Counter;
using prometheus::Gauge;
using prometheus::Histogram;

constexpr std::array kRefusals = {"work", "memory", "too_large", "invalid", "weak_curve", "stopping"};
constexpr std::array kDrops = {"cancelled", "expired", "stalled", "idle"};

struct OfCurve {
  struct OfProtocol {
    Counter* values;
    Counter* errors;
    Counter* trues = nullptr;  // null if the answers are no verdicts
    Counter* falses = nullptr;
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
  Gauge* gauge(const char* name, const char* help, const prometheus::Labels& labels = {}) {
    return &prometheus::BuildGauge().Name(name).Help(help).Register(*registry).Add(labels);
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
    const auto verdicts = [&](const Protocol& protocol, const char* verdict) -> Counter* {
      if (protocol.answer_bytes != nullptr) return nullptr;
      return counter("pairlane_verdicts_total", "Jobs answered true or false.",
                     {{"curve", curve}, {"kind", std::string(protocol.name)}, {"verdict", verdict}});
    };
    OfCurve series;
    for (const Protocol* protocol : detail::kProtocols) {
      if (!protocol->runs_on(id)) continue;
      series.jobs[protocol] = {jobs(*protocol, "value"), jobs(*protocol, "error"),
                               verdicts(*protocol, "true"), verdicts(*protocol, "false")};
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
    for (const Protocol* protocol : detail::kProtocols) {
      requests[protocol] = histogram("pairlane_request_seconds", "From a request's arrival to its response.",
                                     {{"kind", std::string(protocol->name)}});
    }
    const auto lookups = [&](const char* result) {
      return counter("pairlane_cache_lookups_total", "Of points, keys and setups.", {{"result", result}});
    };
    const auto folds = [&](const char* outcome) {
      return counter("pairlane_folds_total", "Batches tested under random weights.", {{"outcome", outcome}});
    };
    counts = {{&Counts::cache_hits, lookups("hit")},
              {&Counts::cache_misses, lookups("miss")},
              {&Counts::folds_passed, folds("passed")},
              {&Counts::folds_failed, folds("failed")},
              {&Counts::fallbacks, counter("pairlane_fold_fallbacks_total",
                                           "Items checked exactly because their fold failed.", {})}};
  }

  std::shared_ptr<prometheus::Registry> registry = std::make_shared<prometheus::Registry>();
  std::map<Curve, OfCurve> curves;
  std::vector<Counter*> refusals, drops;
  std::vector<Histogram*> waits;
  std::map<const Protocol*, Histogram*> requests;
  std::vector<std::pair<std::size_t Counts::*, Counter*>> counts;
  Histogram* slices = histogram("pairlane_compute_seconds", "The time of a slice on its thread.", {});
  Gauge* work = gauge("pairlane_queued_work_seconds", "The forecast for admitted requests, on one thread.");
  Gauge* bytes = gauge("pairlane_held_bytes", "The memory charged to calls and admitted requests.");
  Gauge* calls = gauge("pairlane_open_calls", "Calls and streams in progress.");
  std::optional<prometheus::Exposer> exposer;
};

Metrics::Metrics(const Settings& settings) : series_(std::make_unique<Series>()) {
  series_->gauge("pairlane_threads", "Threads that compute.")->Set(settings.threads);
  series_->gauge("pairlane_build_info", "Always 1.", {{"version", std::string(version())}})->Set(1);
  if (settings.metrics.empty()) return;  // which spares the self-tests of curves that are never asked for
  for (const CurveInfo& curve : curves()) {
    const std::string_view backend =
        settings.backend != kAutoBackend
            ? settings.backend
            : detail::auto_backend(curve.curve, [](std::string_view text) { log(Level::warning, text); });
    if (std::ranges::count(backends(curve.curve), backend) == 0) continue;
    series_
        ->gauge("pairlane_backend_info", "Always 1: the backend for batches whose requests name none.",
                {{"curve", std::string(curve.name)}, {"backend", std::string(backend)}})
        ->Set(1);
  }
}

Metrics::~Metrics() = default;

Address Metrics::expose(const Address& numeric) {
  try {
    // A scraper that stalls holds one of the threads for no longer than this.
    series_->exposer.emplace(std::vector<std::string>{"listening_ports", numeric.text(), "num_threads", "2",
                                                      "request_timeout_ms", "3000"});
  } catch (const std::exception& error) {
    // The caller has bound the address, so the fault is the library's.
    throw std::runtime_error(fmt::format(
        "cannot serve metrics on {}: {}", numeric.text(),
        numeric.is_ipv6() ? "this system's CivetWeb library was built without IPv6; give an IPv4 address"
                          : error.what()));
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
  if (jobs.trues == nullptr) return;
  const auto trues = std::ranges::count(answers, Answer(true));
  jobs.trues->Increment(static_cast<double>(trues));
  jobs.falses->Increment(static_cast<double>(std::ssize(answers) - errors - trues));
}

void Metrics::count(Refused reason) { series_->refusals.at(static_cast<std::size_t>(reason))->Increment(); }
void Metrics::count(Dropped reason) { series_->drops.at(static_cast<std::size_t>(reason))->Increment(); }

void Metrics::observe_wait(bool is_low_priority, std::chrono::duration<double> time) {
  series_->waits.at(is_low_priority ? 1 : 0)->Observe(time.count());
}

void Metrics::observe_slice(Curve curve, const Counts& counts, std::chrono::duration<double> time) {
  const OfCurve& series = series_->curves.at(curve);
  series.lanes_filled->Increment(static_cast<double>(counts.lanes_filled));
  series.lanes->Increment(static_cast<double>(counts.lanes_offered));
  for (const auto& [count, counter] : series_->counts) counter->Increment(static_cast<double>(counts.*count));
  series_->slices->Observe(time.count());
}

void Metrics::observe_request(const Protocol& protocol, std::chrono::duration<double> time) {
  series_->requests.at(&protocol)->Observe(time.count());
}

void Metrics::set_certificate_expiry(std::chrono::system_clock::time_point time) {
  series_->gauge("pairlane_certificate_expiry_timestamp_seconds", "When the daemon's TLS certificate ends.")
      ->Set(std::chrono::duration<double>(time.time_since_epoch()).count());
}

void Metrics::set_queued_work(std::size_t nanoseconds) {
  series_->work->Set(1e-9 * static_cast<double>(nanoseconds));
}
void Metrics::set_held_bytes(std::size_t bytes) { series_->bytes->Set(static_cast<double>(bytes)); }
void Metrics::set_open_calls(std::size_t calls) { series_->calls->Set(static_cast<double>(calls)); }

}  // namespace pairlane::service
