// The C interface's statuses, and its functions that read results.
#include <cstdio>

#include "batch/c/handles.hpp"
#include "batch/runtime/context.hpp"

namespace pairlane::c {
namespace {

static_assert(static_cast<int>(ErrorCode::bad_length) == PAIRLANE_BAD_LENGTH &&
              static_cast<int>(ErrorCode::bad_encoding) == PAIRLANE_BAD_ENCODING &&
              static_cast<int>(ErrorCode::not_on_curve) == PAIRLANE_NOT_ON_CURVE &&
              static_cast<int>(ErrorCode::not_in_subgroup) == PAIRLANE_NOT_IN_SUBGROUP &&
              static_cast<int>(ErrorCode::bad_input) == PAIRLANE_BAD_INPUT &&
              static_cast<int>(ErrorCode::too_large) == PAIRLANE_TOO_LARGE);

// The buffer has a fixed size, because the failure to report may be a lack of memory.
thread_local constinit char last_error[512] = "";

pairlane_status note(pairlane_status status, const char* cause) {
  std::snprintf(last_error, sizeof(last_error), "%s", cause);
  return status;
}

template <class T>
const T* entry(const pairlane_results* results, std::size_t job) {
  return job < pairlane_results_count(results) ? std::get_if<T>(&results->entries[job]) : nullptr;
}

}  // namespace

pairlane_status failure() noexcept try { throw; } catch (const Error& error) {
  return note(static_cast<pairlane_status>(error.code), error.message.c_str());
} catch (const std::invalid_argument& error) {
  return note(PAIRLANE_INVALID_ARGUMENT, error.what());
} catch (const std::bad_alloc&) {
  return note(PAIRLANE_OUT_OF_MEMORY, "there is not enough memory");
} catch (const std::length_error&) {
  return note(PAIRLANE_OUT_OF_MEMORY, "a count is too large for any memory");
} catch (const detail::Cancelled& error) {
  return note(PAIRLANE_CANCELLED, error.what());
} catch (const std::exception& error) {
  return note(PAIRLANE_FAILED, error.what());
}

}  // namespace pairlane::c

using pairlane::Error;
using pairlane::c::entry;

// These names are literals, and so end with a zero.
const char* pairlane_version() { return pairlane::version().data(); }

const char* pairlane_status_name(pairlane_status status) {
  if (status == PAIRLANE_OK) return "ok";
  if (status == PAIRLANE_INVALID_ARGUMENT) return "invalid_argument";
  if (status == PAIRLANE_OUT_OF_MEMORY) return "out_of_memory";
  if (status == PAIRLANE_FAILED) return "failed";
  if (status == PAIRLANE_CANCELLED) return "cancelled";
  return status > 0 && status <= UINT8_MAX ? name(static_cast<pairlane::ErrorCode>(status)).data()
                                           : "unknown";
}

const char* pairlane_last_error() { return pairlane::c::last_error; }

size_t pairlane_results_count(const pairlane_results* results) {
  return results != nullptr ? results->entries.size() : 0;
}

pairlane_status pairlane_result_status(const pairlane_results* results, size_t job) {
  if (job >= pairlane_results_count(results)) return PAIRLANE_INVALID_ARGUMENT;
  const auto* const error = entry<Error>(results, job);
  return error != nullptr ? static_cast<pairlane_status>(error->code) : PAIRLANE_OK;
}

int pairlane_result_is_true(const pairlane_results* results, size_t job) {
  const bool* const verdict = entry<bool>(results, job);
  return verdict != nullptr && *verdict ? 1 : 0;
}

pairlane_bytes pairlane_result_value(const pairlane_results* results, size_t job) {
  const auto* const value = entry<std::vector<std::uint8_t>>(results, job);
  return value != nullptr ? pairlane_bytes{value->data(), value->size()} : pairlane_bytes{};
}

const pairlane_point* pairlane_result_point(const pairlane_results* results, size_t job) {
  return entry<pairlane_point>(results, job);
}

const char* pairlane_result_message(const pairlane_results* results, size_t job) {
  const auto* const error = entry<Error>(results, job);
  return error != nullptr ? error->message.c_str() : "";
}

ptrdiff_t pairlane_result_pair(const pairlane_results* results, size_t job) {
  const auto* const error = entry<Error>(results, job);
  return error != nullptr && error->pair ? static_cast<ptrdiff_t>(*error->pair) : -1;
}

int pairlane_result_group(const pairlane_results* results, size_t job) {
  const auto* const error = entry<Error>(results, job);
  return error != nullptr && error->group ? static_cast<int>(*error->group) : 0;
}

void pairlane_results_free(pairlane_results* results) { delete results; }
