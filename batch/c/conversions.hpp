// From the arguments of the C interface to those of the C++ API, and from its results back.
#pragma once

#include <string>

#include "batch/api/names.hpp"
#include "batch/c/handles.hpp"
#include "batch/support/bytes.hpp"
#include "batch/support/text.hpp"
#include "core/codec/codec.hpp"

namespace pairlane::c {

template <class T>
const T& required(const T* pointer, const char* what) {
  if (pointer == nullptr) throw std::invalid_argument(std::string(what) + " is NULL");
  return *pointer;
}

// Converts each element of a C array. The exception for a bad element names it by `noun` and index.
template <class T, class Convert>
auto converted(const std::string& noun, const T* items, std::size_t count, const Convert& convert) {
  if (count > 0 && items == nullptr) throw std::invalid_argument("the array of " + noun + "s is NULL");
  std::vector<std::invoke_result_t<Convert, const T&>> all;
  all.reserve(count);
  try {
    for (const T& item : std::span(items, count)) all.push_back(convert(item));
  } catch (const std::invalid_argument& misuse) {
    throw std::invalid_argument(noun + ' ' + std::to_string(all.size()) + ": " + misuse.what());
  }
  return all;
}

inline const Engine& engine_of(const pairlane_engine* engine) {
  return required(engine, "the engine").engine;
}

inline Bytes bytes_of(pairlane_bytes bytes) {
  if (bytes.size > 0) required(bytes.data, "a pointer to bytes");
  return {bytes.data, bytes.size};
}

inline Weights weights_of(unsigned bits) {
  if (bits == 0) return Weights::none;
  if (bits == 64) return Weights::bits64;
  if (bits == 128) return Weights::bits128;
  throw std::invalid_argument("weights have 64 or 128 bits, or 0 for none, and not " + std::to_string(bits));
}

inline Group group_of(int number) {
  if (number == 1 || number == 2) return static_cast<Group>(number);
  throw std::invalid_argument("the group is 1 or 2, and not " + std::to_string(number));
}

struct Setting {
  Setting(const char* curve_name, const char* encoding_name)
      : curve(parse_curve(&required(curve_name, "the curve"))),
        encoding(encoding_name != nullptr ? parse_encoding(curve, encoding_name) : Encoding::standard) {}

  Curve curve;
  Encoding encoding;
};

// Returns the form in which the codec's points have that size.
inline Form form_of(const core::PointCodec& codec, std::size_t size) {
  for (const Form form : {Form::uncompressed, Form::compressed}) {
    if (size > 0 && codec.size(form) == size) return form;
  }
  throw std::invalid_argument("the encoding has no form in which this point has " + counted(size, "byte"));
}

template <Group kGroup>
PointView<kGroup> view_of(const pairlane_point_view& view) {
  if (view.kept == nullptr) return bytes_of(view.encoded);
  if (const auto* prepared = std::get_if<PreparedPoint<kGroup>>(&view.kept->prepared)) return *prepared;
  if (const auto* point = std::get_if<Point<kGroup>>(&view.kept->point)) return *point;
  throw std::invalid_argument(kGroup == Group::g1 ? "a point of G2 stands for one of G1"
                                                  : "a point of G1 stands for one of G2");
}

inline Pair pair_of(const pairlane_point_pair& pair) {
  return {view_of<Group::g1>(pair.g1), view_of<Group::g2>(pair.g2)};
}

struct Jobs {
  Jobs(const pairlane_job* given, std::size_t count)
      : list(converted("job", given, count, [this](const pairlane_job& job) {
          if (job.count == 0) return Job::packed(bytes_of(job.packed));
          if (job.packed.size > 0) throw std::invalid_argument("it has both pairs and packed bytes");
          return Job(pairs.emplace_back(converted("pair", job.pairs, job.count, pair_of)));
        })) {}

  std::vector<std::vector<Pair>> pairs;
  std::vector<Job> list;
};

inline bls::KeyView key_of(const pairlane_point_view& view) {
  if (view.kept == nullptr) return bytes_of(view.encoded);
  return std::visit([](const auto& point) { return bls::KeyView(point); }, view.kept->point);
}

inline bls::Item item_of(const pairlane_bls_item& item) {
  const auto part_of = [](const pairlane_bls_part& part) {
    return bls::Signed{converted("key", part.keys, part.count, key_of), bytes_of(part.message)};
  };
  return {converted("part", item.parts, item.count, part_of), bytes_of(item.signature)};
}

inline bls::Suite suite_of(const pairlane_bls_suite& suite) {
  const Bytes dst = bytes_of(suite.dst);
  const Setting on(suite.curve != nullptr ? suite.curve : "bls12-381", suite.encoding);
  return {.dst = {dst.begin(), dst.end()},
          .scheme = suite.scheme != nullptr ? std::optional(parse_scheme(suite.scheme)) : std::nullopt,
          .keys = suite.keys != 0 ? std::optional(group_of(suite.keys)) : std::nullopt,
          .uncompressed_signatures = suite.uncompressed_signatures != 0,
          .curve = on.curve,
          .encoding = on.encoding,
          .hash = suite.hash != nullptr ? std::optional(parse_bls_hash(suite.hash)) : std::nullopt};
}

// Equal contents would not do as the sign of a job, since a sender could give those.
inline Result<groth16::Proof> proof_of(const pairlane_groth16_key& key, const pairlane_groth16_proof& files) {
  const Bytes proof = bytes_of(files.proof);
  const Bytes inputs = bytes_of(files.public_inputs);
  if (proof.data() == inputs.data() && proof.size() == inputs.size())
    return groth16::read_job(key.format, key.curve, proof);
  return groth16::read_proof(key.format, key.curve, proof, inputs);
}

inline kzg::Setup setup_of(const pairlane_kzg_setup* setup) {
  return setup != nullptr ? setup->setup : kzg::Setup::ethereum();
}

inline kzg::Opening opening_of(const pairlane_kzg_opening& one) {
  return {bytes_of(one.commitment), bytes_of(one.z), bytes_of(one.y), bytes_of(one.proof)};
}

inline kzg::BlobProof blob_proof_of(const pairlane_blob_proof& item) {
  return {bytes_of(item.blob), bytes_of(item.commitment), bytes_of(item.proof)};
}

inline kzg::CellProof cell_proof_of(const pairlane_cell_proof& item) {
  return {bytes_of(item.commitment), item.index, bytes_of(item.cell), bytes_of(item.proof)};
}

template <class T>
T value_of(Result<T> result) {
  if (!result.ok()) throw Error(result.error());  // NOLINT(hicpp-exception-baseclass): failure() takes it
  return std::move(result).value();
}

inline bool entry_of(bool verdict) { return verdict; }
inline std::vector<std::uint8_t> entry_of(const Gt& value) { return value.encode(); }
template <Group kGroup>
pairlane_point entry_of(const Point<kGroup>& point) {
  return {point};
}

// The parts of these values follow one another.
inline ByteVector joined(const std::ranges::contiguous_range auto&... parts) {
  ByteVector bytes;
  for (const Bytes part : {as_bytes(as_text(parts))...}) bytes.insert(bytes.end(), part.begin(), part.end());
  return bytes;
}
inline ByteVector entry_of(const kzg::Proof& point) { return joined(point); }
inline ByteVector entry_of(const kzg::ProofAndValue& value) { return joined(value.proof, value.y); }
inline ByteVector entry_of(const std::vector<kzg::Cell>& cells) { return joined(cells); }
inline ByteVector entry_of(const kzg::CellsAndProofs& value) { return joined(value.cells, value.proofs); }

template <class T>
pairlane_results results_of(const std::vector<Result<T>>& results) {
  pairlane_results all;
  all.entries.reserve(results.size());
  for (const Result<T>& result : results) {
    if (result.ok()) {
      all.entries.emplace_back(entry_of(result.value()));
    } else {
      all.entries.emplace_back(result.error());
    }
  }
  return all;
}

}  // namespace pairlane::c
