#include "service/client/connection.hpp"

#include <algorithm>

#include "batch/support/text.hpp"
#include "service/wire/limits.hpp"

namespace pairlane::service {
namespace {

using std::chrono::milliseconds;

// A long call is sent as several requests. Each ends with the job that reaches one of these limits.
constexpr std::size_t kJobsPerRequest = 8192;
constexpr std::size_t kBytesPerRequest = kMiB;
// Every request repeats the parameters, so large ones get longer requests.
constexpr std::size_t kMostBytesPerRequest = 3 * kMiB;
// No valid job has half this many fields. A field may take two tags and two lengths on the wire.
constexpr std::size_t kMaxFieldsPerJob = std::size_t{1} << 19;
constexpr std::size_t kBytesPerField = 8;
static_assert(kMostBytesPerRequest + kMaxJobBytes + kMaxFieldsPerJob * kBytesPerField < kMaxMessageBytes);
static_assert(2 * (kMostBytesPerRequest / kBytesPerField + kMaxFieldsPerJob) < kMaxFieldsPerRequest);

// A job too large for any request gets its error here, so that it does not cause a refusal of the others.
void set_aside_large_jobs(Records& jobs) {
  for (std::size_t job = 0; job < jobs.size(); ++job) {
    if (jobs[job].size() > kMaxFieldsPerJob)
      jobs.set_error(job,
                     {ErrorCode::too_large, "the job has more than " + counted(kMaxFieldsPerJob, "field")});
    if (count_bytes(jobs[job]) > kMaxJobBytes)
      jobs.set_error(job, {ErrorCode::too_large, "the job has more than " + counted(kMaxJobBytes, "byte")});
  }
}

std::size_t jobs_in_next_request(const Parameters& parameters, std::span<const Record> jobs) {
  const std::size_t enough =
      std::clamp(4 * count_bytes(parameters.record()), kBytesPerRequest, kMostBytesPerRequest);
  std::size_t count = 0;
  for (std::size_t bytes = 0; count < std::min(jobs.size(), kJobsPerRequest) && bytes < enough; ++count)
    bytes += count_bytes(jobs[count]) + jobs[count].size() * kBytesPerField;
  return count;
}

}  // namespace

Handling handling_of(const ClientOptions& options) {
  return {options.backend, options.priority == Priority::low};
}

std::vector<Answer> Connection::answer(const Parameters& parameters, Records& jobs,
                                       Client::Deadline deadline) {
  const auto now = std::chrono::steady_clock::now();
  // The clamp keeps "for ever" from overflowing.
  const auto allowed = std::clamp<milliseconds>(
      deadline ? std::chrono::ceil<milliseconds>(std::max(*deadline, now) - now) : options_.timeout,
      milliseconds(0), std::chrono::years(1));
  const Rpc::Deadline end = std::chrono::system_clock::now() + allowed;

  set_aside_large_jobs(jobs);
  return jobs.answer([&](std::span<const Record> rest) {
    std::vector<Answer> answers;
    while (!rest.empty()) {
      const std::size_t count = jobs_in_next_request(parameters, rest);
      std::ranges::move(send(parameters, rest.first(count), end, allowed), std::back_inserter(answers));
      rest = rest.subspan(count);
    }
    return answers;
  });
}

std::vector<Answer> Connection::send(const Parameters& parameters, std::span<const Record> jobs,
                                     Rpc::Deadline deadline, milliseconds allowed) {
  const int member = locate(*parameters.protocol).member;
  v1::StreamRequest request = write_request(parameters, handling_of(options_), jobs);
  const grpc::ByteBuffer bytes = serialize(member_of(request, member));
  // gRPC would refuse such a request with the same status as one that is worth retrying.
  if (bytes.Length() > kMaxMessageBytes)
    throw CallError(grpc::RESOURCE_EXHAUSTED, "a request may hold " + counted(kMaxMessageBytes, "byte"));

  const std::string path = path_of(member);
  grpc::CompletionQueue queue;
  Rpc rpc(servers_, path, bytes, deadline, max_refusals_, queue);
  rpc.start();
  void* tag = nullptr;
  for (bool ignored = false; queue.Next(&tag, &ignored) && !rpc.resume();) {
  }
  if (rpc.status.error_code() == grpc::DEADLINE_EXCEEDED) {
    throw CallError(grpc::DEADLINE_EXCEEDED, "no answer from " + join(options_.servers) + " within " +
                                                 std::to_string(allowed.count()) + " ms");
  }
  if (!rpc.status.ok()) throw CallError(rpc.status.error_code(), rpc.status.error_message());

  v1::StreamResponse response;
  if (!deserialize(rpc.response, member_of(response, member)))
    throw CallError(grpc::INTERNAL, "the server's response is malformed");
  if (response.has_verify() && !response.verify().strict()) {
    if (const std::string task = too_old_for(request.verify(), parameters); !task.empty())
      throw CallError(grpc::FAILED_PRECONDITION, "upgrade the daemon, which is too old " + task);
  }
  return read_response(*parameters.protocol, member_of(response, member), jobs.size());
}

}  // namespace pairlane::service
