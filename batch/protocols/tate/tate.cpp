#include "pairlane/tate.hpp"

#include "batch/protocols/table.hpp"
#include "batch/protocols/tate/scott.hpp"
#include "batch/runtime/context.hpp"
#include "batch/runtime/secrets.hpp"
#include "batch/support/hashing.hpp"

namespace pairlane::tate {
namespace {

using namespace detail::scott;  // NOLINT(google-build-using-namespace)
using detail::Access;
using detail::Context;
using detail::Word;

constexpr const auto& kP = Parameters::kP;

std::span<const Word> words_of(const auto& element) {
  detail::require_same_curve(element.curve(), kCurve);
  return Access::words(element);
}

std::vector<Word> to_words(const Element& x) { return {std::begin(x.word), std::end(x.word)}; }

// The points have the type G2 but are outside the subgroup. That is safe as the input of a pairing.
std::vector<G2> hash_to_twist(const Context& context, std::span<const Bytes> messages,
                              std::string_view domain) {
  std::vector<std::array<Word, 2 * Parameters::kWords>> points(messages.size());
  context.spread(messages.size(), detail::Effort::heavy, [&](const detail::Slice& slice) {
    std::vector<Word*> seeds;
    for (std::size_t k = slice.first; k < slice.first + slice.count; ++k) {
      WideElement hash{};
      detail::Expander(domain).expand(messages[k], hash);
      residue(hash, kP).write(seeds.emplace_back(points[k].data()));
    }
    slice.ops->trace->map_to_twist(seeds);
  });
  std::vector<G2> held;
  held.reserve(points.size());
  for (const auto& point : points) held.push_back(Access::make<G2>(kCurve, point));
  return held;
}

constexpr std::size_t kCofactorBytes = (Parameters::kTwistCofactor.bit_length() + 7) / 8;

}  // namespace

Compressed::Compressed(const Gt& value) : words_(to_words(trace_of(words_of(value).data()))) {}

Result<Compressed> Compressed::decode(Bytes bytes) {
  const Result<Element> trace = decode_trace(bytes);
  if (!trace.ok()) return trace.error();
  return Compressed(to_words(trace.value()));
}

std::vector<std::uint8_t> Compressed::encode() const {
  const auto bytes = Element::read(words_.data()).big_endian<kElementBytes>();
  return {bytes.begin(), bytes.end()};
}

Compressed Compressed::power(Bytes exponent) const {
  return Compressed(detail::multiplied(ops().trace->power, words_, exponent));
}

bool Compressed::operator==(const Compressed& other) const {
  return Element::read(words_.data()) == Element::read(other.words_.data());
}

Gt pair(const G1& p, const G2& q, Blinding blinding) {
  return detail::run_and_wipe(
      ops(), [&] { return Access::make<Gt>(kCurve, pairing(ops(), words_of(p), words_of(q), blinding)); });
}

// The group law fails only if two multiples of the hash differ by a point of order 2, which nobody can find.
G2 hash_to_g2(Bytes message, std::string_view domain) {
  return hash_to_twist(Context::single(kCurve), {&message, 1}, domain)
      .front()
      .multiply(Parameters::kTwistCofactor.big_endian<kCofactorBytes>());
}

std::vector<Gt> pair_with_hashes(const Engine& engine, const G1& p, std::span<const Bytes> messages,
                                 std::string_view domain) {
  detail::require_same_curve(p.curve(), kCurve);
  const auto cofactor = residue(Parameters::kTwistCofactor.big_endian<kCofactorBytes>(), kR);
  const PreparedG1 c_p(p.multiply(cofactor.big_endian<kScalarBytes>()));
  const std::vector<G2> hashes =
      hash_to_twist(Access::context(engine, detail::spec_of(kCurve)), messages, domain);

  std::vector<Pair> pairs;
  pairs.reserve(hashes.size());
  for (const G2& hash : hashes) pairs.push_back({c_p, hash});
  std::vector<Gt> values;
  values.reserve(pairs.size());
  for (Result<Gt>& value : engine.pair(kCurve, pairs)) values.push_back(std::move(value).value());
  return values;
}

}  // namespace pairlane::tate

pairlane::ByteVector pairlane::detail::compress_gt(Bytes gt) {
  using namespace scott;  // NOLINT(google-build-using-namespace)
  if (gt.size() != 2 * kElementBytes) throw std::invalid_argument("that is no value of tate512-scott");
  const auto bytes =
      trace_of(Element::from_big_endian(gt.last(kElementBytes)).word).big_endian<kElementBytes>();
  return {bytes.begin(), bytes.end()};
}
