// Calls the C interface without the GIL, and turns its statuses and results into Python's.
#pragma once

#include "batch/python/arguments.hpp"

namespace pairlane::python {

// Makes a handle.
template <class Handle>
std::shared_ptr<Handle> make(void (*free)(Handle*), const auto& function, auto... arguments) {
  Handle* handle = nullptr;
  const pairlane_status status = without_gil([&] { return function(arguments..., &handle); });
  if (status == PAIRLANE_OUT_OF_MEMORY) throw std::bad_alloc();
  if (status == PAIRLANE_FAILED) throw std::runtime_error(pairlane_last_error());
  if (status != PAIRLANE_OK) throw nb::value_error(pairlane_last_error());
  return {handle, free};
}

inline nb::bytes to_bytes(Bytes bytes) { return nb::bytes(bytes.data(), bytes.size()); }

inline nb::object to_object(const Error& error) {
  return nb::module_::import_("pairlane._error")
      .attr("Error")(std::string(name(error.code)), error.message,
                     error.pair ? nb::cast(*error.pair) : nb::none(),
                     error.group ? nb::cast(static_cast<int>(*error.group)) : nb::none());
}

inline nb::list to_list(const std::shared_ptr<pairlane_results>& results) {
  nb::list answers;
  for (const auto& entry : results->entries) {
    if (const auto* const error = std::get_if<Error>(&entry)) {
      answers.append(to_object(*error));
    } else if (const auto* const point = std::get_if<pairlane_point>(&entry)) {
      answers.append(KeptPoint{{results, point}});
    } else if (const auto* const value = std::get_if<ByteVector>(&entry)) {
      answers.append(to_bytes(*value));
    } else {
      answers.append(std::get<bool>(entry));
    }
  }
  return answers;
}

// Raises ValueError for an error.
template <class T>
T value_of(Result<T> result) {
  if (!result.ok()) throw nb::value_error(result.error().message.c_str());
  return std::move(result).value();
}

// The other classes of the module.
void define_point(nb::module_& module);
void define_secret_key(nb::module_& module);
void define_batcher(nb::module_& module);

}  // namespace pairlane::python
