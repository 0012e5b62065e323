#include "service/daemon/admission/budget.hpp"

#include <algorithm>

namespace pairlane::service {

Budget::Lease Budget::lend(const std::string& client, std::size_t amount, AdmissionClass admission_class) {
  amount = std::max<std::size_t>(amount, 1);  // a holding of 0 is erased
  const std::lock_guard lock(mutex_);
  auto holding = holdings_.find(client);
  const std::size_t held = holding != holdings_.end() ? holding->second : 0;
  if (held + amount + used_ > limit(admission_class)) return nullptr;

  if (held == 0) holding = holdings_.emplace(client, 0).first;
  holding->second += amount;
  report_(used_ += amount);
  return {this, {holding, amount}};
}

void Budget::Repay::operator()(Budget* budget) const {
  const std::lock_guard lock(budget->mutex_);
  holding->second -= amount;
  if (holding->second == 0) budget->holdings_.erase(holding);
  budget->report_(budget->used_ -= amount);
}

}  // namespace pairlane::service
