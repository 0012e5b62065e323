// Multi-scalar multiplications as jobs, and their row of the table of protocols. The answer is a point, so
// every subgroup test is exact.
#include "pairlane/msm.hpp"

#include "batch/points/scalars.hpp"
#include "batch/points/subgroup.hpp"
#include "batch/points/sums.hpp"
#include "batch/protocols/fields.hpp"
#include "batch/protocols/table.hpp"
#include "batch/support/text.hpp"

namespace pairlane {
namespace detail {
namespace {

size_t point_bytes(const CurveSpec& curve, Group group, Encoding encoding) {
  return core::PointCodec(curve, group, encoding).size(Form::uncompressed);
}

template <Group kGroup>
class Multiplications {
 public:
  Multiplications(const Context& context, Encoding encoding) : context_(context), encoding_(encoding) {}

  void add(const MsmJob<kGroup>& job) {
    const size_t first = points_.size();
    MaybeError error = std::visit([this](auto terms) { return this->add_terms(terms); }, Access::terms(job));
    jobs_.push_back({first, points_.size() - first, std::move(error)});
  }

  std::vector<Result<Point<kGroup>>> compute() {
    first_equal_ = deduplicate(context_, points_);
    validate(context_, kGroup, encoding_, points_, arena_);
    TermLists<Multiple> lists;
    for (JobState& job : jobs_) {
      if (!job.error) job.error = leftmost_error(job);
      if (job.error) continue;
      for (size_t k = job.first; k < job.first + job.terms; ++k) {
        context_.tick();
        lists.add({points_[first_equal_[k]].point.words, Scalar256::from_big_endian(scalars_[k])});
      }
      job.sum = {lists.close(arena_.allocate(context_.curve.point_words(kGroup))), kGroup};
    }
    sum_multiples_var(context_, kGroup, lists.operands<SumOfMultiples>());

    std::vector<Result<Point<kGroup>>> results;
    results.reserve(jobs_.size());
    for (const JobState& job : jobs_) {
      if (job.error) {
        results.emplace_back(*job.error);
      } else {
        results.emplace_back(
            Access::make<Point<kGroup>>(context_.curve.id, words_of(context_.curve, job.sum)));
      }
    }
    return results;
  }

 private:
  struct JobState {
    size_t first, terms;
    MaybeError error;
    PointRef sum = {};
  };

  [[nodiscard]] MaybeError check_count(size_t terms) const {
    if (terms == 0 && encoding_ == Encoding::eip2537)
      return Error{ErrorCode::bad_length,
                   "the job is empty, and eip2537 needs at least one point and scalar"};
    if (terms <= kMaxPairsPerJob) return {};
    return Error{ErrorCode::too_large, "the job has " + std::to_string(terms) + " points, and the limit is " +
                                           std::to_string(kMaxPairsPerJob)};
  }

  MaybeError add_terms(std::span<const MsmTerm<kGroup>> terms) {
    if (MaybeError error = check_count(terms.size())) return error;
    for (const auto& [point, scalar] : terms) {
      context_.tick();
      points_.push_back(state_of(point, context_.curve.id));
      scalars_.push_back(scalar);
    }
    return {};
  }

  MaybeError add_terms(Bytes calldata) {
    const size_t point = point_bytes(context_.curve, kGroup, encoding_);
    const size_t term = point + kScalarBytes;
    if (calldata.size() % term != 0) {
      return Error{ErrorCode::bad_length, "the job has " + counted(calldata.size(), "byte") +
                                              ", not a multiple of the " + std::to_string(term) +
                                              " of an uncompressed " + label(kGroup) + " point and a scalar" +
                                              hint_at_padding(context_.curve, encoding_, calldata)};
    }
    if (MaybeError error = check_count(calldata.size() / term)) return error;
    for (size_t at = 0; at < calldata.size(); at += term) {
      context_.tick();
      points_.push_back(PointState::from_bytes(calldata.subspan(at, point)));
      scalars_.push_back(calldata.subspan(at + point, kScalarBytes));
    }
    return {};
  }

  [[nodiscard]] MaybeError leftmost_error(const JobState& job) const {
    for (size_t k = 0; k < job.terms; ++k) {
      const PointState& point = points_[first_equal_[job.first + k]];
      const Bytes scalar = scalars_[job.first + k];
      if (point.error() == DecodeError::none && scalar.size() == kScalarBytes) continue;
      Error error = point.error() != DecodeError::none
                        ? diagnose(context_, kGroup, encoding_, point, "the " + label(kGroup) + " point")
                        : diagnose_scalar(scalar, "the scalar");
      error.pair = k;
      return error;
    }
    return {};
  }

  const Context& context_;
  const Encoding encoding_;
  Arena arena_;
  std::vector<JobState> jobs_;
  std::vector<PointState> points_;
  std::vector<Bytes> scalars_;
  std::vector<size_t> first_equal_;
};

template <Group kGroup>
std::vector<Result<Point<kGroup>>> multiply(const Context& context, std::span<const MsmJob<kGroup>> jobs,
                                            Encoding encoding) {
  scalar_field(context.curve.id);
  require_encoding(context.curve, encoding);
  return context.answer_apart(jobs, [&](const Context& own, std::span<const MsmJob<kGroup>> some) {
    Multiplications<kGroup> multiplications(own, encoding);
    for (const MsmJob<kGroup>& job : some) multiplications.add(job);
    return multiplications.compute();
  });
}

namespace msm_row {

constexpr std::string_view kParameterFields[] = {"group"};
enum JobField : std::uint8_t { point, scalar, packed };
constexpr std::string_view kJobFields[] = {"point", "scalar", "packed"};

size_t count_terms(Record job) { return job.size() / 2; }
Bytes calldata_of(Record job) { return job.back().bytes; }

Group group_of(const Parameters& parameters) {
  const auto group = static_cast<Group>(parameters.record().front().number);
  if (group != Group::g1 && group != Group::g2) throw std::invalid_argument("msm needs a group, G1 or G2");
  return group;
}

template <Group kGroup>
std::vector<Answer> run(Encoding encoding, const Context& context, const ProtocolCall& call) {
  Arena arena;
  std::vector<std::vector<MsmTerm<kGroup>>> terms(call.jobs.size());
  std::vector<MsmJob<kGroup>> jobs;
  for (const Record record : call.jobs) {
    std::vector<MsmTerm<kGroup>>& own = terms[jobs.size()];
    for (size_t k = 0; k < count_terms(record); ++k)
      own.push_back(
          {view_of<PointView<kGroup>>(context.curve, kGroup, record[2 * k], arena), record[2 * k + 1].bytes});
    jobs.push_back(own.empty() ? MsmJob<kGroup>::packed(calldata_of(record)) : MsmJob<kGroup>(own));
  }
  std::vector<Answer> answers;
  for (const Result<Point<kGroup>>& sum : multiply<kGroup>(context, jobs, encoding))
    answers.push_back(sum.ok() ? Answer(sum.value().encode(encoding)) : sum.error());
  return answers;
}

PreparedProtocol prepare(const Context& /*context*/, const Parameters& parameters) {
  return {std::bind_front(group_of(parameters) == Group::g1 ? run<Group::g1> : run<Group::g2>,
                          parameters.encoding)};
}

// A term with its subgroup test costs a quarter of a pair in G1, and half of one in G2.
Result<size_t> cost(const Parameters& parameters, Record job) {
  const Group group = group_of(parameters);
  const size_t bytes = calldata_of(job).size();
  if (count_terms(job) > 0 && bytes > 0)
    return Error{ErrorCode::bad_input, "the job has both terms and packed bytes"};
  const size_t terms =
      count_terms(job) +
      bytes / (point_bytes(spec_of(parameters.curve), group, parameters.encoding) + kScalarBytes);
  return terms <= kMaxPairsPerJob ? terms / (group == Group::g1 ? 4 : 2) : 0;
}

size_t longest_point(Curve curve) {
  const CurveSpec& spec = spec_of(curve);
  size_t longest = 0;
  for (const Encoding encoding : spec.encodings)
    longest = std::max(longest, point_bytes(spec, Group::g2, encoding));
  return longest;
}

size_t working_bytes(Record /*job*/, size_t pairs) { return 4096 * (1 + pairs); }

constexpr Protocol kRow{"msm", kProtocolCurves, kParameterFields, kJobFields, prepare,
                        cost,  working_bytes,   longest_point};

}  // namespace msm_row
}  // namespace

constexpr Protocol kMsm = msm_row::kRow;

Parameters parameters_of(Curve curve, Group group, Encoding encoding) {
  Parameters parameters{&kMsm, curve, encoding, Weights::none};
  parameters.fields.add_number(0, static_cast<int>(group));
  parameters.fields.close();
  return parameters;
}

template <Group kGroup>
void add_job(const Parameters& parameters, const MsmJob<kGroup>& job, Records& jobs) {
  const Bytes* const calldata = std::get_if<Bytes>(&Access::terms(job));
  if (calldata == nullptr) {
    for (const MsmTerm<kGroup>& term : std::get<typename MsmJob<kGroup>::Terms>(Access::terms(job))) {
      add_point(msm_row::point, state_of(term.point, parameters.curve), parameters, Form::uncompressed, jobs);
      jobs.add(msm_row::scalar, term.scalar);
    }
  }
  jobs.add(msm_row::packed, calldata != nullptr ? *calldata : Bytes());
  jobs.close();
}

template void add_job(const Parameters& parameters, const G1Msm& job, Records& jobs);
template void add_job(const Parameters& parameters, const G2Msm& job, Records& jobs);

}  // namespace detail

std::vector<Result<G1>> msm(const Engine& engine, Curve curve, std::span<const G1Msm> jobs,
                            Encoding encoding) {
  return detail::multiply(detail::Access::context(engine, detail::spec_of(curve)), jobs, encoding);
}

std::vector<Result<G2>> msm(const Engine& engine, Curve curve, std::span<const G2Msm> jobs,
                            Encoding encoding) {
  return detail::multiply(detail::Access::context(engine, detail::spec_of(curve)), jobs, encoding);
}

}  // namespace pairlane
