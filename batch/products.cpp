#include "batch/products.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <numeric>
#include <string>

#include "batch/diagnosis.hpp"
#include "batch/line_cache.hpp"

namespace pairlane::detail {
namespace {

// Preparing a point costs about what two uses of its lines save.
constexpr size_t kUsesWorthPreparing = 3;
// Bounds the memory for lines in one call. It is over a thousand points on bn254 and bls12-381.
constexpr size_t kMaxPreparedBytesPerCall = 14'000'000;
constexpr size_t kNone = -1;

PointState state_of(Bytes bytes) { return PointState::from_bytes(bytes); }
PointState state_of(const auto* point) { return PointState::from_valid(Access::words(*point).data()); }
template <Group kGroup>
PointState state_of(const PreparedPoint<kGroup>* point) {
  const Prepared& prepared = Access::prepared(*point);
  return PointState::from_valid(prepared.point.data(), prepared.lines_or_null());
}

void require_curve(Bytes /*bytes*/, Curve /*curve*/) {}
void require_curve(const auto* point, Curve curve) { require_same_curve(point->curve(), curve); }
template <Group kGroup>
void require_curve(const PreparedPoint<kGroup>* point, Curve curve) {
  require_same_curve(Access::prepared(*point).curve, curve);
}

// Orders points so that equal ones are neighbours, and the first of them is the first in the input.
// Points compare as they were given: encoded, valid or prepared. A hash table would let a client pick
// collisions.
struct PointKey {
  PointKey(const PointState& point, size_t words, size_t index) : position(index) {
    const bool encoded = point.tested == Tested::nothing;
    kind = static_cast<int>(!encoded) + static_cast<int>(point.lines != nullptr);
    text = encoded
               ? std::string_view(reinterpret_cast<const char*>(point.encoded.data()), point.encoded.size())
               : std::string_view(reinterpret_cast<const char*>(point.words), words * sizeof(Word));
    if (text.size() >= sizeof(tail)) std::memcpy(&tail, &text[text.size() - sizeof(tail)], sizeof(tail));
  }

  auto operator<=>(const PointKey&) const =
      default;  // NOLINT(modernize-use-nullptr): a fault of clang-tidy 14

  Word tail = 0;  // tells most points apart without leaving the key
  int kind;
  std::string_view text;
  size_t position;
};

// Most points occur once. Dropping those that are alone in their bucket leaves little for the sort, which
// runs on one thread.
std::vector<PointKey> keys_that_may_recur(std::span<const PointState> points, size_t words) {
  std::vector<std::uint8_t> buckets(std::bit_ceil(16 * points.size()));
  const auto bucket = [&](const PointKey& key) -> std::uint8_t& {
    return buckets[key.tail & (buckets.size() - 1)];
  };
  for (const PointState& point : points) {
    std::uint8_t& count = bucket({point, words, 0});
    count = count == 0 ? 1 : 2;
  }
  std::vector<PointKey> keys;
  for (size_t k = 0; k < points.size(); ++k) {
    if (const PointKey key(points[k], words, k); bucket(key) > 1) keys.push_back(key);
  }
  return keys;
}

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
  const size_t pair = g1 + core::PointCodec(context_.curve, Group::g2, encoding_).size(Form::uncompressed);
  if (calldata.size() % pair != 0) {
    return refuse({ErrorCode::bad_length, "the job's " + std::to_string(calldata.size()) +
                                              " bytes are not a whole number of uncompressed pairs of " +
                                              std::to_string(pair) + " bytes"});
  }
  if (!admit(calldata.size() / pair)) return;
  for (size_t at = 0; at < calldata.size(); at += pair) {
    add_pair(state_of(calldata.subspan(at, g1)), state_of(calldata.subspan(at + g1, pair - g1)));
  }
}

void Products::add_pairs(std::span<const Pair> pairs) {
  if (!admit(pairs.size())) return;
  const auto state = [&](const auto& point) {
    require_curve(point, context_.curve.id);
    return state_of(point);
  };
  for (const Pair& pair : pairs) {
    add_pair(std::visit(state, Access::point(pair.g1)), std::visit(state, Access::point(pair.g2)));
  }
}

void Products::add_pair(const PointState& g1, const PointState& g2) {
  const bool g2_walks = context_.curve.walker == Group::g2;
  p_.push_back(g2_walks ? g1 : g2);
  q_.push_back(g2_walks ? g2 : g1);
}

bool Products::admit(size_t pairs) {
  if (pairs == 0 && encoding_ == Encoding::eip2537) {
    refuse({ErrorCode::bad_length, "the job is empty, and eip2537 needs at least one pair"});
  } else if (pairs > kMaxPairsPerJob) {
    refuse({ErrorCode::too_large, "the job has " + std::to_string(pairs) + " pairs, and the limit is " +
                                      std::to_string(kMaxPairsPerJob)});
  } else {
    jobs_.back().pairs = pairs;
    for (size_t k = 0; k < pairs; ++k) pairs_.push_back({pairs_.size()});
  }
  return jobs_.back().error == nullptr;
}

void Products::refuse(Error error) { jobs_.back().error = std::make_unique<Error>(std::move(error)); }

void Products::compute() {
  const std::vector<size_t> uses = context_.shares_work() ? unite_equal_q() : std::vector<size_t>();
  const std::vector<size_t> sightings = consult_cache(uses);
  test_points();
  prepare_recurring(uses, sightings);
  sort_out_flawed_jobs();
  run_miller_loops(merge_pairs());
  finish();
}

// All but the subgroup test of Q, which the Miller loop does. A symmetric curve's loop cannot, so there both
// sides share the lanes and the threads of P's test.
void Products::test_points() {
  check_curve(context_, context_.curve.evaluated(), encoding_, p_, arena_);
  check_curve(context_, context_.curve.walker, encoding_, q_, arena_);
  std::vector<PointState*> untested;
  for (size_t k = 0; k < pairs_.size(); ++k) {
    untested.push_back(&p_[k]);
    if (context_.curve.symmetric) untested.push_back(&q_[k]);
  }
  check_subgroup(context_, context_.curve.evaluated(), untested);
}

// Points every pair at the first Q that equals its own. Returns how many jobs use each.
std::vector<size_t> Products::unite_equal_q() {
  std::vector<PointKey> keys = keys_that_may_recur(q_, context_.curve.point_words(context_.curve.walker));
  std::ranges::sort(keys);
  for (size_t k = 1; k < keys.size(); ++k) {
    const PointKey& before = keys[k - 1];
    if (keys[k].tail != before.tail || keys[k].kind != before.kind || keys[k].text != before.text) continue;
    pairs_[keys[k].position].q = pairs_[before.position].q;
    q_[keys[k].position].tested = Tested::subgroup;  // nothing refers to it now, so nothing is left to test
  }

  std::vector<size_t> uses(q_.size());
  std::vector<const JobState*> last_user(q_.size());
  for (const JobState& job : jobs_) {
    for (const PairState& pair : std::span(pairs_).subspan(job.first_pair, job.pairs)) {
      if (std::exchange(last_user[pair.q], &job) != &job) ++uses[pair.q];
    }
  }
  return uses;
}

// Takes the lines that the cache has. For the other points, returns how many calls have lately used each.
std::vector<size_t> Products::consult_cache(std::span<const size_t> uses) {
  std::vector<size_t> sightings(uses.size());
  for (size_t k = 0; k < uses.size() && context_.cache != nullptr; ++k) {
    if (q_[k].tested != Tested::nothing) continue;
    auto [prepared, count] = context_.cache->find({context_.curve.id, encoding_, q_[k].encoded});
    sightings[k] = count;
    if (prepared == nullptr) continue;
    q_[k] = PointState::from_valid(prepared->point.data(), prepared->lines_or_null());
    lines_in_use_.push_back(std::move(prepared));
  }
  return sightings;
}

void Products::prepare_recurring(std::span<const size_t> uses, std::span<const size_t> sightings) {
  std::vector<size_t> chosen;
  size_t total_uses = 0;
  for (size_t k = 0; k < uses.size(); ++k) {
    if (std::max(uses[k], sightings[k]) < kUsesWorthPreparing || q_[k].lines != nullptr ||
        q_[k].flaw() != Flaw::none)
      continue;
    chosen.push_back(k);
    total_uses += uses[k];
  }
  // A few uses would ride in lanes that run anyway. Only a point that will be used again is worth it then.
  if (total_uses < 2 * context_.route.wide->lanes) {
    std::erase_if(chosen, [&](size_t k) { return sightings[k] < kUsesWorthPreparing; });
  }
  std::ranges::stable_sort(chosen, std::greater(), [&](size_t k) { return uses[k]; });
  const size_t words_each = context_.curve.line_words + context_.curve.point_words(context_.curve.walker);
  chosen.resize(std::min(chosen.size(), kMaxPreparedBytesPerCall / (words_each * sizeof(Word))));

  std::vector<PointState*> points(chosen.size());
  std::ranges::transform(chosen, points.begin(), [&](size_t k) { return &q_[k]; });
  const std::vector<std::shared_ptr<const Prepared>> prepared =
      prepare(context_, context_.curve.walker, points);
  for (size_t n = 0; n < points.size() && context_.cache != nullptr; ++n) {
    if (points[n]->encoded.empty() || points[n]->flaw() != Flaw::none) continue;
    context_.cache->insert({context_.curve.id, encoding_, points[n]->encoded}, prepared[n]);
  }
  lines_in_use_.insert(lines_in_use_.end(), prepared.begin(), prepared.end());
}

// A job with a bad point runs no Miller loop, so the Q points to its left, which may be bad too and would
// then decide the error, get their subgroup test here.
void Products::sort_out_flawed_jobs() {
  std::vector<PointState*> to_the_left;
  for (JobState& job : jobs_) {
    const std::optional<BadPoint> bad = leftmost_bad_point(job);
    job.sound = job.error == nullptr && !bad;
    if (!bad) continue;
    const bool own_q_is_left = bad->group == Group::g2 && context_.curve.walker == Group::g1;
    for (const PairState& pair :
         std::span(pairs_).subspan(job.first_pair, bad->pair + (own_q_is_left ? 1 : 0)))
      to_the_left.push_back(&q_[pair.q]);
  }
  check_subgroup(context_, context_.curve.walker, to_the_left);
}

std::optional<Products::BadPoint> Products::leftmost_bad_point(const JobState& job) const {
  for (size_t k = 0; k < job.pairs; ++k) {
    const PairState& pair = pairs_[job.first_pair + k];
    for (const Group group : {Group::g1, Group::g2}) {
      const bool walks = group == context_.curve.walker;
      const PointState& point = walks ? q_[pair.q] : p_[job.first_pair + k];
      if (point.flaw() != Flaw::none) return BadPoint{k, group, point};
      if (walks && pair.walk != Validity::valid) return BadPoint{k, group, {.validity = pair.walk}};
    }
  }
  return {};
}

// e(P, Q) e(P', Q) = e(P + P', Q), which is sound because each P has passed its own tests.
// Returns the pairs of each job that still need a loop.
std::vector<Piece> Products::merge_pairs() {
  // The pairs of a job that share a Q form a list. Its head is the leftmost, and the rest are kNone.
  const Group evaluated = context_.curve.evaluated();
  std::vector<size_t> next(pairs_.size(), kNone);
  std::vector<size_t> latest(pairs_.size(), kNone);
  std::vector<bool> follows(pairs_.size());
  std::vector<const Word*> terms;
  std::vector<core::Fold> sums;
  std::vector<Piece> pieces;
  // Spans point into these, so they must not grow past what is reserved.
  terms.reserve(pairs_.size());
  walked_.reserve(pairs_.size());
  prepared_.reserve(pairs_.size());

  for (size_t j = 0; j < jobs_.size(); ++j) {
    const JobState& job = jobs_[j];
    if (!job.sound) continue;
    const size_t end = job.first_pair + job.pairs;
    for (size_t k = job.first_pair; k < end; ++k) {
      const size_t before = std::exchange(latest[pairs_[k].q], k);
      follows[k] = before != kNone && before >= job.first_pair;
      if (follows[k]) next[before] = k;
    }
    const size_t first_walked = walked_.size();
    const size_t first_prepared = prepared_.size();
    for (size_t k = job.first_pair; k < end; ++k) {
      if (follows[k]) continue;
      const Word* p = p_[k].words;
      if (next[k] != kNone) {
        const size_t first_term = terms.size();
        for (size_t n = k; n != kNone; n = next[n]) terms.push_back(p_[n].words);
        sums.push_back(
            {std::span(terms).subspan(first_term), arena_.allocate(context_.curve.point_words(evaluated))});
        p = sums.back().out;
      }
      const PointState& q = q_[pairs_[k].q];
      if (q.lines != nullptr) prepared_.push_back({p, q.lines, nullptr});
      if (q.lines == nullptr) walked_.push_back({p, q.words, &pairs_[k].walk});
    }
    pieces.push_back(
        {j, std::span(walked_).subspan(first_walked), std::span(prepared_).subspan(first_prepared)});
  }
  fold_as_trees(context_, std::move(sums), context_.curve.point_words(evaluated),
                [evaluated](const PairingOps& ops) { return ops.of(evaluated).sum; });
  return pieces;
}

// Leaves the product of its Miller values in each job that has a pair.
void Products::run_miller_loops(std::span<const Piece> jobs) {
  const StrandPlan plan = plan_strands(jobs, context_.route, context_.threads(), context_.curve.loop_parts);
  const size_t words = context_.curve.gt_words();
  Word* const values = arena_.allocate(plan.strands.size() * words);

  // The values lie job by job, wherever the plan has put the strands.
  std::vector<size_t> next_value(jobs_.size() + 1);
  for (const Piece& piece : plan.strands) ++next_value[piece.job + 1];
  std::partial_sum(next_value.begin(), next_value.end(), next_value.begin());
  std::vector<const Word*> terms(plan.strands.size());
  for (size_t k = 0; k < terms.size(); ++k) terms[k] = values + k * words;
  std::vector<core::Fold> products;
  for (size_t j = 0; j < jobs_.size(); ++j) {
    const size_t count = next_value[j + 1] - next_value[j];
    if (count > 0) jobs_[j].value = values + next_value[j] * words;
    if (count > 1) products.push_back({std::span(terms).subspan(next_value[j], count), jobs_[j].value});
  }
  std::vector<core::Strand> strands;
  strands.reserve(plan.strands.size());
  for (const Piece& piece : plan.strands)
    strands.push_back({piece.walked, piece.prepared, values + next_value[piece.job]++ * words});

  context_.run(plan.slices, [&](const Slice& slice) {
    slice.ops->miller(slice.of(strands), slice.part, scratch_for(*slice.ops));
    context_.count_lanes(slice);
  });
  fold_as_trees(context_, std::move(products), words, [](const PairingOps& ops) { return ops.multiply; });
}

void Products::finish() {
  Word* const one = arena_.allocate(context_.curve.gt_words());
  std::fill_n(one, context_.curve.gt_words(), 0);
  one[0] = 1;

  std::vector<Word*> values;
  std::vector<JobState*> flawed;
  for (JobState& job : jobs_) {
    if (job.pairs == 0) {
      job.value = one;
    } else if (leftmost_bad_point(job)) {
      flawed.push_back(&job);
    } else {
      values.push_back(job.value);
    }
  }
  context_.spread(values.size(), Effort::heavy, [&](const Slice& slice) {
    slice.ops->final_exponentiation(slice.of(values));
    context_.count_lanes(slice);
  });
  context_.spread(flawed.size(), Effort::light, [&](const Slice& slice) {
    for (JobState* job : slice.of(flawed)) {
      const BadPoint bad = *leftmost_bad_point(*job);
      job->error = std::make_unique<Error>(diagnose(context_, bad.group, encoding_, bad.point));
      job->error->pair = bad.pair;
    }
  });
}

}  // namespace pairlane::detail
