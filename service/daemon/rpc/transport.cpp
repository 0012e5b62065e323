// A limit that is named by a string is newer than gRPC 1.51, which ignores it.
#include "service/daemon/rpc/transport.hpp"

#include <grpcpp/resource_quota.h>

#include <algorithm>
#include <limits>

#include "service/wire/limits.hpp"

namespace pairlane::service {
namespace {

constexpr int kNever = std::numeric_limits<int>::max();
constexpr int kMaxReflectionThreads = 8;
constexpr int kMaxHeaderBytes = 8 * 1024;
// Admission charges 16 KiB for a call, and lends one client half of the budget: 32 calls for each MiB. With a
// few more streams than that, a client that asks too much is refused, and does not queue its calls unseen.
constexpr int kStreamsPerMiB = 36;

void limit_messages(grpc::ServerBuilder& builder, const Settings& settings) {
  builder.SetMaxReceiveMessageSize(static_cast<int>(kMaxMessageBytes));
  builder.SetMaxSendMessageSize(static_cast<int>(kMaxMessageBytes));
  // Points do not compress, and a compressed request could swell past every limit.
  builder.SetCompressionAlgorithmSupportStatus(GRPC_COMPRESS_DEFLATE, false);
  builder.SetCompressionAlgorithmSupportStatus(GRPC_COMPRESS_GZIP, false);
  // The quota is for requests that are still arriving.
  builder.SetResourceQuota(grpc::ResourceQuota()
                               .Resize(std::max(settings.max_held_mb * kMiB, 2 * kMaxMessageBytes))
                               .SetMaxThreads(kMaxReflectionThreads));
  // Between these two, a current gRPC would refuse at random.
  builder.AddChannelArgument(GRPC_ARG_MAX_METADATA_SIZE, kMaxHeaderBytes);
  builder.AddChannelArgument("grpc.absolute_max_metadata_size", kMaxHeaderBytes);
  // HTTP/2's least and usual sizes (RFC 9113, 6.5.2). gRPC allows longer frames as a connection speeds up.
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MAX_FRAME_SIZE, 16 * 1024);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_HPACK_TABLE_SIZE_DECODER, 4 * 1024);
}

void limit_calls(grpc::ServerBuilder& builder, const Settings& settings) {
  const int streams = static_cast<int>(settings.max_held_mb) * kStreamsPerMiB;
  builder.AddChannelArgument(GRPC_ARG_MAX_CONCURRENT_STREAMS, streams);
  // Calls of all connections that await a network thread. From 1,000 on, gRPC would cancel some of a burst
  // that the budget has room for.
  builder.AddChannelArgument("grpc.server.max_pending_requests", 2 * streams);
  builder.AddChannelArgument("grpc.server.max_pending_requests_hard_limit", 2 * streams);
}

void limit_connections(grpc::ServerBuilder& builder, const Settings& settings) {
  builder.AddChannelArgument(GRPC_ARG_SERVER_HANDSHAKE_TIMEOUT_MS, 20'000);
  builder.AddChannelArgument(GRPC_ARG_MAX_CONNECTION_IDLE_MS, 600'000);
  // A GOAWAY has a client look the name up again. Its open calls stay for as long as they like (gRFC A9).
  const int age = static_cast<int>(settings.max_connection_age_ms);
  builder.AddChannelArgument(GRPC_ARG_MAX_CONNECTION_AGE_MS, age > 0 ? age : kNever);
  builder.AddChannelArgument(GRPC_ARG_MAX_CONNECTION_AGE_GRACE_MS, kNever);
  // The daemon's pings find the dead peer of a call that has no timeout, such as a health Watch.
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS, 600'000);
  // A client's third ping that comes too soon ends its connection (gRFC A8).
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_PERMIT_WITHOUT_CALLS, 1);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MIN_RECV_PING_INTERVAL_WITHOUT_DATA_MS, kKeepaliveMs / 2);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MAX_PING_STRIKES, 2);
}

}  // namespace

void set_transport_limits(grpc::ServerBuilder& builder, const Settings& settings) {
  limit_messages(builder, settings);
  limit_calls(builder, settings);
  limit_connections(builder, settings);
  builder.SetSyncServerOption(grpc::ServerBuilder::MAX_POLLERS, 1);
  builder.SetSyncServerOption(grpc::ServerBuilder::CQ_TIMEOUT_MSEC, 3'600'000);
  builder.AddChannelArgument(GRPC_ARG_ENABLE_CHANNELZ, 0);
}

}  // namespace pairlane::service
