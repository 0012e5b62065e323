// The clients that recently sent a false or invalid job. One false job makes a whole fold fail and be
// searched, so their jobs are folded apart from everyone else's. This class is not thread-safe.
#pragma once

#include <map>
#include <string>

#include "batch/schedule/task.hpp"

namespace pairlane::detail {

class Suspects {
 public:
  static constexpr std::chrono::seconds kMemory{10};

  void add(const std::string& client, Clock::time_point now) {
    if (now >= next_sweep_) {
      std::erase_if(until_, [now](const auto& entry) { return entry.second <= now; });
      next_sweep_ = now + kMemory;
    }
    until_[client] = now + kMemory;
  }

  [[nodiscard]] bool has(const std::string& client, Clock::time_point now) const {
    const auto entry = until_.find(client);
    return entry != until_.end() && now < entry->second;
  }

 private:
  std::map<std::string, Clock::time_point> until_;
  Clock::time_point next_sweep_;
};

}  // namespace pairlane::detail
