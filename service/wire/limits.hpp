// The documented limits of a line, a request and a response.
#pragma once

#include <cstddef>

#include "pairlane/job.hpp"

namespace pairlane::service {

inline constexpr std::size_t kMiB = std::size_t{1} << 20;

/// Holds kMaxPairsPerJob of the widest pairs, the 612 bytes of eta2-1223.
inline constexpr std::size_t kMaxJobBytes = 80 * kMiB;
/// The limit of a request or a response. It holds the largest job, with its framing and with smaller jobs.
inline constexpr std::size_t kMaxMessageBytes = kMaxJobBytes + (16 * kMiB);
/// A job of 2 bytes can have an answer of hundreds of bytes, so the number of jobs must bound a response.
inline constexpr std::size_t kMaxJobsPerRequest = 65536;
/// A field of 2 bytes on the wire takes tens of bytes once it is parsed.
inline constexpr std::size_t kMaxFieldsPerRequest = std::size_t{1} << 21;

/// gRPC's own trailer, by which a server says when to retry a call. Negative means never.
inline constexpr const char* kPushbackTrailer = "grpc-retry-pushback-ms";
/// How often a client may ping a daemon that is silent, to learn whether it is still there.
inline constexpr int kKeepaliveMs = 10000;

}  // namespace pairlane::service
