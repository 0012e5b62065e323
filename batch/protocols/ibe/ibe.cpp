// With a = h1(identity) and g the compressed e(P, Q), a private key is D = P/(s + a). A ciphertext is
// C1 = w (sQ + aQ) and C2 = message xor h2(V_w(g)), and the compressed e(D, C1) is V_w(g) again.
#include "pairlane/ibe.hpp"

#include <optional>
#include <string>

#include "batch/points/subgroup.hpp"
#include "batch/protocols/ibe/format.hpp"
#include "batch/protocols/tate/scott.hpp"
#include "batch/runtime/scratch.hpp"
#include "batch/runtime/secrets.hpp"
#include "batch/support/hashing.hpp"

namespace pairlane::ibe {
namespace {

namespace scott = detail::scott;
using detail::Access;
using detail::Context;
using detail::PointState;
using detail::run_and_wipe;
using detail::SecretWords;
using detail::Word;
using scott::Element;
using scott::kCurve;
using scott::kElementBytes;
using scott::kR;
using scott::kScalarBytes;
using scott::ops;
using scott::Scalar;
using scott::times;
using std::size_t;

constexpr size_t kPointBytes = 2 * kElementBytes;
constexpr size_t kOverheadBytes = 1 + kPointBytes;

const core::CurveSpec& spec() { return detail::spec_of(kCurve); }
core::PointCodec codec(Group group) { return {spec(), group, Encoding::standard}; }

// The hash h1. It draws 128 bits more than r has, so that the residue is as good as uniform.
Scalar hash_identity(std::string_view identity) {
  std::array<std::uint8_t, kScalarBytes + 16> hash{};
  detail::Expander("pairlane-ibe-v1-identity").expand(as_bytes(identity), hash);
  return scott::residue(hash, kR);
}

// Writes `text` xor h2(trace) to `out`.
void mask(const Element& trace, Bytes text, std::span<std::uint8_t> out) {
  detail::shake256({as_bytes("pairlane-ibe-v1-mask"), trace.big_endian<kElementBytes>()}, out);
  for (size_t i = 0; i < text.size(); ++i) out[i] ^= text[i];
}

// A master key is s, and the logarithms of the random points P and Q.
struct Logarithms {
  explicit Logarithms(Bytes body) : s(read(body, 0)), p(read(body, 1)), q(read(body, 2)) {}
  static Scalar read(Bytes body, size_t index) {
    return Scalar::from_big_endian(body.subspan(index * kScalarBytes, kScalarBytes));
  }
  Scalar s, p, q;
};

// Gives nothing if the point, which is on the curve, is outside G1.
std::optional<SecretWords> lines_of(const SecretWords& point) {
  SecretWords lines(spec().line_words);
  core::Validity verdict{};
  const core::Preparation item{point.data(), lines.data(), &verdict};
  ops().prepare({&item, 1}, detail::scratch_for(ops()));
  if (verdict != core::Validity::valid) return std::nullopt;
  return lines;
}

std::optional<Error> find_error(const Context& context, Bytes ciphertext, const PointState& c1) {
  if (ciphertext.size() < kOverheadBytes) {
    return Error{ErrorCode::bad_length, "a ciphertext has at least " + std::to_string(kOverheadBytes) +
                                            " bytes, not " + std::to_string(ciphertext.size())};
  }
  if (ciphertext[0] != detail::kIbeVersion) {
    return Error{ErrorCode::bad_encoding, "the ciphertext is of version " + std::to_string(ciphertext[0]) +
                                              ", which this release does not know"};
  }
  if (c1.error() != core::DecodeError::none) return diagnose(context, Group::g2, Encoding::standard, c1);
  // With C1 at infinity, the mask would be the same for every key.
  if (is_infinity(spec(), c1.point))
    return Error{ErrorCode::bad_input, "the G2 point is infinity", {}, Group::g2};
  return std::nullopt;
}

// This calls the backends directly, because the planner compares points and the key is secret.
std::vector<Result<SecretBytes>> decrypt_all(const Context& context, const SecretWords& lines,
                                             std::span<const Bytes> ciphertexts) {
  std::vector<PointState> points(ciphertexts.size());
  for (size_t k = 0; k < points.size(); ++k) {
    if (ciphertexts[k].size() >= kOverheadBytes) points[k].encoded = ciphertexts[k].subspan(1, kPointBytes);
  }
  detail::Arena arena;
  validate(context, Group::g2, Encoding::standard, points, arena);

  std::vector<Result<SecretBytes>> results(ciphertexts.size(), SecretBytes());
  std::vector<size_t> valid;
  for (size_t k = 0; k < points.size(); ++k) {
    if (std::optional<Error> error = find_error(context, ciphertexts[k], points[k]))
      results[k] = std::move(*error);
    if (results[k].ok()) valid.push_back(k);
  }
  context.spread(valid.size(), detail::Effort::heavy, [&](const detail::Slice& slice) {
    run_and_wipe(*slice.ops, [&] {
      SecretWords words(slice.count * spec().gt_words());
      std::vector<core::MillerPair> pairs(slice.count);
      std::vector<core::Strand> strands(slice.count);
      std::vector<Word*> values(slice.count);
      for (size_t n = 0; n < slice.count; ++n) {
        values[n] = &words[n * spec().gt_words()];
        pairs[n] = {points[valid[slice.first + n]].point.words, lines.data(), nullptr};
        strands[n] = {{}, {&pairs[n], 1}, values[n]};
      }
      slice.ops->miller(strands, {}, detail::scratch_for(*slice.ops));
      slice.ops->final_exponentiation(values);
      for (size_t n = 0; n < slice.count; ++n) {
        const Bytes c2 = ciphertexts[valid[slice.first + n]].subspan(kOverheadBytes);
        SecretBytes message(c2.size());
        mask(scott::trace_of(values[n]), c2, message);
        results[valid[slice.first + n]] = std::move(message);
      }
    });
  });
  return results;
}

}  // namespace

MasterKey MasterKey::generate() {
  const auto draw = [] { return scott::random_scalar().big_endian<kScalarBytes>(); };
  return run_and_wipe(ops(), [&] {
    return MasterKey(detail::kMasterKeyFormat.wrap({draw(), draw(), draw()}));
  });
}

Result<MasterKey> MasterKey::decode(Bytes bytes) {
  const Result<Bytes> body = detail::kMasterKeyFormat.unwrap(bytes);
  if (!body.ok()) return body.error();
  return run_and_wipe(ops(), [&]() -> Result<MasterKey> {
    const Logarithms secret(body.value());
    for (const Scalar& x : {secret.s, secret.p, secret.q}) {
      if (x.is_zero() || !(x < kR.value))
        return Error{ErrorCode::bad_encoding, "it has a scalar that is out of range"};
    }
    return MasterKey({bytes.begin(), bytes.end()});
  });
}

Parameters MasterKey::parameters() const {
  return run_and_wipe(ops(), [&] {
    const Logarithms secret(detail::kMasterKeyFormat.unwrap(encoded_).value());
    const SecretWords p = times(ops().g1.multiply, spec().g1_generator, secret.p);
    const SecretWords q = times(ops().g2.multiply, spec().g2_generator, secret.q);
    const Element g = scott::trace_of(scott::pairing(ops(), p, q).data());
    return Parameters(Access::make<G2>(kCurve, q),
                      Access::make<G2>(kCurve, times(ops().g2.multiply, q, secret.s)),
                      {std::begin(g.word), std::end(g.word)});
  });
}

// An identity that hashes to -s would have no key, but finding one is finding s.
PrivateKey MasterKey::extract(std::string_view identity) const {
  return run_and_wipe(ops(), [&] {
    const Logarithms secret(detail::kMasterKeyFormat.unwrap(encoded_).value());
    const Scalar logarithm = kR.multiply(secret.p, scott::invert(kR.add(secret.s, hash_identity(identity))));
    const SecretWords point = times(ops().g1.multiply, spec().g1_generator, logarithm);
    return PrivateKey(point, lines_of(point).value());
  });
}

Result<Parameters> Parameters::decode(Bytes bytes) {
  const Result<Bytes> body = detail::kParametersFormat.unwrap(bytes);
  if (!body.ok()) return body.error();
  const Result<G2> q = G2::decode(kCurve, body.value().first(kPointBytes));
  const Result<G2> s_q = G2::decode(kCurve, body.value().subspan(kPointBytes, kPointBytes));
  const Result<Element> g = scott::decode_trace(body.value().last(kElementBytes));
  if (!q.ok()) return q.error();
  if (!s_q.ok()) return s_q.error();
  if (!g.ok()) return g.error();
  if (q.value().is_infinity() || s_q.value().is_infinity() || g.value() == Element{2})
    return Error{ErrorCode::bad_input, "it holds an identity element, and so would hide nothing"};
  return Parameters(q.value(), s_q.value(), {std::begin(g.value().word), std::end(g.value().word)});
}

std::vector<std::uint8_t> Parameters::encode() const {
  const SecretBytes stored = detail::kParametersFormat.wrap(
      {q_.encode(), s_q_.encode(), Element::read(g_.data()).big_endian<kElementBytes>()});
  return {stored.begin(), stored.end()};
}

std::vector<std::uint8_t> Parameters::encrypt(std::string_view identity, Bytes message) const {
  const G2 public_key = s_q_ + q_.multiply(hash_identity(identity).big_endian<kScalarBytes>());
  std::vector<std::uint8_t> ciphertext(kOverheadBytes + message.size());
  ciphertext[0] = detail::kIbeVersion;
  run_and_wipe(ops(), [&] {
    const Scalar w = scott::random_scalar();
    codec(Group::g2).encode(times(ops().g2.multiply, Access::words(public_key), w).data(), Form::uncompressed,
                            &ciphertext[1]);
    mask(Element::read(times(ops().trace->power, g_, w).data()), message,
         std::span(ciphertext).last(message.size()));
  });
  return ciphertext;
}

Result<PrivateKey> PrivateKey::decode(Bytes bytes) {
  const Result<Bytes> body = detail::kPrivateKeyFormat.unwrap(bytes);
  if (!body.ok()) return body.error();
  return run_and_wipe(ops(), [&]() -> Result<PrivateKey> {
    SecretWords point(spec().point_words(Group::g1));
    if (codec(Group::g1).decode(body.value(), point.data()).error != core::DecodeError::none)
      return Error{ErrorCode::bad_encoding, "its point has a coordinate that is not below the modulus p"};
    core::Validity verdict{};
    const core::PointCheck item{point.data(), &verdict};
    ops().g1.check_curve({&item, 1});
    if (verdict != core::Validity::valid)
      return Error{ErrorCode::not_on_curve, "its point is not on the curve"};
    if (core::all_zero(point.data(), point.size()))
      return Error{ErrorCode::bad_input, "its point is infinity"};
    std::optional<SecretWords> lines = lines_of(point);
    if (!lines) return Error{ErrorCode::not_in_subgroup, "its point is not in the order-r subgroup"};
    return PrivateKey(std::move(point), std::move(*lines));
  });
}

SecretBytes PrivateKey::encode() const {
  return run_and_wipe(ops(), [&] {
    std::array<std::uint8_t, kPointBytes> bytes{};
    codec(Group::g1).encode(point_.data(), Form::uncompressed, bytes.data());
    return detail::kPrivateKeyFormat.wrap({bytes});
  });
}

Result<SecretBytes> PrivateKey::decrypt(Bytes ciphertext) const {
  return std::move(decrypt_all(Context::single(kCurve), lines_, {&ciphertext, 1}).front());
}

std::vector<Result<SecretBytes>> PrivateKey::decrypt(const Engine& engine,
                                                     std::span<const Bytes> ciphertexts) const {
  return decrypt_all(Access::context(engine, spec()), lines_, ciphertexts);
}

}  // namespace pairlane::ibe
