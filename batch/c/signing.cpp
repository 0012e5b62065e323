// The C interface's functions on secret keys.
#include "batch/c/conversions.hpp"
#include "batch/protocols/bls/bls.hpp"
#include "batch/runtime/access.hpp"

namespace pairlane::c {
namespace {

// Writes a point of that group, in the form that has `size` bytes.
pairlane_status write_point(std::uint8_t* out, std::size_t size, const pairlane_secret_key* key, bool is_key,
                            const auto& make) noexcept try {
  const Group keys = required(key, "the key").key.group();
  const core::PointCodec codec(detail::spec_of(Curve::bls12_381), is_key ? keys : core::other_group(keys),
                               Encoding::standard);
  required(out, "the pointer for the output");
  std::ranges::copy(make(form_of(codec, size)), out);
  return PAIRLANE_OK;
} catch (...) {
  return failure();
}

}  // namespace
}  // namespace pairlane::c

using namespace pairlane;     // NOLINT(google-build-using-namespace)
using namespace pairlane::c;  // NOLINT(google-build-using-namespace)

pairlane_status pairlane_secret_key_generate(int group, pairlane_secret_key** key) {
  return guarded(key, [&] { return pairlane_secret_key{bls::SecretKey::generate(group_of(group))}; });
}

pairlane_status pairlane_secret_key_derive(int group, pairlane_bytes seed, pairlane_bytes info,
                                           pairlane_secret_key** key) {
  return guarded(key, [&] {
    return pairlane_secret_key{
        value_of(bls::SecretKey::derive(bytes_of(seed), group_of(group), bytes_of(info)))};
  });
}

pairlane_status pairlane_secret_key_decode(int group, pairlane_bytes bytes, pairlane_secret_key** key) {
  return guarded(key, [&] {
    return pairlane_secret_key{value_of(bls::SecretKey::decode(bytes_of(bytes), group_of(group)))};
  });
}

void pairlane_secret_key_free(pairlane_secret_key* key) { delete key; }

pairlane_status pairlane_secret_key_encode(const pairlane_secret_key* key, uint8_t* out) try {
  required(out, "the pointer for the output");
  std::ranges::copy(required(key, "the key").key.encode(), out);
  return PAIRLANE_OK;
} catch (...) {
  return failure();
}

pairlane_status pairlane_secret_key_public(const pairlane_secret_key* key, uint8_t* out, size_t size) {
  return write_point(out, size, key, true, [&](Form form) { return key->key.public_key(form); });
}

pairlane_status pairlane_secret_key_sign(const pairlane_secret_key* key, pairlane_bls_suite suite,
                                         pairlane_bytes message, uint8_t* out, size_t size) {
  return write_point(out, size, key, false,
                     [&](Form form) { return key->key.sign(bytes_of(message), suite_of(suite), form); });
}

pairlane_bls_suite pairlane_bls_possession_suite(int group) {
  const Bytes dst = as_bytes(detail::possession_dst(group == 2 ? Group::g2 : Group::g1));
  return {{dst.data(), dst.size()}, "aug", group != 0 ? group : 1, 0, nullptr, nullptr, nullptr};
}
