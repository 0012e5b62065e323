#include "batch/pairing/products.hpp"

#include <string>
#include <utility>

#include "batch/points/subgroup.hpp"
#include "batch/points/sums.hpp"

namespace pairlane::detail {
namespace {

constexpr size_t kNone = -1;

}  // namespace

Products::Products(const Context& context, Encoding encoding) : context_(context), encoding_(encoding) {
  require_encoding(context.curve, encoding);
}

void Products::add(const Job& job) {
  jobs_.push_back({pairs_.size(), 0});
  if (const Bytes* calldata = std::get_if<Bytes>(&Access::pairs(job))) return add_packed(*calldata);
  add_pairs(std::get<std::span<const Pair>>(Access::pairs(job)));
}

void Products::add_packed(Bytes calldata) {
  const size_t g1 = core::PointCodec(context_.curve, Group::g1, encoding_).size(Form::uncompressed);
  const size_t pair = core::packed_pair_bytes(context_.curve, encoding_);
  if (calldata.size() % pair != 0) {
    return set_error({ErrorCode::bad_length, "the job's " + std::to_string(calldata.size()) +
                                                 " bytes are not a whole number of uncompressed pairs of " +
                                                 std::to_string(pair) + " bytes" +
                                                 hint_at_padding(context_.curve, encoding_, calldata)});
  }
  if (!admit(calldata.size() / pair)) return;
  for (size_t at = 0; at < calldata.size(); at += pair) {
    add_pair(PointState::from_bytes(calldata.subspan(at, g1)),
             PointState::from_bytes(calldata.subspan(at + g1, pair - g1)));
  }
}

void Products::add_pairs(std::span<const Pair> pairs) {
  if (!admit(pairs.size())) return;
  for (const Pair& pair : pairs)
    add_pair(state_of(pair.g1, context_.curve.id), state_of(pair.g2, context_.curve.id));
}

void Products::add_pair(const PointState& g1, const PointState& g2) {
  const bool g2_walks = context_.curve.walker == Group::g2;
  p_.push_back(g2_walks ? g1 : g2);
  q_.push_back(g2_walks ? g2 : g1);
}

bool Products::admit(size_t pairs) {
  if (pairs == 0 && encoding_ == Encoding::eip2537) {
    set_error({ErrorCode::bad_length, "the job is empty, and eip2537 needs at least one pair"});
  } else if (pairs > kMaxPairsPerJob) {
    set_error({ErrorCode::too_large, "the job has " + std::to_string(pairs) + " pairs, and the limit is " +
                                         std::to_string(kMaxPairsPerJob)});
  } else {
    jobs_.back().pairs = pairs;
    for (size_t k = 0; k < pairs; ++k) pairs_.push_back({pairs_.size(), pairs_.size()});
  }
  return jobs_.back().error == nullptr;
}

void Products::set_error(Error error) { jobs_.back().error = std::make_unique<Error>(std::move(error)); }

std::vector<Result<Gt>> Products::values() {
  return answer_exactly<Gt>([this](GtValue value) {
    return Access::make<Gt>(context_.curve.id, {value.words, context_.curve.gt_words()});
  });
}

std::vector<Result<bool>> Products::verdicts() {
  return answer_exactly<bool>([this](GtValue value) { return is_one(context_.curve, value); });
}

// Allocating GT values and diagnosing errors are slow, so the results are built on all threads.
template <class Answer>
std::vector<Result<Answer>> Products::answer_exactly(const std::function<Answer(GtValue)>& answer_of) {
  const std::vector<GtValue> values = compute_values();
  std::vector<Result<Answer>> results(jobs_.size(), Error{ErrorCode::bad_input, {}});
  context_.spread(jobs_.size(), Effort::light, [&](const Slice& slice) {
    for (size_t job = slice.first; job < slice.first + slice.count; ++job) {
      if (values[job].words == nullptr) {
        results[job] = explain(jobs_[job]);
      } else {
        results[job] = answer_of(values[job]);
      }
    }
  });
  return results;
}

void Products::validate_points(Weights weights) {
  std::vector<Usage> usages =
      context_.comparing == Comparing::allowed ? deduplicate_q() : std::vector<Usage>();
  if (weights != Weights::none) deduplicate_p();
  consult_cache(usages);
  test_points(weights);
  prepare_if_worthwhile(context_, encoding_, std::move(usages), arena_, context_.cache);
  set_aside_invalid_jobs();
}

// Runs every test except Q's subgroup test, which the Miller loop does. A symmetric curve's loop cannot do
// it, so there Q is tested together with P.
void Products::test_points(Weights weights) {
  check_curve(context_, context_.curve.evaluated(), encoding_, p_, arena_);
  check_curve(context_, context_.curve.walker, encoding_, q_, arena_);
  std::vector<PointState*> untested;
  for (size_t k = 0; k < pairs_.size(); ++k) {
    untested.push_back(&p_[k]);
    if (context_.curve.symmetric) untested.push_back(&q_[k]);
  }
  check_subgroup(context_, context_.curve.evaluated(), untested, bits_of(weights));
}

// Points every pair at the first Q that equals its own. Returns how many jobs use each.
std::vector<Usage> Products::deduplicate_q() {
  const std::vector<size_t> first = deduplicate(context_, q_);
  std::vector<Usage> usages(q_.size());
  for (size_t k = 0; k < pairs_.size(); ++k) {
    pairs_[k].q = first[k];
    usages[k].point = &q_[k];
  }
  std::vector<const JobState*> last_user(q_.size());
  for (const JobState& job : jobs_) {
    for (const PairState& pair : pairs_of(job)) {
      if (std::exchange(last_user[pair.q], &job) != &job) ++usages[pair.q].uses;
    }
  }
  return usages;
}

void Products::deduplicate_p() {
  const std::vector<size_t> first = deduplicate(context_, p_);
  for (size_t k = 0; k < pairs_.size(); ++k) pairs_[k].p = first[k];
}

// Takes the lines that the cache has. For the other points, notes how many calls have lately used each.
void Products::consult_cache(std::span<Usage> usages) {
  if (context_.cache == nullptr) return;
  for (Usage& usage : usages) {
    if (usage.point->tested != Tested::nothing) continue;
    usage.sightings = take_from_cache(
        context_, {context_.curve.id, context_.curve.walker, encoding_, Keep::lines, usage.point->encoded},
        *usage.point, arena_);
  }
}

// A job's error is that of its leftmost invalid point. A job with an invalid point runs no Miller loop, so
// the Q points to the left of that point get their subgroup test here.
void Products::set_aside_invalid_jobs() {
  std::vector<PointState*> to_the_left;
  for (JobState& job : jobs_) {
    const std::optional<BadPoint> bad = leftmost_bad_point(job);
    job.runs_loops = job.error == nullptr && !bad;
    if (!bad) continue;
    const bool own_q_is_left = bad->group == Group::g2 && context_.curve.walker == Group::g1;
    for (const PairState& pair : pairs_of(job).first(bad->pair + (own_q_is_left ? 1 : 0)))
      to_the_left.push_back(&q_[pair.q]);
  }
  check_subgroup(context_, context_.curve.walker, to_the_left);
}

std::optional<Products::BadPoint> Products::leftmost_bad_point(const JobState& job) const {
  for (size_t k = 0; k < job.pairs; ++k) {
    const PairState& pair = pairs_[job.first_pair + k];
    for (const Group group : {Group::g1, Group::g2}) {
      const bool walks = group == context_.curve.walker;
      const PointState& point = walks ? q_[pair.q] : p_[pair.p];
      if (point.error() != DecodeError::none) return BadPoint{k, group, point};
      if (walks && pair.walk != Validity::valid) return BadPoint{k, group, {.validity = pair.walk}};
    }
  }
  return {};
}

// Builds the loops, merging by e(P, Q) e(P', Q) = e(P + P', Q). That needs each P to have passed its tests.
MillerLoops Products::merge_pairs() {
  // The pairs of a job that share a Q form a list, from the leftmost on.
  std::vector<size_t> next(pairs_.size(), kNone);
  std::vector<size_t> latest(pairs_.size(), kNone);
  std::vector<bool> follows(pairs_.size());
  PointSums sums(context_, context_.curve.evaluated(), arena_);
  MillerLoops loops(context_, pairs_.size());
  for (const JobState& job : jobs_) {
    if (!job.runs_loops || job.pairs == 0) continue;
    const size_t end = job.first_pair + job.pairs;
    for (size_t k = job.first_pair; k < end; ++k) {
      const size_t before = std::exchange(latest[pairs_[k].q], k);
      follows[k] = before != kNone && before >= job.first_pair;
      if (follows[k]) next[before] = k;
    }
    for (size_t k = job.first_pair; k < end; ++k) {
      if (follows[k]) continue;
      for (size_t n = k; n != kNone; n = next[n]) sums.add(p_[n].point);
      const PointState& q = q_[pairs_[k].q];
      loops.add(sums.close(), q, q.tested == Tested::subgroup ? &pairs_[k].ignored : &pairs_[k].walk);
    }
    loops.close();
  }
  sums.compute();
  return loops;
}

// The value of an invalid job has no words.
std::vector<GtValue> Products::compute_values() {
  validate_points(Weights::none);
  const std::vector<MillerValue> miller_values = merge_pairs().run(arena_);
  auto next = miller_values.begin();
  std::vector<GtValue> values(jobs_.size());
  std::vector<MillerValue> unfinished;
  std::vector<size_t> places;
  for (size_t j = 0; j < jobs_.size(); ++j) {
    if (!jobs_[j].runs_loops) continue;
    if (jobs_[j].pairs == 0) {
      values[j] = {one(context_.curve, arena_)};
    } else if (const MillerValue value = *next++; !leftmost_bad_point(jobs_[j])) {
      unfinished.push_back(value);
      places.push_back(j);
    }
  }
  auto place = places.begin();
  for (const GtValue value : final_exponentiate(context_, unfinished)) values[*place++] = value;
  return values;
}

std::vector<Result<bool>> Products::verdicts(
    Weights weights, const std::function<std::vector<Verdict>(const Equations&, Arena&)>& decide) {
  validate_points(weights);
  Equations equations;
  std::vector<Term> terms;
  for (const JobState& job : jobs_) {
    terms.clear();
    for (const PairState& pair : pairs_of(job)) terms.push_back({&p_[pair.p], &q_[pair.q]});
    equations.add(terms);
  }
  std::vector<Verdict> verdicts = decide(equations, arena_);
  set_aside_invalid_jobs();
  // An empty product is 1 by definition, but `decide` calls an equation with no terms invalid.
  for (size_t j = 0; j < jobs_.size(); ++j) {
    if (jobs_[j].runs_loops && jobs_[j].pairs == 0) verdicts[j] = Verdict::holds;
  }
  return to_results(context_, verdicts, [this](size_t job) { return explain(jobs_[job]); });
}

Error Products::explain(const JobState& job) const {
  if (job.error != nullptr) return *job.error;
  const BadPoint bad = leftmost_bad_point(job).value();
  Error error = diagnose(context_, bad.group, encoding_, bad.point);
  error.pair = bad.pair;
  return error;
}

}  // namespace pairlane::detail
