#include "service/cli/commands/gen.hpp"

#include <algorithm>

#include "batch/api/generate.hpp"
#include "batch/api/names.hpp"
#include "pairlane/info.hpp"
#include "service/cli/output/format.hpp"
#include "service/cli/output/output.hpp"
#include "service/cli/output/progress.hpp"

namespace pairlane::service {
namespace {

constexpr std::size_t kPairsPerChunk = 4096;

void append_job(std::string& out, const CurveInfo& curve, Bytes packed) {
  while (!packed.empty()) {
    for (const std::size_t size : {curve.g1_bytes, curve.g2_bytes}) {
      append_hex(out, packed.first(size));
      packed = packed.subspan(size);
      out += packed.empty() ? '\n' : ' ';
    }
  }
}

}  // namespace

void print_random_jobs(const GenFlags& flags) {
  const Curve curve = parse_curve(flags.curve);
  note_if_broken(curve);
  const Engine engine({.threads = flags.threads, .warn = note});
  const std::size_t jobs_per_chunk = std::max<std::size_t>(1, kPairsPerChunk / flags.pairs);

  Progress progress(true);
  std::string text;
  for (std::uint64_t done = 0; done < flags.count;) {
    const std::size_t count = std::min<std::uint64_t>(jobs_per_chunk, flags.count - done);
    text.clear();
    for (const auto& job : detail::generate_jobs(engine, curve, flags.seed, done, count, flags.pairs)) {
      append_job(text, info(curve), job);
    }
    done += count;
    progress.write(text, count, static_cast<double>(done) / static_cast<double>(flags.count));
  }
}

}  // namespace pairlane::service
