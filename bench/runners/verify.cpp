// Times the verifiers. bench/README.md has the commands.
#include <algorithm>
#include <barrier>
#include <iostream>
#include <random>
#include <thread>

#include "bench/runners/runner.hpp"
#include "pairlane/batcher.hpp"
#include "tests/support/samples.hpp"

namespace pairlane::bench {
namespace {

using test::Samples;

// At random places, the same each time.
std::vector<int> offsets(std::size_t jobs, std::size_t false_one_in) {
  std::vector<int> all(jobs);
  if (false_one_in > 0) std::fill_n(all.begin(), (jobs + false_one_in - 1) / false_one_in, 1);
  std::ranges::shuffle(all, std::mt19937(1));  // NOLINT(cert-msc32-c,cert-msc51-cpp)
  return all;
}

// A call of the public API on all of the samples, whose items are made beforehand.
std::function<std::vector<Result<bool>>()> bind_call(const Engine& engine, const Samples& samples) {
  if (samples.workload.starts_with("bls"))
    return [&engine, suite = samples.suite(), items = Samples::signatures(samples.rows)] {
      return bls::verify(engine, suite, items);
    };
  if (samples.workload == "kzg") {
    return [&engine, items = Samples::openings(samples.rows),
            setup = PreparedG2(G2::decode(samples.curve, samples.head[0]).value())] {
      return kzg::verify(engine, items, setup);
    };
  }
  return [&engine, items = Samples::proofs(samples.rows),
          key = groth16::Key::prepare(engine, samples.key()).value()] {
    return groth16::verify(engine, key, items);
  };
}

void time_two_threads(const Samples& samples) {
  const Engine engine({.threads = 2});
  const auto call = bind_call(engine, samples);
  std::vector<Result<bool>> verdicts;
  serve(
      samples.rows.size(), [&] { verdicts = call(); },
      [&](std::size_t job) { return verdicts[job].value() ? "true" : "false"; });
}

// Each signature has a thread, which verifies it once in each pass.
void time_crowd(const std::string& file, std::size_t count) {
  const Samples samples("bls-same-message", count, [](std::size_t) { return 0; });
  write_rows(file, samples.rows);
  const Batcher batcher({.threads = 2});
  std::vector<std::uint8_t> verdicts(count);
  std::barrier turn(static_cast<std::ptrdiff_t>(count + 1));
  std::atomic<bool> is_over = false;
  std::vector<std::jthread> threads;
  threads.reserve(count);
  for (std::size_t k = 0; k < count; ++k) {
    threads.emplace_back([&, k, key = G1::decode(samples.curve, samples.rows[k][0]).value()] {
      for (turn.arrive_and_wait(); !is_over; turn.arrive_and_wait()) {
        verdicts[k] =
            batcher.verify(bls::Item(key, samples.rows[k][1], samples.rows[k][2])).get().value() ? 1 : 0;
        turn.arrive_and_wait();
      }
    });
  }
  const auto pass = [&] {
    turn.arrive_and_wait();
    turn.arrive_and_wait();
  };
  serve(count, pass, [&](std::size_t job) { return verdicts[job] != 0 ? "true" : "false"; });
  is_over = true;
  turn.arrive_and_wait();
}

void run(const std::vector<std::string>& arguments) {
  if (arguments.at(0) == "crowd") return time_crowd(arguments.at(1), std::stoul(arguments.at(2)));
  if (arguments.at(0) == "two-threads")
    return time_two_threads({arguments.at(1), std::stoul(arguments.at(2)), [](std::size_t) { return 0; }});
  const std::size_t jobs = std::stoul(arguments.at(1));
  const std::size_t batch = std::stoul(arguments.at(2));
  if (batch == 0 || jobs % batch != 0)
    throw std::invalid_argument("the jobs are not a whole number of calls");
  const std::vector<int> offset = offsets(jobs, std::stoul(arguments.at(3)));
  const std::string& bits = arguments.at(4);
  if (bits != "64" && bits != "128" && bits != "none")
    throw std::invalid_argument("there are no weights " + bits);
  const Weights weights = bits == "64" ? Weights::bits64 : (bits == "128" ? Weights::bits128 : Weights::none);
  const Samples samples(arguments.at(0), jobs, [&](std::size_t k) { return offset[k]; });
  std::vector<Row> rows = samples.rows;
  if (!samples.head.empty()) rows.insert(rows.begin(), samples.head);
  write_rows(arguments.at(5), rows);

  const Engine engine({.threads = 1});
  std::vector<bool> verdicts(jobs);
  const auto pass = [&] {
    for (std::size_t next = 0; next < jobs;) {
      const detail::Context context = detail::Access::context(engine, detail::spec_of(samples.curve));
      for (const Result<bool>& verdict :
           samples.verify(context, std::span(samples.rows).subspan(next, batch), weights)) {
        if (verdict.value() != (offset[next] == 0)) throw std::logic_error("a wrong verdict");
        verdicts[next++] = verdict.value();
      }
    }
  };
  serve(jobs, pass, [&](std::size_t job) { return verdicts[job] ? "true" : "false"; });
}

}  // namespace
}  // namespace pairlane::bench

int main(int argc, char** argv) try {
  pairlane::bench::run({argv + 1, argv + argc});
} catch (const std::exception& error) {
  std::cerr << "runner-verify: " << error.what() << '\n';
  return 2;
}
