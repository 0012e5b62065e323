#include "service/cli/pipeline/runner.hpp"

#include <algorithm>
#include <memory>

#include "batch/api/names.hpp"
#include "batch/runtime/context.hpp"
#include "service/cli/output/output.hpp"

namespace pairlane::service {
namespace {

// One chunk being computed, one queued behind it so that no core idles, and one being read or written.
constexpr unsigned kChunksPerEngine = 3;
constexpr unsigned kMaxChunksAtOnce = 192;

}  // namespace

Runner hire(const WorkFlags& flags, Curve curve, Encoding encoding, Weights weights,
            std::size_t cache_bytes) {
  if (flags.server.servers) {
    // By default a chunk may take as long as it needs: pings find a daemon that has gone silent.
    const ClientOptions options = flags.server.options(flags.backend, std::chrono::years(1));
    RemoteSolver solver = remote().stream_to(options, curve, encoding, weights);
    return {.solve = std::move(solver.solve),
            .verify = std::move(solver.verify),
            .threads_per_chunk = 1,
            .chunks_at_once = std::min(kChunksPerEngine * solver.streams, kMaxChunksAtOnce)};
  }
  require_backend(curve, flags.backend);
  const auto engine = std::make_shared<const Engine>(
      Options{.threads = flags.threads, .backend = flags.backend, .cache_bytes = cache_bytes, .warn = note});
  return {.solve = [=](Kind kind, auto jobs) { return solve(*engine, curve, encoding, kind, jobs, weights); },
          .verify =
              [=](const Claims& claims) {
                return verify(detail::Access::context(*engine, detail::spec_of(curve)), claims, weights);
              },
          .threads_per_chunk = engine->threads(),
          .chunks_at_once = engine->threads() == 1 ? 1 : kChunksPerEngine};
}

}  // namespace pairlane::service
