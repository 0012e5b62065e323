// BLS verification: the product of e(key, H(message)) over a job's messages must be e(generator, signature).
#include "pairlane/bls.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "batch/points/hash_to_curve.hpp"
#include "batch/points/points.hpp"
#include "batch/points/recurring.hpp"
#include "batch/points/subgroup.hpp"
#include "batch/points/sums.hpp"
#include "batch/protocols/bls/bls.hpp"
#include "batch/protocols/bls/key_store.hpp"
#include "batch/protocols/fields.hpp"

namespace pairlane {
namespace detail {
namespace {

using bls::Scheme;

constexpr size_t kCompressedG1 = 48;

// Returns the group of the first key or, if its length fits neither, the one that the signature is not in.
Group key_group(const bls::Suite& suite, const bls::Item& item) {
  if (suite.keys || suite.curve == Curve::bn254) return suite.keys.value_or(Group::g2);
  if (const auto group = group_of(state_of(item.parts.front().keys.front(), suite.curve))) return *group;
  return group_of(state_of_signature(item.signature, suite.curve)) == Group::g1 ? Group::g2 : Group::g1;
}

MaybeError check_counts(const bls::Item& item, Scheme scheme) {
  if (item.parts.empty()) return Error{ErrorCode::bad_input, "the signature has no key and message"};
  size_t keys = 0;
  for (size_t k = 0; k < item.parts.size(); ++k) {
    if (item.parts[k].keys.empty()) return Error{ErrorCode::bad_input, "the message has no key", k};
    if (item.parts[k].keys.size() > 1 && scheme != Scheme::pop) {
      return Error{ErrorCode::bad_input,
                   "the message has several keys, and only the proof-of-possession scheme sums keys",
                   item.parts.size() > 1 ? std::optional(k) : std::nullopt};
    }
    keys += item.parts[k].keys.size();
  }
  if (keys <= kMaxPairsPerJob) return {};
  return Error{ErrorCode::too_large, "the signature has " + std::to_string(keys) +
                                         " keys, and the limit is " + std::to_string(kMaxPairsPerJob)};
}

// Verifies jobs whose keys are all in the same group.
class Signatures {
 public:
  Signatures(const Context& context, const bls::Suite& suite, Group keys, Weights weights)
      : context_(context),
        scheme_(scheme_of(suite)),
        encoding_(suite.encoding),
        takes_uncompressed_keys_(suite.curve == Curve::bn254),
        takes_uncompressed_signatures_(takes_uncompressed_keys_ || suite.uncompressed_signatures),
        is_given_hashes_(hash_of(suite) == bls::Hash::none),
        weights_(weights),
        key_group_(keys),
        hash_group_(other_group(keys)) {}

  void add(const bls::Item& item) {
    ItemState& added = items_.emplace_back(ItemState{parts_.size(), item.parts.size()});
    PointState& signature = signatures_.emplace_back(state_of_signature(item.signature, context_.curve.id));
    if (signature.tested != Tested::nothing && signature.point.group != hash_group_) {
      added.fault = {ErrorCode::bad_input,
                     "the signature is in " + label(key_group_) + ", as the keys are",
                     {},
                     hash_group_};
      signature = {};
    }
    for (const auto& [keys, message] : item.parts) {
      SignedMessage& part = parts_.emplace_back(SignedMessage{keys, message, keys_.size(), summands_.size()});
      for (const bls::KeyView& key : keys) {
        context_.tick();
        if (const PointState state = key_state(key); is_summand(part, state)) {
          summands_.push_back(state.point.words);
        } else {
          keys_.push_back(state);
          ++part.keys;
        }
      }
    }
  }

  std::vector<Result<bool>> verify(const Expander& expander) {
    test_points();
    sum_keys();
    match_messages();
    check_repeated_messages();
    if (!is_given_hashes_) hash_messages(expander);

    PointState minus_generator = negated(context_.curve, generator(context_.curve, key_group_), arena_);
    Equations equations;
    const auto term = [&](PointState* with_keys, PointState* with_hashes) {
      return key_group_ == Group::g1 ? Term{with_keys, with_hashes} : Term{with_hashes, with_keys};
    };
    std::vector<PointState*> idle_keys;  // no loop will test them, and their errors come first
    for (size_t k = 0; k < items_.size(); ++k) {
      if (!is_well_formed(k)) {
        equations.add_invalid();
        if (PointState* const first = parts_of(k).front().key) idle_keys.push_back(first);
        continue;
      }
      std::vector<Term> terms{term(&minus_generator, &signatures_[k])};
      for (const SignedMessage& part : parts_of(k)) terms.push_back(term(part.key, part.hash));
      equations.add(terms);
    }
    check_subgroup(context_, key_group_, idle_keys);
    return to_results(context_, decide(context_, equations, weights_, arena_),
                      [this](size_t k) { return explain(k); });
  }

 private:
  struct SignedMessage {
    std::span<const bls::KeyView> given;
    Bytes message;
    size_t first_key, first_summand;
    size_t keys = 0;             // those of `given` that are not summands
    PointState* key = nullptr;   // the sum of its keys, or null if a key or the sum is unusable
    PointState* hash = nullptr;  // shared by the parts that hash the same bytes
  };

  struct ItemState {
    size_t first_part, parts;
    MaybeError fault = {};  // with a message, or with the group of its signature
  };

  // A key of the wrong group gets the same error as its bytes would. A table's batch test does
  // not serve an exact call.
  [[nodiscard]] PointState key_state(const bls::KeyView& key) const {
    static constexpr std::uint8_t kAnyBytes[2 * kCompressedG1]{};
    PointState state = state_of(key, context_.curve.id);
    if (state.tested != Tested::nothing && state.point.group != key_group_) {
      const core::PointCodec codec(context_.curve, hash_group_, encoding_);
      state = PointState::from_bytes(Bytes(kAnyBytes).first(codec.size(form_on(context_.curve.id))));
    }
    if (state.tested == Tested::in_batch && weights_ == Weights::none) state.tested = Tested::curve;
    return state;
  }

  // A summand is a key that only needs adding to others. A committee has hundreds, so they get no state.
  [[nodiscard]] bool is_summand(const SignedMessage& part, const PointState& key) const {
    return part.given.size() > 1 && key.is_in_subgroup() && is_usable(key);
  }

  [[nodiscard]] std::span<SignedMessage> parts_of(size_t item) {
    return std::span(parts_).subspan(items_[item].first_part, items_[item].parts);
  }
  [[nodiscard]] PointState& key(const SignedMessage& part, size_t k) {
    return keys_[first_equal_key_[part.first_key + k]];
  }

  [[nodiscard]] bool is_usable(const PointState& point) const {
    return point.error() == DecodeError::none && !is_infinity(context_.curve, point.point);
  }

  [[nodiscard]] bool has_usable_keys(const SignedMessage& part) {
    return std::ranges::all_of(std::views::iota(size_t{0}, part.keys),
                               [&](size_t k) { return is_usable(key(part, k)); });
  }

  [[nodiscard]] bool is_well_formed(size_t item) {
    return !items_[item].fault && signatures_[item].error() == DecodeError::none &&
           std::ranges::all_of(parts_of(item), [](const SignedMessage& part) { return part.key != nullptr; });
  }

  // A signature in G2 gets its subgroup test later, where a Miller loop may give it for free. So do keys in
  // G2, if none is to be summed or cached.
  void test_points() {
    first_equal_key_ = deduplicate(context_, keys_);
    if (!takes_uncompressed_keys_) require_compressed(context_.curve, key_group_, keys_);
    if (key_group_ == Group::g2 && context_.cache == nullptr && keys_.size() == items_.size() &&
        summands_.empty()) {
      check_curve(context_, key_group_, encoding_, keys_, arena_);
    } else {
      validate_keys(context_, key_group_, encoding_, Keep::point, keys_, arena_, weights_);
    }
    if (!takes_uncompressed_signatures_) require_compressed(context_.curve, hash_group_, signatures_);
    check_curve(context_, hash_group_, encoding_, signatures_, arena_);
    if (hash_group_ == Group::g1)
      validate(context_, hash_group_, encoding_, signatures_, arena_, bits_of(weights_));
  }

  void sum_keys() {
    key_sums_.reserve(parts_.size());  // the parts point into it
    PointSums sums(context_, key_group_, arena_);
    for (SignedMessage& part : parts_) {
      if (!has_usable_keys(part)) continue;
      if (part.given.size() == 1) {
        part.key = &key(part, 0);
        continue;
      }
      for (const Word* summand :
           std::span(summands_).subspan(part.first_summand, part.given.size() - part.keys))
        sums.add({summand, key_group_});
      for (size_t k = 0; k < part.keys; ++k) sums.add(key(part, k).point);
      part.key = &key_sums_.emplace_back(PointState::from_valid(sums.close()));
    }
    sums.compute();
    for (SignedMessage& part : parts_) {
      if (part.key != nullptr && !is_usable(*part.key)) part.key = nullptr;
    }
  }

  // A message that is infinity would be signed by infinity, under any key. One that is refused becomes empty
  // bytes, so that it equals no valid point.
  void decode_hashes() {
    validate(context_, hash_group_, encoding_, hashes_, arena_);
    for (ItemState& item : items_) {
      for (size_t k = 0; k < item.parts; ++k) {
        PointState& hash = hashes_[item.first_part + k];
        if (is_usable(hash)) continue;
        if (!item.fault) {
          context_.tick();
          item.fault = hash.error() != DecodeError::none
                           ? diagnose(context_, hash_group_, encoding_, hash, "the message")
                           : Error{ErrorCode::bad_input, "the message is infinity", {}, hash_group_};
          if (item.parts > 1) item.fault->pair = k;
        }
        hash = {};
      }
    }
  }

  // Under aug the keys are hashed too, so equal messages have nothing in common.
  void match_messages() {
    for (const SignedMessage& part : parts_) hashes_.push_back(PointState::from_bytes(part.message));
    if (is_given_hashes_) decode_hashes();
    std::vector<size_t> first(parts_.size());
    std::iota(first.begin(), first.end(), 0);
    if (scheme_ != Scheme::aug) first = deduplicate(context_, hashes_);
    for (size_t k = 0; k < parts_.size(); ++k) parts_[k].hash = &hashes_[first[k]];
  }

  // Lists the indices of each message that the job repeats, ordered by the message's second appearance.
  std::vector<std::vector<size_t>> repeated_messages(size_t item) {
    const std::span<SignedMessage> parts = parts_of(item);
    if (parts.size() == 1) return {};
    std::map<const PointState*, std::vector<size_t>> places;
    for (size_t k = 0; k < parts.size(); ++k) places[parts[k].hash].push_back(k);
    std::vector<std::vector<size_t>> repeated;
    for (auto& [hash, some] : places) {
      if (some.size() > 1) repeated.push_back(std::move(some));
    }
    std::ranges::sort(repeated, {}, [](const std::vector<size_t>& some) { return some[1]; });
    return repeated;
  }

  // The basic scheme forbids a repeated message (section 3.1.1 of the draft). Under pop, its keys must not
  // sum to infinity (section 2.9), or the signature would say nothing about that message.
  void check_repeated_messages() {
    struct KeySum {
      size_t item, last_place;
      PointRef sum;
    };
    std::vector<KeySum> key_sums;
    PointSums sums(context_, key_group_, arena_);
    for (size_t item = 0; item < items_.size(); ++item) {
      if (items_[item].fault || std::ranges::count(parts_of(item), nullptr, &SignedMessage::key) > 0)
        continue;
      for (const std::vector<size_t>& places : repeated_messages(item)) {
        if (scheme_ == Scheme::basic) {
          items_[item].fault = {ErrorCode::bad_input,
                                "the message is also that of an earlier pair, and the basic scheme needs "
                                "them all to differ",
                                places[1]};
          break;
        }
        for (const size_t place : places) sums.add(parts_of(item)[place].key->point);
        key_sums.push_back({item, places.back(), sums.close()});
      }
    }
    sums.compute();
    for (const auto& [item, place, sum] : key_sums) {
      if (!items_[item].fault && is_infinity(context_.curve, sum))
        items_[item].fault = {ErrorCode::bad_input, "the keys of this message sum to infinity", place,
                              key_group_};
    }
  }

  // Hashes each distinct message of the well-formed jobs once.
  void hash_messages(const Expander& expander) {
    std::vector<const SignedMessage*> wanted;
    std::vector<Bytes> messages;
    std::vector<bool> is_wanted(hashes_.size());
    for (size_t k = 0; k < items_.size(); ++k) {
      if (!is_well_formed(k)) continue;
      for (const SignedMessage& part : parts_of(k)) {
        if (is_wanted[part.hash - hashes_.data()]) continue;
        is_wanted[part.hash - hashes_.data()] = true;
        wanted.push_back(&part);
        messages.push_back(part.message);
      }
    }
    const std::vector<PointRef> hashes =
        hash_to_curve(context_, hash_group_, messages, expander, arena_, Uniformity::random_oracle,
                      scheme_ == Scheme::aug ? compress_keys(wanted) : std::vector<Bytes>());
    for (size_t k = 0; k < wanted.size(); ++k) *wanted[k]->hash = PointState::from_valid(hashes[k]);
  }

  // Encodes the keys into the arena, because a key that was given as a point or was cached has no bytes.
  std::vector<Bytes> compress_keys(std::span<const SignedMessage* const> parts) {
    const core::PointCodec codec(context_.curve, key_group_, Encoding::standard);
    const size_t size = codec.size(Form::compressed);
    auto* out =
        reinterpret_cast<std::uint8_t*>(arena_.allocate(divide_up(parts.size() * size, sizeof(Word))));
    std::vector<Bytes> keys;
    for (const SignedMessage* part : parts) {
      codec.encode(part->key->point.words, Form::compressed, out);
      keys.emplace_back(std::exchange(out, out + size), size);
    }
    return keys;
  }

  [[nodiscard]] Error point_error(Group group, const PointState& point, const std::string& subject) const {
    if (group == key_group_ ? takes_uncompressed_keys_ : takes_uncompressed_signatures_)
      return diagnose(context_, group, encoding_, point, subject);
    return diagnose_compressed(context_, group, point, subject);
  }

  Error key_error(const SignedMessage& part) {
    size_t next = 0;
    for (size_t k = 0; k < part.given.size(); ++k) {
      if (is_summand(part, key_state(part.given[k]))) continue;
      const PointState& state = key(part, next++);
      if (is_usable(state)) continue;
      const std::string subject = part.given.size() == 1 ? "the key" : "key " + std::to_string(k + 1);
      if (state.error() != DecodeError::none) return point_error(key_group_, state, subject);
      if (const auto* const stored = std::get_if<StoredKey>(&Access::point(part.given[k])))
        return stored->store->explain(stored->index, subject);
      return {ErrorCode::bad_input, subject + " is infinity", {}, key_group_};
    }
    return {ErrorCode::bad_input, "the keys sum to infinity", {}, key_group_};
  }

  Error explain(size_t item) {
    const std::span<SignedMessage> parts = parts_of(item);
    for (size_t k = 0; k < parts.size(); ++k) {
      if (parts[k].key != nullptr && is_usable(*parts[k].key)) continue;  // a Miller loop may have refused it
      Error error = key_error(parts[k]);
      if (parts.size() > 1) error.pair = k;
      return error;
    }
    if (items_[item].fault) return *items_[item].fault;
    return point_error(hash_group_, signatures_[item], "the signature");
  }

  const Context& context_;
  const Scheme scheme_;
  const Encoding encoding_;
  const bool takes_uncompressed_keys_, takes_uncompressed_signatures_;
  const bool is_given_hashes_;
  const Weights weights_;
  const Group key_group_, hash_group_;
  Arena arena_;
  std::vector<ItemState> items_;
  std::vector<SignedMessage> parts_;
  std::vector<PointState> keys_, key_sums_, hashes_, signatures_;
  std::vector<const Word*> summands_;
  std::vector<size_t> first_equal_key_;
};

template <Group kGroup>
std::vector<Point<kGroup>> hash_to(const Engine& engine, std::span<const Bytes> messages,
                                   std::string_view dst) {
  const Context context = Access::context(engine, spec_of(Curve::bls12_381));
  const Expander expander(dst);
  Arena arena;
  std::vector<Point<kGroup>> points;
  points.reserve(messages.size());
  for (const PointRef hash : hash_to_curve(context, kGroup, messages, expander, arena))
    points.push_back(Access::make<Point<kGroup>>(Curve::bls12_381, words_of(context.curve, hash)));
  return points;
}

std::vector<Result<bool>> verify_together(const Context& context, const bls::Suite& suite,
                                          std::span<const bls::Item> items, Weights weights) {
  const Scheme scheme = scheme_of(suite);
  std::vector<Result<bool>> results;
  results.reserve(items.size());
  for (const bls::Item& item : items) {
    const MaybeError error = check_counts(item, scheme);
    results.push_back(error ? Result<bool>(*error) : false);
  }
  for (const Group group : {Group::g1, Group::g2}) {
    Signatures signatures(context, suite, group, weights);
    std::vector<size_t> places;
    for (size_t k = 0; k < items.size(); ++k) {
      if (!results[k].ok() || key_group(suite, items[k]) != group) continue;
      signatures.add(items[k]);
      places.push_back(k);
    }
    if (places.empty()) continue;
    auto place = places.begin();
    for (Result<bool>& result : signatures.verify(expander_of(suite, other_group(group))))
      results[*place++] = std::move(result);
  }
  return results;
}

}  // namespace

PointState state_of_signature(const bls::SignatureView& signature, Curve curve) {
  const std::optional<bls::KeyView>& point = Access::point(signature);
  return point ? state_of(*point, curve) : PointState::from_bytes(signature);
}

std::optional<Group> group_of(const PointState& point) {
  if (point.tested != Tested::nothing) return point.point.group;
  if (point.encoded.size() == kCompressedG1) return Group::g1;
  return point.encoded.size() == 2 * kCompressedG1 ? std::optional(Group::g2) : std::nullopt;
}

std::vector<Result<bool>> verify_signatures(const Context& context, const bls::Suite& suite,
                                            std::span<const bls::Item> items, Weights weights) {
  return context.answer_apart(items, [&](const Context& own, std::span<const bls::Item> some) {
    return verify_together(own, suite, some, weights);
  });
}

}  // namespace detail

std::vector<Result<bool>> bls::verify(const Engine& engine, const Suite& suite, std::span<const Item> items,
                                      Weights weights) {
  detail::require_valid(suite);
  return verify_signatures(detail::Access::context(engine, detail::spec_of(suite.curve)), suite, items,
                           weights);
}

std::vector<Result<bool>> bls::verify(const Engine& engine, std::span<const Item> items, std::string_view dst,
                                      Weights weights) {
  return verify(engine, Suite{.dst = std::string(dst)}, items, weights);
}

std::vector<G1> bls::hash_to_g1(const Engine& engine, std::span<const Bytes> messages, std::string_view dst) {
  return detail::hash_to<Group::g1>(engine, messages, dst);
}

std::vector<G2> bls::hash_to_g2(const Engine& engine, std::span<const Bytes> messages, std::string_view dst) {
  return detail::hash_to<Group::g2>(engine, messages, dst);
}

}  // namespace pairlane
