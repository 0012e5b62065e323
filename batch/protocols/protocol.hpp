// What a row of the table of protocols says. The daemon, its client and the command work from this alone.
#pragma once

#include <algorithm>
#include <string_view>

#include "batch/protocols/records.hpp"

namespace pairlane::detail {

class Context;
struct Protocol;

// All that the jobs of a batch have in common.
struct Parameters {
  const Protocol* protocol;
  Curve curve;
  Encoding encoding;
  Weights weights;
  Records fields = {};  // one record, such as a key, a setup or a tag; or none, if the protocol has no fields

  [[nodiscard]] Record record() const { return fields.size() > 0 ? fields[0] : Record(); }
};

// A protocol with its parameters validated and prepared. It owns all that it needs, and threads may share it.
struct PreparedProtocol {
  // Gives each job a verdict, bytes or an error. Every job has been given a cost.
  std::function<std::vector<Answer>(const Context&, std::span<const Record> jobs, Weights)> run;
  std::size_t bytes = 0;  // of memory
};

// For a protocol whose jobs are products of pairs. Without weights, such jobs share lanes as jobs of one
// protocol, and a long one can be computed in parts.
struct Splitting {
  const Protocol* computed_as;
  // Adds to `parts` the job that is made of some of a job's pairs.
  void (*cut)(const Parameters&, Record job, std::size_t first, std::size_t count, Records& parts);
  Blob (*merge)(Curve, const Blob& a, const Blob& b);
  // Makes the job's own answer of what all its parts came to.
  Answer (*finish)(Curve, Blob value);
};

struct Protocol {
  std::string_view name;
  std::span<const Curve> curves;  // empty if it runs on all
  // They are named as in the proto.
  std::span<const std::string_view> parameter_fields, job_fields;

  // Throws std::invalid_argument for parameters that are invalid.
  PreparedProtocol (*prepare)(const Context&, const Parameters&);
  // About how many pairs of a product the job costs, beside the work that every job has. It is quick, so it
  // validates no point. It gives an error for a job of the wrong shape.
  Result<std::size_t> (*cost)(const Parameters&, Record job);
  std::size_t (*answer_bytes)(Curve) = nullptr;  // null if the answers are verdicts
  const Splitting* splitting = nullptr;

  [[nodiscard]] bool runs_on(Curve curve) const {
    return curves.empty() || std::ranges::count(curves, curve) > 0;
  }
};

inline constexpr Curve kOnlyBls12381[] = {Curve::bls12_381};

}  // namespace pairlane::detail
