// Reproducible jobs of every protocol, for `pairlane gen`, `pairlane load` and tests. Their points have known
// logarithms, so they are test data and protect nothing.
#pragma once

#include <memory>
#include <string>

#include "batch/protocols/protocol.hpp"
#include "pairlane/engine.hpp"

namespace pairlane::detail {

// Names an endless sequence of jobs. Their bytes depend on nothing else.
struct Recipe {
  const Protocol* protocol;
  Curve curve;
  std::size_t size;         // of a job, in its kind's unit
  Group group = Group::g1;  // of a sum's points, or of BLS keys on bls12-381
  std::uint64_t seed = 1;
};

// One job, as the tokens of its line of input. Points are in the standard encoding.
using Sample = std::vector<ByteVector>;

class Sampler {
 public:
  virtual ~Sampler() = default;

  // Jobs `first` to `first + count - 1`. If they get verdicts, those are verdict().
  [[nodiscard]] virtual std::vector<Sample> make(std::uint64_t first, std::size_t count) const = 0;
  [[nodiscard]] virtual bool verdict() const { return true; }
  // Adds `offset` times a generator to one point of the job. A true one becomes false, and stays well formed.
  virtual void shift(Sample& sample, int offset) const = 0;

  // These point into the sampler, and into the sample.
  [[nodiscard]] virtual Parameters parameters(Weights weights) const = 0;
  virtual void add_job(const Sample& sample, Records& jobs) const = 0;

  // Writes the job as the command reads it.
  virtual void append_line(const Sample& sample, std::string& text) const;
  // The file that the command needs beside those lines, if any.
  [[nodiscard]] virtual std::string key_file() const { return {}; }
};

struct SampleKind {
  const Protocol& protocol;
  std::string_view unit;  // what a job's size counts, such as "pair"; empty if all jobs are alike
  std::size_t usual_size;
  // The curve must be one of the protocol's, and the engine must outlive the sampler.
  std::unique_ptr<Sampler> (*sampler)(const Engine&, const Recipe&);
  std::size_t weight = 1;  // of a job of size 1, where a pair weighs 1
};

const SampleKind& sample_kind(const Protocol& protocol);

// Picks `percent` of every hundred jobs, evenly spaced as in Bresenham's line: for 25, jobs 3, 7, 11 and so
// on.
constexpr bool is_among(unsigned percent, std::uint64_t job) {
  return (job % 100 + 1) * percent % 100 < percent;
}

}  // namespace pairlane::detail
