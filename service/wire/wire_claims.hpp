// Claims to and from a VerifyRequest. Each conversion stands beside its inverse. What comes from a message
// points into it, unless its type owns its bytes.
#pragma once

#include "batch/api/names.hpp"
#include "batch/runtime/access.hpp"
#include "pairlane/info.hpp"
#include "service/wire/claims.hpp"
#include "service/wire/messages.hpp"

namespace pairlane::service {

inline std::vector<std::uint8_t> copy_from_wire(const std::string& bytes) {
  return {bytes.begin(), bytes.end()};
}

inline std::vector<std::vector<std::uint8_t>> copy_from_wire(
    const google::protobuf::RepeatedPtrField<std::string>& list) {
  std::vector<std::vector<std::uint8_t>> copies;
  copies.reserve(static_cast<std::size_t>(list.size()));
  for (const std::string& bytes : list) copies.push_back(copy_from_wire(bytes));
  return copies;
}

struct KeyWriter {
  std::string operator()(Bytes compressed) const { return to_wire(compressed); }
  std::string operator()(const auto* point) const {
    detail::require_same_curve(point->curve(), Curve::bls12_381);
    return to_wire(point->encode(Encoding::standard, Form::compressed));
  }
};

inline void to_wire(const bls::Item& item, v1::BlsItem& message) {
  for (const auto& [keys, text] : item.parts) {
    v1::BlsPart& part = *message.add_parts();
    for (const bls::KeyView& key : keys) part.add_keys(std::visit(KeyWriter(), detail::Access::point(key)));
    part.set_message(to_wire(text));
  }
  message.set_signature(to_wire(item.signature));
}

inline bls::Item from_wire(const v1::BlsItem& message) {
  bls::Item item({}, from_wire(message.signature()));
  for (const v1::BlsPart& part : message.parts()) {
    auto& keys = item.parts.emplace_back(bls::Signed{{}, from_wire(part.message())}).keys;
    for (const std::string& key : part.keys()) keys.emplace_back(from_wire(key));
  }
  return item;
}

inline void to_wire(const groth16::Proof& proof, v1::Groth16Proof& message) {
  message.set_a(to_wire(proof.a));
  message.set_b(to_wire(proof.b));
  message.set_c(to_wire(proof.c));
  for (const Bytes input : proof.inputs) message.add_inputs(to_wire(input));
}

inline groth16::Proof from_wire(const v1::Groth16Proof& message) {
  return {copy_from_wire(message.a()), copy_from_wire(message.b()), copy_from_wire(message.c()),
          copy_from_wire(message.inputs())};
}

inline void to_wire(const kzg::Opening& opening, v1::KzgOpening& message) {
  message.set_commitment(to_wire(opening.commitment));
  message.set_z(to_wire(opening.z));
  message.set_y(to_wire(opening.y));
  message.set_proof(to_wire(opening.proof));
}

inline kzg::Opening from_wire(const v1::KzgOpening& message) {
  return {from_wire(message.commitment()), from_wire(message.z()), from_wire(message.y()),
          from_wire(message.proof())};
}

// These give the request a batch with all but the items, and return it.

inline v1::BlsBatch& begin_batch(const Signatures& claims, v1::VerifyRequest& request) {
  const bls::Suite& suite = *claims.suite;
  v1::BlsBatch& batch = *request.mutable_bls();
  batch.set_dst(suite.dst);
  if (suite.scheme) batch.set_scheme(static_cast<v1::BlsScheme>(*suite.scheme));
  if (suite.keys) batch.set_keys(static_cast<v1::Group>(*suite.keys));
  return batch;
}

inline v1::Groth16Batch& begin_batch(const Proofs& claims, v1::VerifyRequest& request) {
  const groth16::EncodedKey& key = *claims.key;
  v1::Groth16Batch& batch = *request.mutable_groth16();
  batch.set_curve(std::string(info(key.curve).name));
  batch.set_encoding(std::string(name(key.encoding)));
  v1::Groth16Key& message = *batch.mutable_key();
  message.set_alpha(to_wire(key.alpha));
  message.set_beta(to_wire(key.beta));
  message.set_gamma(to_wire(key.gamma));
  message.set_delta(to_wire(key.delta));
  for (const Bytes point : key.ic) message.add_ic(to_wire(point));
  message.set_allow_forgeable(key.allow_forgeable);
  return batch;
}

inline v1::KzgBatch& begin_batch(const Openings& claims, v1::VerifyRequest& request) {
  request.mutable_kzg()->set_setup(to_wire(claims.setup));
  return *request.mutable_kzg();
}

static_assert(static_cast<int>(bls::Scheme::basic) == v1::BLS_SCHEME_BASIC &&
              static_cast<int>(bls::Scheme::aug) == v1::BLS_SCHEME_AUG &&
              static_cast<int>(bls::Scheme::pop) == v1::BLS_SCHEME_POP);

inline bls::Suite suite_from_wire(const v1::BlsBatch& batch) {
  if (!v1::BlsScheme_IsValid(batch.scheme()))
    throw std::invalid_argument("there is no BLS scheme " + std::to_string(batch.scheme()));
  if (!v1::Group_IsValid(batch.keys()))
    throw std::invalid_argument("there is no group " + std::to_string(batch.keys()));
  bls::Suite suite{.dst = batch.dst()};
  if (batch.scheme() != v1::BLS_SCHEME_DEFAULT) suite.scheme = static_cast<bls::Scheme>(batch.scheme());
  if (batch.keys() != v1::GROUP_UNSPECIFIED) suite.keys = static_cast<Group>(batch.keys());
  return suite;
}

inline groth16::EncodedKey key_from_wire(const v1::Groth16Batch& batch) {
  const Curve curve = parse_curve(batch.curve());
  const v1::Groth16Key& key = batch.key();
  return {curve,
          encoding_from_wire(curve, batch.encoding()),
          copy_from_wire(key.alpha()),
          copy_from_wire(key.beta()),
          copy_from_wire(key.gamma()),
          copy_from_wire(key.delta()),
          copy_from_wire(key.ic()),
          key.allow_forgeable()};
}

/// Throws std::invalid_argument for a request with no batch, or with an unknown name or number.
inline Claims from_wire(const v1::VerifyRequest& request) {
  const auto with_items = [](auto claims, const auto& batch) {
    claims.items.reserve(static_cast<std::size_t>(batch.items_size()));
    for (const auto& item : batch.items()) claims.items.push_back(from_wire(item));
    return claims;
  };
  if (request.has_bls())
    return with_items(Signatures{std::make_shared<bls::Suite>(suite_from_wire(request.bls()))},
                      request.bls());
  if (request.has_groth16())
    return with_items(Proofs{std::make_shared<groth16::EncodedKey>(key_from_wire(request.groth16()))},
                      request.groth16());
  if (!request.has_kzg()) throw std::invalid_argument("the request has none of bls, groth16 and kzg");
  const Bytes setup = from_wire(request.kzg().setup());
  return with_items(Openings{setup.empty() ? kzg::ethereum_setup() : setup}, request.kzg());
}

}  // namespace pairlane::service
