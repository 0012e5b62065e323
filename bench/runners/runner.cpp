#include "bench/runners/runner.hpp"

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <fstream>
#include <initializer_list>
#include <iostream>
#include <sstream>
#include <stdexcept>
#include <string_view>

#include "batch/support/hex.hpp"

namespace pairlane::bench {
namespace {

template <class Enum>
Enum parse(std::string_view word, std::initializer_list<std::string_view> names) {
  const auto* found = std::find(names.begin(), names.end(), word);
  if (found == names.end()) throw std::invalid_argument("unknown word: " + std::string(word));
  return static_cast<Enum>(found - names.begin());
}

std::vector<std::uint8_t> read_file(const std::filesystem::path& path) {
  std::vector<std::uint8_t> bytes(std::filesystem::file_size(path));
  std::ifstream file(path, std::ios::binary);
  if (!file.read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes))) {
    throw std::runtime_error("cannot read " + path.string());
  }
  return bytes;
}

}  // namespace

std::size_t Workload::jobs(std::size_t pair_bytes) const {
  const std::size_t call_bytes = pair_bytes * pairs_per_job * jobs_per_call;
  if (call_bytes == 0 || input.empty() || input.size() % call_bytes != 0) {
    throw std::invalid_argument("the input is not a whole number of calls");
  }
  return input.size() / call_bytes * jobs_per_call;
}

Workload read_workload(std::span<char* const> arguments) {
  if (arguments.size() != 8) {
    throw std::invalid_argument("expected CURVE OPERATION POINTS PAIRS BATCH FILE VARIANT THREADS");
  }
  return {.curve = arguments[0],
          .operation = parse<Operation>(arguments[1], {"pair", "product", "check"}),
          .points = parse<Points>(arguments[2], {"encoded", "validated", "prepared"}),
          .pairs_per_job = std::stoul(arguments[3]),
          .jobs_per_call = std::stoul(arguments[4]),
          .input = read_file(arguments[5]),
          .variant = arguments[6],
          .threads = static_cast<unsigned>(std::stoul(arguments[7]))};
}

std::string to_hex(std::span<const std::uint8_t> bytes) {
  std::string hex;
  append_hex(hex, bytes);
  return hex;
}

void write_rows(const std::string& path, std::span<const Row> rows) {
  std::ofstream file(path);
  file.exceptions(std::ios::failbit | std::ios::badbit);
  for (const Row& row : rows) {
    for (const Token& token : row) file << to_hex(token) << ' ';
    file << '\n';
  }
  file.close();
}

std::vector<Row> read_rows(const std::string& path) {
  std::ifstream file(path);
  std::vector<Row> rows;
  for (std::string line; std::getline(file, line);) {
    std::istringstream tokens(line);
    Row& row = rows.emplace_back();
    for (std::string token; tokens >> token;) append_from_hex(row.emplace_back(), token);
  }
  if (rows.empty()) throw std::runtime_error("cannot read " + path);
  return rows;
}

void serve(std::size_t jobs, const std::function<void()>& pass,
           const std::function<std::string(std::size_t job)>& answer) {
  using Clock = std::chrono::steady_clock;

  pass();
  for (std::size_t job = 0; job < jobs; ++job) std::cout << answer(job) << '\n';
  std::cout.flush();

  for (double window = 0; std::cin >> window;) {
    const Clock::time_point start = Clock::now();
    double elapsed = 0;
    std::size_t done = 0;
    do {
      pass();
      done += jobs;
      elapsed = std::chrono::duration<double>(Clock::now() - start).count();
    } while (elapsed < window);
    std::cout << elapsed / static_cast<double>(done) << '\n' << std::flush;
  }
}

}  // namespace pairlane::bench
