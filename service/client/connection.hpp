// Sends jobs of any protocol to daemons. Both the library's Client and the command use it.
#pragma once

#include "service/client/rpc.hpp"
#include "service/wire/messages.hpp"

namespace pairlane::service {

[[nodiscard]] Handling handling_of(const ClientOptions& options);

/// Any number of threads may call it.
class Connection {
 public:
  /// `max_refusals` is as for an Rpc. Throws as Client's constructor does.
  Connection(const ClientOptions& options, unsigned max_refusals)
      : options_(options), max_refusals_(max_refusals), servers_(options) {}

  /// Returns one answer for each job. Throws CallError if the whole call fails.
  [[nodiscard]] std::vector<Answer> answer(const Parameters& parameters, Records& jobs,
                                           Client::Deadline deadline = {});

 private:
  std::vector<Answer> send(const Parameters& parameters, std::span<const Record> jobs, Rpc::Deadline deadline,
                           std::chrono::milliseconds allowed);

  const ClientOptions options_;
  const unsigned max_refusals_;
  Servers servers_;
};

}  // namespace pairlane::service
