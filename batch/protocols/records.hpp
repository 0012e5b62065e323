// One form for the jobs of every protocol, so that the code that carries them needs to know no protocol.
#pragma once

#include <algorithm>
#include <functional>
#include <limits>
#include <map>
#include <span>
#include <variant>
#include <vector>

#include "batch/support/bytes.hpp"
#include "pairlane/result.hpp"

namespace pairlane::detail {

struct Field {
  std::uint16_t index;  // of its name in the protocol's row
  bool is_valid_point;  // validated before, and now uncompressed in the standard encoding; never off the wire
  int number;           // if it is an index; or a choice or a flag, where 0 is the default
  Bytes bytes;
};

// One job, or a protocol's parameters. Its fields come in the order of their names. A list repeats a field,
// and a list of groups repeats several; a group ends with its last field, which is there even if it is empty.
using Record = std::span<const Field>;

using Answer = std::variant<ByteVector, bool, Error>;

// A list of records: add the fields of each, then close it. It owns only the bytes given to keep().
class Records {
 public:
  Records() = default;
  Records(Records&&) = default;  // a copy would point into the original
  Records& operator=(Records&&) = default;

  void add(unsigned index, Bytes bytes) { push(index, false, 0, bytes); }
  void add_valid_point(unsigned index, Bytes bytes) { push(index, true, 0, bytes); }
  void add_number(unsigned index, int number) { push(index, false, number, {}); }
  // One too large for a number stays too large.
  void add_index(unsigned index, std::uint64_t value) {
    add_number(index, static_cast<int>(std::min<std::uint64_t>(value, std::numeric_limits<int>::max())));
  }
  void add(Record fields) { fields_.insert(fields_.end(), fields.begin(), fields.end()); }
  Bytes keep(ByteVector bytes) { return kept_.emplace_back(std::move(bytes)); }
  // Copies the bytes of every field, so that what they came from may go.
  void own();
  void close() { ends_.push_back(fields_.size()); }
  // Closes a job that could not be read.
  void close(Error error);
  // A job with an error is never run: the error is its answer.
  void set_error(std::size_t job, Error error) { errors_.emplace(job, std::move(error)); }

  [[nodiscard]] std::size_t size() const { return ends_.size(); }
  [[nodiscard]] Record operator[](std::size_t job) const;
  [[nodiscard]] const Error* error(std::size_t job) const;

  // Answers each job with its error if it has one. All other jobs are passed to `run` in one call.
  [[nodiscard]] std::vector<Answer> answer(
      const std::function<std::vector<Answer>(std::span<const Record>)>& run) const;

 private:
  void push(unsigned index, bool is_valid_point, int number, Bytes bytes) {
    fields_.push_back({static_cast<std::uint16_t>(index), is_valid_point, number, bytes});
  }

  std::vector<Field> fields_;
  std::vector<std::size_t> ends_;
  std::map<std::size_t, Error> errors_;
  std::vector<ByteVector> kept_;
};

// Returns the total size of the record's fields.
std::size_t count_bytes(Record record);

std::vector<Answer> to_answers(const std::vector<Result<bool>>& verdicts);

}  // namespace pairlane::detail
