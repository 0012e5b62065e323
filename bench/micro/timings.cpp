// Times each operation of each backend's table on full vectors. `each` is the time for one item.
#include <benchmark/benchmark.h>

#include <functional>
#include <set>
#include <string>

#include "bench/micro/operations.hpp"
#include "bench/micro/timing.hpp"
#include "core/papers/eta/layout.hpp"

namespace {

using namespace pairlane;        // NOLINT(google-build-using-namespace)
using namespace pairlane::core;  // NOLINT(google-build-using-namespace)

// Each count is enough to hide the loading of the operands.
struct FieldTiming {
  const char* name;
  FieldOperation operation;
  size_t count;
};
constexpr FieldTiming kFieldTimings[] = {{"field/add", FieldOperation::add, 16384},
                                         {"field/multiply", FieldOperation::multiply, 512},
                                         {"field/invert", FieldOperation::invert, 8}};
constexpr FieldTiming kEtaTimings[] = {{"field/frobenius", FieldOperation::frobenius, 4096},
                                       {"field/inverse_frobenius", FieldOperation::inverse_frobenius, 4096}};
constexpr FieldTiming kAteTimings[] = {{"field/square", FieldOperation::square, 512},
                                       {"field/scale", FieldOperation::scale, 512}};

// Dependent additions, which take a cycle each. A virtual machine has no other count of the core's own
// cycles.
PAIRLANE_FLAT_KERNEL void clock_cycle(benchmark::State& state) {
  constexpr size_t kAdditions = 64;
  const auto step = opaque(Word{1});
  Word sum = 0;
  while (state.KeepRunning()) unroll<kAdditions>([&](auto) { sum = opaque(sum + step); });
  benchmark::DoNotOptimize(sum);
  state.counters["each"] = {kAdditions,
                            benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert};
}
BENCHMARK(clock_cycle);

void register_backend(const CurveSpec& curve, const Backend& backend) {
  const auto add = [&](const std::string& operation, const std::function<size_t(Operations&)>& work) {
    const std::string name = std::string(curve.name) + "/" + std::string(backend.name) + "/" + operation;
    benchmark::RegisterBenchmark(name.c_str(), [&curve, &backend, work](benchmark::State& state) {
      Operations operations(curve, backend.ops());
      bench::time_items(state, [&] { return work(operations); });
    })->Unit(benchmark::kMicrosecond);
  };
  const PairingOps& ops = backend.ops();
  add("miller/one", [](Operations& x) { return x.miller(1, 1, 0); });
  add("final/one", [](Operations& x) { return x.final_exponentiation(1); });
  if (!curve.symmetric) {
    add("miller/many", [](Operations& x) { return x.miller(kMaxStrandPairs, 1, 0); });
    add("miller/product", [](Operations& x) { return x.miller(1, kMaxStrandPairs, 0); });
    add("miller/prepared", [](Operations& x) { return x.miller(1, 0, kMaxStrandPairs); });
    add("prepare", [](Operations& x) { return x.prepare(); });
  }
  for (const Group group : {Group::g1, Group::g2}) {
    if (curve.symmetric && group == Group::g2) break;
    const std::string suffix = group == Group::g1 ? "/g1" : "/g2";
    if (ops.of(group).decompress != nullptr)
      add("decompress" + suffix, [group](Operations& x) { return x.decompress(group); });
    if (ops.of(group).check_subgroup != nullptr)
      add("subgroup" + suffix, [group](Operations& x) { return x.check_subgroup(group); });
  }
  if (ops.iterate == nullptr) return;
  const auto add_all = [&](std::span<const FieldTiming> timings) {
    for (const FieldTiming& timing : timings)
      add(timing.name, [&timing](Operations& x) { return x.iterate(timing.operation, timing.count); });
  };
  add_all(kFieldTimings);
  add_all(curve.symmetric ? kEtaTimings : kAteTimings);
}

}  // namespace

int main(int argc, char** argv) {
  for (const CurveSpec& curve : curve_specs()) {
    std::set<std::string_view> names;
    for (const Backend& backend : curve.backends) {
      if (cpu_has(backend.needs) && names.insert(backend.name).second) register_backend(curve, backend);
    }
  }
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
