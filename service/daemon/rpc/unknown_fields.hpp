// Fields of a later contract, which protobuf sets aside. Any of them could change what a request means.
#pragma once

#include <google/protobuf/message.h>

#include <cstddef>
#include <map>

#include "pairlane/result.hpp"

namespace pairlane::service {

/// Gives an error for each job that has such a field, by its place, and empties that job so that it costs no
/// work. Throws std::invalid_argument for one outside the jobs.
[[nodiscard]] std::map<std::size_t, Error> refuse_unknown_fields(google::protobuf::Message& request);

}  // namespace pairlane::service
