// From the arguments of the C interface to those of the C++ API, and from its results back.
#pragma once

#include <string>

#include "batch/c/handles.hpp"
#include "batch/support/bytes.hpp"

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
