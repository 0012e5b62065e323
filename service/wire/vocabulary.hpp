// The library's names that all of the service uses.
#pragma once

#include "batch/embed.hpp"

namespace pairlane::service {

using detail::Answer;
using detail::Field;
using detail::Parameters;
using detail::Protocol;
using detail::Record;
using detail::Records;

}  // namespace pairlane::service
