#include "pairlane/signing.hpp"

#include "batch/points/hash_to_curve.hpp"
#include "batch/points/subgroup.hpp"
#include "batch/points/sums.hpp"
#include "batch/protocols/bls/bls.hpp"
#include "batch/protocols/fields.hpp"
#include "batch/runtime/random.hpp"
#include "batch/runtime/secrets.hpp"
#include "batch/support/hashing.hpp"
#include "batch/support/text.hpp"

namespace pairlane {
namespace detail {
namespace {

constexpr size_t kLeastSeedBytes = 32;
constexpr std::uint8_t kKeyMaterialBytes = 48;

const PairingOps& multiplier_in(Group group) {
  return *Context::single(Curve::bls12_381).route.single(effort_in(group)).ops;
}

// Section 2.3 of the draft. Its loop, for a result of zero, would run again for one seed in 2^254.
Scalar derive_scalar(Bytes seed, Bytes info) {
  SecretBytes key(seed.size() + 1);
  std::ranges::copy(seed, key.begin());
  ByteVector info_and_length = copy_of(info);
  info_and_length.insert(info_and_length.end(), {0, kKeyMaterialBytes});
  SecretBytes material(kKeyMaterialBytes);
  hkdf(sha256(std::array{as_bytes("BLS-SIG-KEYGEN-SALT-")}), key, info_and_length, material);
  return Scalar::reduce(Curve::bls12_381, material);
}

ByteVector encoded_multiple(PointRef point, const Scalar& scalar, Form form) {
  return run_and_wipe(multiplier_in(point.group), [&] {
    const std::vector<Word> multiple = multiple_of(Context::single(Curve::bls12_381), point, scalar.encode());
    return encode(spec_of(Curve::bls12_381), {multiple.data(), point.group}, Encoding::standard, form);
  });
}

}  // namespace
}  // namespace detail

namespace bls {

SecretKey::SecretKey(const Scalar& scalar, Group keys) : scalar_(scalar), group_(keys) {
  detail::require_group(keys);
}

SecretKey SecretKey::generate(Group keys) {
  SecretBytes seed(detail::kLeastSeedBytes);
  detail::fill_random(seed);
  return derive(seed, keys).value();
}

Result<SecretKey> SecretKey::derive(Bytes seed, Group keys, Bytes info) {
  if (seed.size() < detail::kLeastSeedBytes) {
    return Error{ErrorCode::bad_length, "the seed has " + counted(seed.size(), "byte") + ", and needs " +
                                            std::to_string(detail::kLeastSeedBytes) + " or more"};
  }
  if (constexpr std::size_t kMost = detail::kMaxHkdfInfo - 2; info.size() > kMost) {
    return Error{ErrorCode::too_large, "the key's info has " + counted(info.size(), "byte") +
                                           ", and the limit is " + std::to_string(kMost)};
  }
  return detail::run_and_wipe(detail::multiplier_in(keys), [&]() -> Result<SecretKey> {
    return SecretKey(detail::derive_scalar(seed, info), keys);
  });
}

Result<SecretKey> SecretKey::decode(Bytes bytes, Group keys) {
  return detail::run_and_wipe(detail::multiplier_in(keys), [&]() -> Result<SecretKey> {
    const Result<Scalar> scalar = Scalar::decode(Curve::bls12_381, bytes);
    if (!scalar.ok()) return detail::diagnose_scalar(bytes, "the secret key");
    if (scalar.value().is_zero()) return Error{ErrorCode::bad_input, "the secret key is zero"};
    return SecretKey(scalar.value(), keys);
  });
}

SecretBytes SecretKey::encode() const {
  return detail::run_and_wipe(detail::multiplier_in(group_), [&] {
    const auto bytes = scalar_.encode();
    return SecretBytes(bytes.begin(), bytes.end());
  });
}

std::vector<std::uint8_t> SecretKey::public_key(Form form) const {
  return detail::encoded_multiple(detail::generator(detail::spec_of(Curve::bls12_381), group_), scalar_,
                                  form);
}

std::vector<std::uint8_t> SecretKey::sign(Bytes message, const Suite& suite, Form form) const {
  detail::require_valid(suite);
  if (suite.curve != Curve::bls12_381) throw std::invalid_argument("a secret key signs only on bls12-381");
  if (suite.keys.value_or(group_) != group_)
    throw std::invalid_argument("the key is in " + detail::label(group_) + ", and the suite's keys are not");
  const Group signatures = core::other_group(group_);
  const ByteVector prefix = detail::scheme_of(suite) == Scheme::aug ? public_key() : ByteVector();
  detail::Arena arena;
  const auto hashes = hash_to_curve(detail::Context::single(Curve::bls12_381), signatures, {&message, 1},
                                    detail::expander_of(suite, signatures), arena,
                                    detail::Uniformity::random_oracle, std::array{Bytes(prefix)});
  return detail::encoded_multiple(hashes.front(), scalar_, form);
}

std::vector<Result<bool>> verify_possession(const Engine& engine, std::span<const Possession> proofs,
                                            Group keys, Weights weights) {
  std::vector<Item> items;
  items.reserve(proofs.size());
  for (const auto& [key, proof] : proofs) items.emplace_back(key, BytesView(), proof);
  return verify(engine, Suite::possession(keys), items, weights);
}

Result<std::vector<std::uint8_t>> aggregate(const Engine& engine, std::span<const SignatureView> signatures) {
  if (signatures.empty()) return Error{ErrorCode::bad_input, "there is no signature to aggregate"};
  std::vector<detail::PointState> points(signatures.size());
  std::ranges::transform(signatures, points.begin(), [](const SignatureView& signature) {
    return detail::state_of_signature(signature, Curve::bls12_381);
  });
  const Group group = group_of(points.front()).value_or(Group::g2);
  for (std::size_t k = 0; k < points.size(); ++k) {
    if (points[k].tested != detail::Tested::nothing && points[k].point.group != group)
      return Error{ErrorCode::bad_input, "the signature is not in " + detail::label(group), k, group};
  }
  const detail::Context context = detail::Access::context(engine, detail::spec_of(Curve::bls12_381));
  detail::Arena arena;
  require_compressed(context.curve, group, points);
  validate(context, group, Encoding::standard, points, arena);

  const detail::Context in_constant_time = detail::Context::single(Curve::bls12_381);
  detail::PointSums sums(in_constant_time, group, arena);
  for (std::size_t k = 0; k < points.size(); ++k) {
    if (points[k].error() != core::DecodeError::none) {
      Error error = diagnose_compressed(context, group, points[k], "the signature");
      error.pair = k;
      return error;
    }
    sums.add(points[k].point);
  }
  const detail::PointRef sum = sums.close();
  sums.compute();
  return encode(context.curve, sum, Encoding::standard, Form::compressed);
}

}  // namespace bls
}  // namespace pairlane
