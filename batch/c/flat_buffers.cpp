#include "batch/c/flat_buffers.hpp"

#include <cstdio>
#include <cstring>

#include "batch/c/conversions.hpp"
#include "batch/support/text.hpp"

namespace pairlane::c {
namespace {

class JobReader {
 public:
  JobReader(Bytes buffer, std::string_view layout) : rest_(buffer), layout_(layout) {}

  detail::Records read(std::size_t count) && {
    while (jobs_.size() < count) {
      read_fields(0, 0);
      jobs_.close();
    }
    if (!rest_.empty())
      throw std::invalid_argument("the buffer has " + counted(rest_.size(), "byte") + " after its last job");
    return std::move(jobs_);
  }

 private:
  [[noreturn]] void refuse(const char* cause) const {
    throw std::invalid_argument("job " + std::to_string(jobs_.size()) + ": " + cause);
  }

  Bytes take(std::uint64_t size) {
    if (size > rest_.size()) refuse("the buffer ends too soon");
    return std::exchange(rest_, rest_.subspan(size)).first(size);
  }

  std::uint64_t take_word() {
    std::uint64_t word = 0;
    std::memcpy(&word, take(sizeof word).data(), sizeof word);
    return word;
  }

  void read_field(char letter, unsigned index) {
    const std::uint64_t word = take_word();
    if (letter == 'N') return jobs_.add_index(index, word);
    const std::uint64_t size = word & ~(PAIRLANE_FLAT_BORROWED | PAIRLANE_FLAT_VALID);
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    const auto borrow = [&] { return bytes_of({reinterpret_cast<const std::uint8_t*>(take_word()), size}); };
    const Bytes bytes = (word & PAIRLANE_FLAT_BORROWED) != 0 ? borrow() : take(size);
    if ((word & PAIRLANE_FLAT_VALID) == 0) return jobs_.add(index, bytes);
    if (letter != 'P') refuse("a field that is no point is marked as valid");
    jobs_.add_valid_point(index, bytes);
  }

  // Reads the layout from `at` to the end of its list. Every element takes a word, so the buffer bounds a
  // count.
  void read_fields(std::size_t at, unsigned index) {  // NOLINT(misc-no-recursion): as deep as the layout
    for (int depth = 0; at < layout_.size() && depth >= 0; ++at) {
      if (layout_[at] == ']') {
        --depth;
      } else if (layout_[at] != '[') {
        if (depth == 0) read_field(layout_[at], index);
        ++index;
      } else if (depth++ == 0) {
        for (std::uint64_t count = take_word(); count > 0; --count) read_fields(at + 1, index);
      }
    }
  }

  Bytes rest_;
  std::string_view layout_;
  detail::Records jobs_;
};

void write_result(pairlane_flat_result& result, pairlane_status status, const char* message) {
  result.status = status;
  result.is_true = 0;
  result.pair = -1;
  result.group = 0;
  std::snprintf(result.message, sizeof result.message, "%s", message);
}

}  // namespace

detail::Records read_jobs(const pairlane_flat& call, std::string_view layout) {
  if (call.count > 0) required(call.results, "the array of results");
  if (call.count > 0 && call.value_size > 0) required(call.values, "the array of values");
  return JobReader(bytes_of(call.jobs), layout).read(call.count);
}

void write_answers(const pairlane_flat& call, std::span<const detail::Answer> answers) {
  for (std::size_t job = 0; job < answers.size(); ++job) {
    pairlane_flat_result& result = call.results[job];
    std::uint8_t* const out = call.values + job * call.value_size;
    if (const auto* const error = std::get_if<Error>(&answers[job])) {
      write_result(result, static_cast<pairlane_status>(error->code), error->message.c_str());
      if (error->pair) result.pair = static_cast<std::int32_t>(*error->pair);
      if (error->group) result.group = static_cast<std::int32_t>(*error->group);
      std::fill_n(out, call.value_size, 0);
      continue;
    }
    const auto* const value = std::get_if<ByteVector>(&answers[job]);
    if (const std::size_t size = value != nullptr ? value->size() : 0; size != call.value_size)
      throw std::invalid_argument("a value has " + counted(size, "byte") + ", not " +
                                  std::to_string(call.value_size));
    write_result(result, PAIRLANE_OK, "");
    result.is_true = value == nullptr && std::get<bool>(answers[job]) ? 1 : 0;
    if (value != nullptr) std::ranges::copy(*value, out);
  }
}

pairlane_status write_failure(const pairlane_flat& call) noexcept {
  const pairlane_status status = failure();
  for (std::size_t job = 0; call.results != nullptr && job < call.count; ++job)
    write_result(call.results[job], status, pairlane_last_error());
  if (call.values != nullptr) std::fill_n(call.values, call.count * call.value_size, 0);
  return status;
}

}  // namespace pairlane::c
