// The contract of a real daemon, through stubs generated from the proto.
#include <gmock/gmock.h>
#include <grpcpp/generic/generic_stub.h>

#include "pairlane/info.hpp"
#include "service/wire/limits.hpp"
#include "tests/service/peer.hpp"
#include "tests/support/vectors.hpp"

namespace pairlane::test {
namespace {

using testing::HasSubstr;
void add_pairs(v1::Job& job, const std::string& label) {
  for (const KnownAnswer& known : known_answers("bn254", "check")) {
    for (std::size_t i = 0; known.label == label && i < known.points.size(); i += 2) {
      v1::PointPair& pair = *job.add_pairs();
      pair.set_g1(known.points[i].data(), known.points[i].size());
      pair.set_g2(known.points[i + 1].data(), known.points[i + 1].size());
    }
  }
}

TEST(Rpc, GivesEachJobItsOwnResult) {
  v1::CheckRequest request = empty_jobs(5);
  add_pairs(*request.mutable_jobs(1), "one pair");
  add_pairs(*request.mutable_jobs(2), "one pair");
  add_pairs(*request.mutable_jobs(2), "G2 point of order 10069");
  add_pairs(*request.mutable_jobs(3), "one pair");
  request.mutable_jobs(3)->set_packed(std::string(192, '\0'));
  request.mutable_jobs(4)->set_packed(std::string(192, '\0'));

  const Daemon daemon;
  const auto [status, response] = Peer(daemon).check(request);
  ASSERT_EQ(response.results_size(), 5) << status.error_message();
  EXPECT_TRUE(response.results(0).value());
  EXPECT_TRUE(response.results(1).has_value() && !response.results(1).value());
  EXPECT_EQ(response.results(2).error().code(), v1::ERROR_CODE_NOT_IN_SUBGROUP);
  EXPECT_EQ(response.results(2).error().pair_index(), 1U);
  EXPECT_EQ(response.results(2).error().group(), v1::GROUP_G2);
  EXPECT_EQ(response.results(3).error().code(), v1::ERROR_CODE_BAD_INPUT);
  EXPECT_FALSE(response.results(3).error().has_pair_index());
  EXPECT_TRUE(response.results(4).value());
}

TEST(Rpc, RefusesWhatIsNoJobsFaultAndServesOn) {
  const Daemon daemon;
  const auto expect_refusal = [&](auto spoil, grpc::StatusCode code, const std::string& cause) {
    v1::CheckRequest request = empty_jobs(1);
    spoil(request);
    const grpc::Status status = Peer(daemon).check(request).status;
    EXPECT_EQ(status.error_code(), code) << cause;
    EXPECT_THAT(status.error_message(), HasSubstr(cause));
  };
  expect_refusal([](auto& r) { r.clear_curve(); }, grpc::INVALID_ARGUMENT, "choose from bn254");
  expect_refusal([](auto& r) { r.set_curve(repeat("\u2028", 99999)); }, grpc::INVALID_ARGUMENT, "no curve");
  expect_refusal([](auto& r) { r.set_encoding("eip2537"); }, grpc::INVALID_ARGUMENT, "no encoding");
  expect_refusal([](auto& r) { r.set_backend("gpu"); }, grpc::FAILED_PRECONDITION, "no backend 'gpu'");
  expect_refusal([](auto& r) { r.set_priority(static_cast<v1::Priority>(7)); }, grpc::INVALID_ARGUMENT,
                 "has priority 7");
  expect_refusal([](auto& r) { r = empty_jobs(service::kMaxJobsPerRequest + 1); }, grpc::RESOURCE_EXHAUSTED,
                 "65536 jobs");
  expect_refusal([](auto& r) { r.add_jobs()->set_packed(std::string(service::kMaxMessageBytes, '\0')); },
                 grpc::RESOURCE_EXHAUSTED, "larger than max");
  EXPECT_TRUE(Peer(daemon).check(empty_jobs(0)).status.ok());
}

TEST(Rpc, InfoListsCurvesAndLimits) {
  const Daemon daemon;
  grpc::ClientContext context;
  v1::InfoResponse response;
  ASSERT_TRUE(Peer(daemon).stub.Info(&context, {}, &response).ok());
  EXPECT_EQ(response.version(), version());
  EXPECT_EQ(response.limits().pairs_per_job(), kMaxPairsPerJob);
  ASSERT_EQ(static_cast<std::size_t>(response.curves_size()), curves().size());
  for (const v1::CurveInfo& listed : response.curves()) {
    const Curve curve = find_curve(listed.name()).value();
    EXPECT_EQ(listed.security_bits(), info(curve).security_bits);
    EXPECT_EQ(listed.security().starts_with("broken"), listed.name().starts_with("eta"));
    EXPECT_EQ(listed.encodings(0), "standard");
    EXPECT_THAT(listed.backends(), testing::ElementsAreArray(backends(curve)));
  }
}

grpc::Status send_raw(const Daemon& daemon, const std::string& method, const std::string& bytes) {
  const grpc::Slice slice(bytes);
  grpc::ClientContext context;
  grpc::CompletionQueue queue;
  grpc::ByteBuffer response;
  grpc::Status status;
  const auto call =
      grpc::GenericStub(Peer(daemon).channel)
          .PrepareUnaryCall(&context, "/pairlane.v1.PairingService/" + method, {&slice, 1}, &queue);
  call->StartCall();
  call->Finish(&response, &status, &status);
  void* tag = nullptr;
  bool ignored = false;
  queue.Next(&tag, &ignored);
  return status;
}

TEST(Rpc, RefusesBytesThatAreNoRequest) {
  const Daemon daemon;
  for (const char* bytes : {"\xff", "\x22\x05\x12", "\x22\x02\x0a\x7f", "\x0a\x01\xff", "\x7b\x7b\x7b"}) {
    const grpc::Status status = send_raw(daemon, "Check", bytes);
    EXPECT_EQ(status.error_code(), grpc::INVALID_ARGUMENT);
    EXPECT_EQ(status.error_message(), "the request is not a pairlane.v1.CheckRequest");
  }
  EXPECT_EQ(send_raw(daemon, "Stream", "").error_code(), grpc::INVALID_ARGUMENT);
  EXPECT_EQ(send_raw(daemon, "Divide", "").error_code(), grpc::UNIMPLEMENTED);
  EXPECT_THAT(send_raw(daemon, "Check", empty_jobs(1).SerializeAsString() + "\x78\x01").error_message(),
              HasSubstr("field 15 of pairlane.v1.CheckRequest"));
}

// Parsed, these 40 MB would take over a gigabyte.
TEST(Rpc, CountsFieldsBeforeItStoresThem) {
  Daemon daemon;
  for (const std::string& field : {std::string("\x22\x00", 2), std::string("\x7a\x00", 2)}) {
    const grpc::Status status = send_raw(daemon, "Check", repeat(repeat(field, 1000), 20'000));
    EXPECT_EQ(status.error_code(), grpc::RESOURCE_EXHAUSTED);
    EXPECT_THAT(status.error_message(), HasSubstr("2097152 fields"));
  }
  expect_peak_memory_below(daemon.process(), 200'000);
}

TEST(Rpc, CountsEachNumberOfAPackedListAsAField) {
  const Daemon daemon;
  v1::VerifyRequest request;
  request.mutable_groth16()->mutable_key()->add_commitment_keys()->mutable_committed()->Resize(3'000'000, 1);
  EXPECT_THAT(send_raw(daemon, "Verify", request.SerializeAsString()).error_message(),
              HasSubstr("2097152 fields"));
}

TEST(Rpc, RefusesACompressedRequest) {
  const Daemon daemon;
  grpc::ClientContext context;
  context.set_compression_algorithm(GRPC_COMPRESS_GZIP);
  v1::CheckResponse response;
  EXPECT_EQ(Peer(daemon).stub.Check(&context, empty_jobs(1000), &response).error_code(), grpc::UNIMPLEMENTED);
}

TEST(Rpc, RefusesAndHidesWeakCurvesIfToldTo) {
  const Daemon daemon(metered({"--min-security-bits", "101"}));
  Peer peer(daemon);
  v1::CheckRequest request = empty_jobs(1);
  const int strong = find_curve("bn646-cheung") ? 2 : 1;
  for (const std::string& curve : curve_names()) {
    request.set_curve(curve);
    const grpc::Status status = peer.check(request).status;
    EXPECT_EQ(status.error_code(),
              curve == "bls12-381" || curve == "bn646-cheung" ? grpc::OK : grpc::FAILED_PRECONDITION);
    if (!status.ok())
      EXPECT_THAT(status.error_message(), HasSubstr("101 bits of security or more, and " + curve));
  }
  EXPECT_EQ(daemon.metric({"refusals", "weak_curve"}), curves().size() - strong);

  grpc::ClientContext context;
  v1::InfoResponse response;
  ASSERT_TRUE(peer.stub.Info(&context, {}, &response).ok());
  ASSERT_EQ(response.curves_size(), strong);
  EXPECT_EQ(response.curves(0).name(), "bls12-381");
}

TEST(Stream, AnswersInOrderThoughLaterRequestsFinishFirst) {
  const Daemon daemon;
  OpenStream stream(daemon);
  v1::StreamRequest product;
  product.mutable_product()->set_curve("bls12-381");
  product.mutable_product()->add_jobs();
  ASSERT_TRUE(stream.write(false_checks(200)) && stream.call->Write(product) && stream.write(empty_jobs(0)) &&
              stream.write(empty_jobs(3)) && stream.call->WritesDone());
  EXPECT_EQ(stream.read().value().check().results_size(), 200);
  EXPECT_EQ(stream.read().value().product().results(0).value().size(), info(Curve::bls12_381).gt_bytes);
  EXPECT_TRUE(stream.read().value().has_check());
  EXPECT_EQ(stream.read().value().check().results_size(), 3);
  EXPECT_FALSE(stream.read());
  EXPECT_TRUE(stream.call->Finish().ok());
}

TEST(Stream, EndsAtABadRequestAfterAnsweringThoseBefore) {
  const Daemon daemon;
  OpenStream stream(daemon);
  ASSERT_TRUE(stream.write(false_checks(200)) && stream.write({}));
  stream.write(empty_jobs(1));
  EXPECT_EQ(stream.read().value().check().results_size(), 200);
  EXPECT_FALSE(stream.read());
  EXPECT_EQ(stream.call->Finish().error_code(), grpc::INVALID_ARGUMENT);
}

}  // namespace
}  // namespace pairlane::test
