// Bad data gives an Error. Misuse of the API (an unknown backend, say) throws std::invalid_argument.
#pragma once

#include <cstddef>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <variant>

#include "pairlane/types.hpp"

namespace pairlane {

struct Error {
  ErrorCode code;
  /// The cause, for people: "the G2 point is not on the curve". Its wording may change.
  std::string message;
  /// The pair at fault, counted from 0 within its job. Empty if the error is not one pair's.
  std::optional<std::size_t> pair = {};
  /// Which point is at fault, if one is.
  std::optional<Group> group = {};

  friend bool operator==(const Error&, const Error&) = default;
};

/// A value or an Error. It does not convert to bool: `if (verdict)` would accept a check that is false.
template <class T>
class [[nodiscard]] Result {
 public:
  Result(T value) : state_(std::move(value)) {}
  Result(Error error) : state_(std::move(error)) {}

  [[nodiscard]] bool ok() const { return state_.index() == 0; }

  /// Throws std::runtime_error, with the error's message, unless ok().
  [[nodiscard]] const T& value() const& {
    require_value();
    return std::get<T>(state_);
  }
  [[nodiscard]] T value() && {
    require_value();
    return std::get<T>(std::move(state_));
  }
  [[nodiscard]] T value_or(T otherwise) const { return ok() ? std::get<T>(state_) : std::move(otherwise); }

  /// Throws std::bad_variant_access if ok().
  [[nodiscard]] const Error& error() const& { return std::get<Error>(state_); }
  [[nodiscard]] Error error() && { return std::get<Error>(std::move(state_)); }

  friend bool operator==(const Result&, const Result&) = default;

 private:
  void require_value() const {
    if (!ok()) throw std::runtime_error(error().message);
  }

  std::variant<T, Error> state_;
};

}  // namespace pairlane
