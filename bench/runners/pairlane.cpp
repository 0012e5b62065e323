// Times pairlane through its public API. VARIANT is a backend, `auto`, or `single-calls` for no Engine.
//
// It also serves the driver with two more commands:
//   describe                     the curves, their backends and the compiler, as JSON
//   generate CURVE JOBS PAIRS    packed jobs, on standard output
#include "pairlane/pairlane.hpp"

#include <iostream>
#include <iterator>
#include <nlohmann/json.hpp>

#include "batch/api/generate.hpp"
#include "batch/api/names.hpp"
#include "bench/runners/runner.hpp"

namespace pairlane::bench {
namespace {

constexpr std::uint64_t kSeed = 1;

template <class T>
std::vector<T> values(const std::vector<Result<T>>& results) {
  std::vector<T> unwrapped;
  unwrapped.reserve(results.size());
  for (const Result<T>& result : results) unwrapped.push_back(result.value());
  return unwrapped;
}

/// The workload's points in the form that it asks for, and the views of them that calls take.
struct Inputs {
  explicit Inputs(const Workload& workload) : curve(parse_curve(workload.curve)) {
    const std::size_t g1_bytes = info(curve).g1_bytes;
    const std::size_t pair_bytes = g1_bytes + info(curve).g2_bytes;
    const std::size_t job_count = workload.jobs(pair_bytes);

    std::vector<Bytes> encoded_g1;
    std::vector<Bytes> encoded_g2;
    for (Bytes rest = workload.input; !rest.empty(); rest = rest.subspan(pair_bytes)) {
      encoded_g1.push_back(rest.first(g1_bytes));
      encoded_g2.push_back(rest.first(pair_bytes).subspan(g1_bytes));
    }
    if (workload.points == Points::encoded) {
      view_as_pairs(encoded_g1, encoded_g2);
    } else {
      const Engine engine({.threads = 1});
      g1 = values(engine.decode_g1(curve, encoded_g1));
      g2 = values(engine.decode_g2(curve, encoded_g2));
      if (workload.points == Points::validated) {
        view_as_pairs(g1, g2);
      } else {
        prepared = engine.prepare(g2);
        view_as_pairs(g1, prepared);
      }
    }
    for (std::size_t job = 0; job < job_count; ++job) {
      jobs.emplace_back(std::span(pairs).subspan(job * workload.pairs_per_job, workload.pairs_per_job));
    }
  }
  Inputs(const Inputs&) = delete;  // a copy's views would name the original's points

  void view_as_pairs(const auto& left, const auto& right) {
    for (std::size_t i = 0; i < left.size(); ++i) pairs.push_back({left[i], right[i]});
  }

  Curve curve;
  std::vector<G1> g1;
  std::vector<G2> g2;
  std::vector<PreparedG2> prepared;
  std::vector<Pair> pairs;
  std::vector<Job> jobs;
};

std::string to_text(const Result<Gt>& answer) { return to_hex(answer.value().encode()); }
std::string to_text(const Result<bool>& answer) { return answer.value() ? "true" : "false"; }

/// `call(job)` answers one job.
void serve_single_calls(const Inputs& inputs, const auto& call) {
  std::vector<decltype(call(0))> answers;
  const auto pass = [&] {
    answers.clear();
    for (std::size_t job = 0; job < inputs.jobs.size(); ++job) answers.push_back(call(job));
  };
  serve(inputs.jobs.size(), pass, [&](std::size_t job) { return to_text(answers[job]); });
}

/// `call(batch)` answers a span of `size` jobs.
template <class T>
void serve_batches(const std::vector<T>& jobs, std::size_t size, const auto& call) {
  std::vector<decltype(call(jobs))> answers(jobs.size() / size);
  const auto pass = [&] {
    for (std::size_t i = 0; i < answers.size(); ++i)
      answers[i] = call(std::span(jobs).subspan(i * size, size));
  };
  serve(jobs.size(), pass, [&](std::size_t job) { return to_text(answers[job / size][job % size]); });
}

void time_single_calls(const Workload& workload) {
  const Inputs in(workload);
  if (workload.operation == Operation::check) {
    serve_single_calls(in, [&](std::size_t job) { return check(in.curve, in.jobs[job]); });
  } else if (workload.operation == Operation::pair && workload.points == Points::validated) {
    serve_single_calls(in, [&](std::size_t job) { return Result<Gt>(pair(in.g1[job], in.g2[job])); });
  } else {
    serve_single_calls(in, [&](std::size_t job) { return product(in.curve, in.jobs[job]); });
  }
}

void time_engine(const Workload& workload) {
  const Inputs in(workload);
  // With no cache, a pass cannot profit from the one before.
  const Engine engine({.threads = workload.threads, .backend = workload.variant, .cache_bytes = 0});
  const std::size_t size = workload.jobs_per_call;
  switch (workload.operation) {
    case Operation::pair:
      return serve_batches(in.pairs, size, [&](std::span<const Pair> b) { return engine.pair(in.curve, b); });
    case Operation::product:
      return serve_batches(in.jobs, size,
                           [&](std::span<const Job> b) { return engine.product(in.curve, b); });
    case Operation::check:
      return serve_batches(in.jobs, size, [&](std::span<const Job> b) { return engine.check(in.curve, b); });
  }
}

void describe() {
  nlohmann::json description = {{"version", version()}, {"compiler", PAIRLANE_COMPILER}};
  for (const CurveInfo& curve : curves()) {
    description["curves"][std::string(curve.name)] = {
        {"backends", backends(curve.curve)}, {"g1_bytes", curve.g1_bytes}, {"g2_bytes", curve.g2_bytes}};
  }
  std::cout << description << '\n';
}

void generate(Curve curve, std::size_t jobs, std::size_t pairs) {
  for (const std::vector<std::uint8_t>& job : detail::generate_jobs(Engine(), curve, kSeed, 0, jobs, pairs)) {
    std::cout.write(reinterpret_cast<const char*>(job.data()), std::ssize(job));
  }
}

void run(std::span<char* const> arguments) {
  const std::string_view command = arguments.empty() ? "" : arguments[0];
  if (command == "describe") return describe();
  if (command == "generate" && arguments.size() == 4) {
    return generate(parse_curve(arguments[1]), std::stoul(arguments[2]), std::stoul(arguments[3]));
  }
  const Workload workload = read_workload(arguments);
  return workload.variant == "single-calls" ? time_single_calls(workload) : time_engine(workload);
}

}  // namespace
}  // namespace pairlane::bench

int main(int argc, char** argv) try {
  pairlane::bench::run({argv + 1, argv + argc});
} catch (const std::exception& error) {
  std::cerr << argv[0] << ": " << error.what() << '\n';
  return 2;
}
