// A row of the table of protocols. The daemon, its client and the command know a protocol only by its row.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>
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
  // These two are for jobs that stay in this process. Their valid points are not validated again, and a key
  // or a setup that the caller has prepared takes the place of its fields.
  bool is_local = false;
  std::shared_ptr<const void> prepared = nullptr;

  [[nodiscard]] Record record() const { return fields.size() > 0 ? fields[0] : Record(); }
};

// Every job must have passed Protocol::cost.
struct ProtocolCall {
  const Protocol& protocol;
  std::span<const Record> jobs;
  Weights weights;
};

// A protocol with its parameters validated and prepared. It owns all that it needs, and threads may share it.
struct PreparedProtocol {
  // Gives each job a verdict, bytes or an error. It also serves the other protocols that have the same table.
  std::function<std::vector<Answer>(const Context&, const ProtocolCall&)> run;
  std::size_t bytes = 0;  // of memory
  // Builds now what the first jobs would. It may be null.
  std::function<void(const Context&)> build_tables = nullptr;
};

// What preparing some parameters builds, where their size does not show it.
struct TableUse {
  std::string_view name;
  std::size_t most_bytes;  // while it is built
};

// A part of an answer, or a list of `count` parts.
struct AnswerField {
  std::string_view name;
  std::size_t bytes;
  std::size_t count = 1;
};

// How to compute a long product of pairs in parts. Jobs without weights share lanes as jobs of `computed_as`.
struct Splitting {
  const Protocol* computed_as;
  // Adds to `parts` a job made of `count` of the job's pairs, from `first` on.
  void (*cut)(const Parameters&, Record job, std::size_t first, std::size_t count, Records& parts);
  ByteVector (*merge)(Curve, const ByteVector& a, const ByteVector& b);
  // Turns the merged value of all the parts into the job's answer.
  Answer (*finish)(Curve, const ByteVector& value);
};

struct Protocol {
  std::string_view name;
  std::span<const Curve> curves;  // empty if it runs on all
  // The fields have the same names as in the proto.
  std::span<const std::string_view> parameter_fields, job_fields;

  // Throws std::invalid_argument for parameters that are invalid.
  PreparedProtocol (*prepare)(const Context&, const Parameters&);
  // Estimates the job's cost in pairs, beyond the work that every job has, or returns an error for a job of
  // the wrong shape. It must be quick, so it validates no point.
  Result<std::size_t> (*cost)(const Parameters&, Record job);
  // Bounds the memory that computing a job of that cost takes. `./dev bench daemon` checks the bounds.
  std::size_t (*working_bytes)(Record job, std::size_t cost);
  std::size_t (*answer_bytes)(Curve) = nullptr;  // null if the answers are verdicts
  const Splitting* splitting = nullptr;
  // If an answer's bytes have parts, which have the same names in the proto. It may end before the last.
  std::span<const AnswerField> answer_fields = {};
  TableUse (*table)(const Parameters&) = nullptr;
  std::optional<Curve> usual_curve = {};

  // For a request or a command that names none.
  [[nodiscard]] std::optional<Curve> default_curve() const {
    return curves.size() == 1 ? curves.front() : usual_curve;
  }
  [[nodiscard]] bool runs_on(Curve curve) const {
    return curves.empty() || std::ranges::count(curves, curve) > 0;
  }
};

// The process keeps one copy of the tables for default parameters and the best backend. No request pays for
// that.
bool is_shared_by_process(const Context& context, const Parameters& parameters);

// Calls take(field, bytes) for each part of an answer.
void for_each_part(std::span<const AnswerField> fields, Bytes answer, const auto& take) {
  for (const AnswerField& field : fields) {
    for (std::size_t k = 0; k < field.count && !answer.empty(); ++k, answer = answer.subspan(field.bytes))
      take(field, answer.first(field.bytes));
  }
}

inline constexpr Curve kProtocolCurves[] = {Curve::bn254, Curve::bls12_381};
inline constexpr Curve kOnlyBls12381[] = {Curve::bls12_381};

}  // namespace pairlane::detail
