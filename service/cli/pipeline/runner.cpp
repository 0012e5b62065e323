#include "service/cli/pipeline/runner.hpp"

#include <algorithm>
#include <memory>

#include "service/cli/output/output.hpp"

namespace pairlane::service {
namespace {

// One chunk being computed, one queued behind it so that no core idles, and one being read or written.
constexpr unsigned kChunksPerEngine = 3;
constexpr unsigned kMaxChunksAtOnce = 192;

auto prepare(const Engine& engine, const Parameters& parameters) try {
  return bind_protocol(engine, parameters);
} catch (const std::invalid_argument& error) {
  throw BadParameters(error.what());
}

}  // namespace

Runner make_runner(const RunnerFlags& flags, const Parameters& parameters, std::size_t cache_bytes) {
  if (flags.server.servers) {
    if (!parameters.record().empty()) prepare(Engine({.threads = 1}), parameters);
    // By default a chunk may take as long as it needs: pings find a daemon that has gone silent.
    const Daemons daemons = remote().connect(flags.server.options(flags.backend, std::chrono::years(1)));
    return {.run = std::bind_front(daemons.answer, std::cref(parameters)),
            .chunks_at_once = std::min(kChunksPerEngine * daemons.addresses, kMaxChunksAtOnce)};
  }
  require_backend(parameters.curve, flags.backend);
  const auto engine = std::make_shared<const Engine>(
      Options{.threads = flags.threads, .backend = flags.backend, .cache_bytes = cache_bytes, .warn = note});
  return {.run = [engine, run = prepare(*engine, parameters)](Records& jobs) { return run(jobs); },
          .threads_per_chunk = engine->threads(),
          .chunks_at_once = engine->threads() == 1 ? 1 : kChunksPerEngine};
}

}  // namespace pairlane::service
