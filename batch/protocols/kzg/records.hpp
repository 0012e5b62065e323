// Between the types of pairlane/blobs.hpp and the records and answers of their protocols.
#pragma once

#include <algorithm>

#include "batch/protocols/kzg/setup_points.hpp"
#include "batch/protocols/protocol.hpp"
#include "pairlane/blobs.hpp"

namespace pairlane::detail {

// Each of these adds a job, and closes it.

inline void add_fields(std::initializer_list<Bytes> fields, Records& jobs) {
  for (unsigned index = 0; const Bytes bytes : fields) jobs.add(index++, bytes);
  jobs.close();
}

inline void add_fields(const BytesView& blob, Records& jobs) { add_fields({Bytes(blob)}, jobs); }
inline void add_fields(const kzg::BlobProof& item, Records& jobs) {
  add_fields({item.blob, item.commitment, item.proof}, jobs);
}
inline void add_fields(const kzg::CommittedBlob& job, Records& jobs) {
  add_fields({job.blob, job.commitment}, jobs);
}
inline void add_fields(const kzg::BlobAndPoint& job, Records& jobs) { add_fields({job.blob, job.z}, jobs); }

inline void add_fields(const kzg::CellProof& item, Records& jobs) {
  jobs.add(0, item.commitment);
  jobs.add_index(1, item.index);
  jobs.add(2, item.cell);
  jobs.add(3, item.proof);
  jobs.close();
}

inline void add_fields(const kzg::SomeCells& cells, Records& jobs) {
  for (const auto& [index, cell] : cells) {
    jobs.add_index(0, index);
    jobs.add(1, cell);
  }
  jobs.close();
}

template <class Item>
requires requires(const Item& item, Records& jobs) { add_fields(item, jobs); }
void add_job(const Parameters& /*parameters*/, const Item& item, Records& jobs) { add_fields(item, jobs); }

// Each of these takes its value from the front of an answer. Throws std::runtime_error if that is too short.

template <std::size_t kSize>
void take(Bytes& answer, std::array<std::uint8_t, kSize>& value) {
  if (answer.size() < kSize) throw std::runtime_error("an answer lacks one of its parts");
  std::ranges::copy(answer.first(kSize), value.begin());
  answer = answer.subspan(kSize);
}

template <class Part>
void take(Bytes& answer, std::vector<Part>& for_each_cell) {
  for_each_cell.resize(kzg::kCellsPerExtBlob);
  for (Part& part : for_each_cell) take(answer, part);
}

inline void take(Bytes& answer, kzg::ProofAndValue& value) {
  take(answer, value.proof);
  take(answer, value.y);
}

inline void take(Bytes& answer, kzg::CellsAndProofs& value) {
  take(answer, value.cells);
  take(answer, value.proofs);
}

template <class Value>
std::vector<Result<Value>> results_from(std::vector<Answer> answers) {
  std::vector<Result<Value>> results;
  results.reserve(answers.size());
  for (Answer& answer : answers) {
    if (Error* const error = std::get_if<Error>(&answer)) {
      results.emplace_back(std::move(*error));
    } else if constexpr (std::same_as<Value, bool> || std::same_as<Value, ByteVector>) {
      results.emplace_back(std::get<Value>(std::move(answer)));
    } else {
      const ByteVector whole = std::get<ByteVector>(std::move(answer));
      Bytes rest = whole;
      Value value{};
      take(rest, value);
      results.emplace_back(std::move(value));
    }
  }
  return results;
}

}  // namespace pairlane::detail
