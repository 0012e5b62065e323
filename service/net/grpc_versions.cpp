#include "service/net/grpc_versions.hpp"

#include <grpcpp/security/server_credentials.h>
#include <grpcpp/version_info.h>

#if GRPC_CPP_VERSION_MINOR >= 65  // which logs through Abseil, as its protobuf does

#include <absl/log/globals.h>
#include <absl/log/initialize.h>
#include <absl/log/log_sink_registry.h>

namespace pairlane::service {

void divert_grpc_log(void (*handler)(const GrpcLogEntry&)) {
  static const auto kept = handler;
  struct Sink : absl::LogSink {
    void Send(const absl::LogEntry& entry) override {
      kept({entry.log_severity() >= absl::LogSeverity::kError, entry.source_basename(), entry.source_line(),
            entry.text_message()});
    }
  };
  absl::InitializeLog();
  absl::SetStderrThreshold(absl::LogSeverityAtLeast::kInfinity);
  absl::AddLogSink(new Sink);  // never destroyed: gRPC's threads may log while the process exits
}

void prepare_to_connect() {}

std::shared_ptr<grpc::ServerCredentials> adopt(grpc_server_credentials* credentials) {
  struct Adopted : grpc::ServerCredentials {
    explicit Adopted(grpc_server_credentials* owned) : ServerCredentials(owned) {}
  };
  return std::make_shared<Adopted>(credentials);
}

}  // namespace pairlane::service

#else

#include <absl/base/internal/sysinfo.h>
#include <google/protobuf/stubs/logging.h>
#include <grpc/grpc_security.h>
#include <grpc/support/log.h>

namespace pairlane::service {

void divert_grpc_log(void (*handler)(const GrpcLogEntry&)) {
  static const auto kept = handler;
  google::protobuf::SetLogHandler(nullptr);
  gpr_set_log_function([](gpr_log_func_args* entry) {
    const std::string_view path = entry->file;
    kept({entry->severity == GPR_LOG_SEVERITY_ERROR, path.substr(path.rfind('/') + 1), entry->line,
          entry->message});
  });
}

// This gRPC takes a lock between connect() and reading errno (its pull request 35064). The first time that
// threads meet at a lock, Abseil looks for the CPU's frequency in a file that few kernels have, and the
// connection then fails with ENOENT. So have it look now.
void prepare_to_connect() { absl::base_internal::NominalCPUFrequency(); }

std::shared_ptr<grpc::ServerCredentials> adopt(grpc_server_credentials* credentials) {
  struct Adopted : grpc::ServerCredentials {
    explicit Adopted(grpc_server_credentials* given) : owned(given) {}
    ~Adopted() override { grpc_server_credentials_release(owned); }
    void SetAuthMetadataProcessor(const std::shared_ptr<grpc::AuthMetadataProcessor>& /*unused*/) override {
      std::abort();  // it would be ignored
    }
    int AddPortToServer(const std::string& address, grpc_server* server) override {
      return grpc_server_add_http2_port(server, address.c_str(), owned);
    }
    grpc_server_credentials* owned;
  };
  return std::make_shared<Adopted>(credentials);
}

}  // namespace pairlane::service

#endif
