// Admission: a limited amount of something, lent to clients so that none of them can take it all.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>

namespace pairlane::service {

/// How many quarters of a budget a request may use. The rest is reserved for the classes above it.
enum class AdmissionClass : std::uint8_t { low_priority = 2, ordinary = 3, small = 4 };

/// A client may hold no more than is free, which is the dynamic threshold of Choudhury and Hahne (1998). So
/// n greedy clients get about 1/(n + 1) each, and as much again is left for a newcomer.
class Budget {
  using Holdings = std::map<std::string, std::size_t>;

  struct Repay {
    Holdings::iterator holding;
    std::size_t amount;
    void operator()(Budget* budget) const;
  };

 public:
  /// Gives its amount back when it is destroyed, which must be before the budget is. Null if refused.
  using Lease = std::unique_ptr<Budget, Repay>;

  /// `report` is told the amount in use whenever it changes.
  Budget(std::size_t total, std::function<void(std::size_t)> report)
      : total_(total), report_(std::move(report)) {}

  [[nodiscard]] Lease lend(const std::string& client, std::size_t amount, AdmissionClass admission_class);
  /// The largest lease there can be.
  [[nodiscard]] std::size_t limit(AdmissionClass admission_class) const {
    return total_ / 4 * static_cast<std::size_t>(admission_class);
  }
  [[nodiscard]] std::size_t total() const { return total_; }

 private:
  const std::size_t total_;
  const std::function<void(std::size_t)> report_;
  std::mutex mutex_;
  std::size_t used_ = 0;
  Holdings holdings_;
};

}  // namespace pairlane::service
