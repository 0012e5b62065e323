// A request's way through the daemon, from its bytes to its response, with no network.
#include <google/protobuf/stubs/logging.h>

#include <future>

#include "batch/embed.hpp"
#include "service/daemon/rpc/methods.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace pairlane::test {
namespace {

constexpr std::size_t kMostNanoseconds = 30'000'000;

service::Settings on_one_thread() {
  service::Settings settings;
  settings.threads = 1;
  return settings;
}

struct Daemon {
  google::protobuf::LogSilencer silencer;
  service::Settings settings = on_one_thread();
  detail::SliceEngine engine{1 << 20, {}};
  detail::Scheduler scheduler{engine, 1, {}};
  std::vector<service::Method> methods = pairing_methods(settings, engine);
};

}  // namespace

// Only a refusal, or the std::invalid_argument that a call makes into one, may be thrown.
void fuzz(Choices input) try {
  static Daemon& daemon = *new Daemon;
  const service::Method method = input.one_of(daemon.methods);
  const grpc::Slice bytes(input.rest().data(), input.rest().size());
  grpc::ByteBuffer request(&bytes, 1);
  const service::Reply reply = method.handle(request);
  const auto* const queued = std::get_if<service::Request>(&reply);
  if (queued == nullptr || queued->task->work() > kMostNanoseconds) return;

  const std::size_t jobs = queued->task->jobs_left();
  const auto settled = std::make_shared<std::promise<void>>();
  queued->task->on_settled = [settled](service::Task& /*task*/) { settled->set_value(); };
  const std::future<void> done = settled->get_future();
  daemon.scheduler.submit(queued->task);
  done.wait();
  require(queued->task->answers().size() == jobs, "each job has an answer");
  require(
      queued->respond(*queued->task->parameters.protocol, queued->task->answers()).Length() <= queued->bytes,
      "a response is within what was leased");
} catch (const service::Refusal& refusal) {
  require(refusal.code != grpc::OK, "a refusal has a status");
} catch (const std::invalid_argument& error) {
  require(*error.what() != '\0', "a refusal has a cause");
}

}  // namespace pairlane::test
