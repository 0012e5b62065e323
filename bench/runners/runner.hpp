// What every runner does, whichever library it times. bench/README.md has the protocol.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

namespace pairlane::bench {

enum class Operation : std::uint8_t { pair, product, check };

/// How much is done to the points before the clock starts.
enum class Points : std::uint8_t { encoded, validated, prepared };

struct Workload {
  std::string curve;
  Operation operation;
  Points points;
  std::size_t pairs_per_job;
  std::size_t jobs_per_call;
  std::vector<std::uint8_t> input;  ///< uncompressed pairs, one after another
  std::string variant;
  unsigned threads;

  /// Throws unless the input is a whole number of calls.
  [[nodiscard]] std::size_t jobs(std::size_t pair_bytes) const;
};

/// Takes the arguments after the program's name. Throws std::exception if they are malformed.
Workload read_workload(std::span<char* const> arguments);

std::string to_hex(std::span<const std::uint8_t> bytes);

/// A line of a file of hex tokens.
using Token = std::vector<std::uint8_t>;
using Row = std::vector<Token>;

void write_rows(const std::string& path, std::span<const Row> rows);
std::vector<Row> read_rows(const std::string& path);

/// Prints the answers of one untimed pass over the jobs, then times passes on request until input ends.
void serve(std::size_t jobs, const std::function<void()>& pass,
           const std::function<std::string(std::size_t job)>& answer);

}  // namespace pairlane::bench
