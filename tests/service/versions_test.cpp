// A client and a daemon of different releases never agree on a verdict that they mean differently.
#include <gmock/gmock.h>
#include <grpcpp/server_builder.h>

#include "pairlane/client.hpp"
#include "service/wire/messages.hpp"
#include "tests/service/peer.hpp"
#include "tests/support/samples.hpp"

namespace pairlane::test {
namespace {

using testing::HasSubstr;
using Verdicts = std::vector<Result<bool>>;

int all_true(std::size_t /*item*/) { return 0; }

void add_unknown_field(google::protobuf::Message* message, int number = 99) {
  message->GetReflection()->MutableUnknownFields(message)->AddVarint(number, 1);
}

v1::VerifyRequest request_of(const detail::Parameters& parameters, const auto& items) {
  detail::Records jobs;
  for (const auto& item : items) add_job(parameters, item, jobs);
  return service::write_request(parameters, {}, std::array{jobs[0], jobs[1]}).verify();
}

// A row reads its fields by their places, so the proto must list them in the same order.
TEST(Wire, GivesEachProtocolItsFieldsInTheOrderOfItsRow) {
  const auto one_of_each = [](service::FieldNames names) {
    Records records;
    for (unsigned index = 0; index < names.size(); ++index) records.add(index, as_bytes(names[index]));
    records.close();
    return records;
  };
  for (const Protocol* protocol : detail::kProtocols) {
    const Parameters sent{protocol, Curve::bls12_381, Encoding::standard, Weights::none,
                          one_of_each(protocol->parameter_fields)};
    const Records jobs = one_of_each(protocol->job_fields);
    const v1::StreamRequest request = service::write_request(sent, {}, std::array{jobs[0]});
    const service::RequestReader reader(request);
    const Parameters read = reader.parameters();
    const auto text = [](const Field& field) { return field.bytes.empty() ? "index" : as_text(field.bytes); };
    EXPECT_EQ(read.protocol, protocol);
    EXPECT_TRUE(std::ranges::equal(read.record(), sent.record(), {}, &Field::index, &Field::index))
        << protocol->name;
    EXPECT_TRUE(std::ranges::equal(reader.jobs()[0], protocol->job_fields, {}, text)) << protocol->name;
  }
}

TEST(NewerClient, AJobWithAnUnknownFieldGetsAnErrorAndSparesTheRest) {
  const Daemon daemon;
  v1::CheckRequest request = empty_jobs(4);
  add_unknown_field(request.mutable_jobs(0));
  add_unknown_field(request.mutable_jobs(2), v1::Job::kPackedFieldNumber);  // with another wire type
  v1::PointPair& pair = *request.mutable_jobs(3)->add_pairs();
  pair.set_g1(std::string(64, '\0'));
  pair.set_g2(std::string(128, '\0'));
  add_unknown_field(&pair);
  for (const v1::Weights weights : {v1::WEIGHTS_NONE, v1::WEIGHTS_64_BITS}) {
    request.set_weights(weights);
    const OpenStream stream(daemon);
    ASSERT_TRUE(stream.write(request));
    for (const v1::CheckResponse& response :
         {Peer(daemon).check(request).response, stream.read().value().check()}) {
      ASSERT_EQ(response.results_size(), 4);
      EXPECT_THAT(response.results(0).error().message(), HasSubstr("field 99 of pairlane.v1.Job"));
      EXPECT_TRUE(response.results(1).value());
      EXPECT_EQ(response.results(2).error().code(), v1::ERROR_CODE_BAD_INPUT);
      EXPECT_THAT(response.results(3).error().message(), HasSubstr("field 99 of pairlane.v1.PointPair"));
    }
  }

  v1::ProductRequest product;
  product.set_curve("bn254");
  add_unknown_field(product.add_jobs());
  grpc::ClientContext context;
  v1::ProductResponse response;
  ASSERT_TRUE(Peer(daemon).stub.Product(&context, product, &response).ok());
  EXPECT_EQ(response.results(0).error().code(), v1::ERROR_CODE_BAD_INPUT);
}

TEST(NewerClient, NoMessageOfAVerifyRequestMayHaveAnUnknownField) {
  const Daemon daemon;
  Peer peer(daemon);
  // The request's two items are true. `place` gives the message that gets the field.
  const auto outcome = [&](v1::VerifyRequest request, const auto& place) -> std::string {
    add_unknown_field(place(request));
    grpc::ClientContext context;
    v1::VerifyResponse response;
    const grpc::Status status = peer.stub.Verify(&context, request, &response);
    if (!status.ok()) return status.error_code() == grpc::INVALID_ARGUMENT ? status.error_message() : "";
    return response.results(0).value() && response.strict() ? response.results(1).error().message() : "";
  };
  const auto in_job = HasSubstr("the job has field 99");
  const auto in_head = HasSubstr("the request has field 99");

  const Samples signatures("bls", 2, all_true);
  const auto bls =
      request_of(detail::parameters_of(bls::Suite(), Weights::bits64), Samples::signatures(signatures.rows));
  EXPECT_THAT(outcome(bls, [](auto& r) { return &r; }), in_head);
  EXPECT_THAT(outcome(bls, [](auto& r) { return r.mutable_bls(); }), in_head);
  EXPECT_THAT(outcome(bls, [](auto& r) { return r.mutable_bls()->mutable_items(1); }), in_job);
  EXPECT_THAT(outcome(bls, [](auto& r) { return r.mutable_bls()->mutable_items(1)->mutable_parts(0); }),
              in_job);

  const Samples proofs("groth16-commitment", 2, all_true);
  const auto groth16 =
      request_of(detail::parameters_of(proofs.key(), Weights::bits64), Samples::proofs(proofs.rows));
  EXPECT_THAT(outcome(groth16, [](auto& r) { return r.mutable_groth16()->mutable_key(); }), in_head);
  EXPECT_THAT(outcome(groth16,
                      [](auto& r) { return r.mutable_groth16()->mutable_key()->mutable_commitment_keys(0); }),
              in_head);
  EXPECT_THAT(outcome(groth16, [](auto& r) { return r.mutable_groth16()->mutable_items(1); }), in_job);

  const Samples openings("kzg", 2, all_true);
  const auto kzg =
      request_of(detail::parameters_of(openings.head[0], Weights::bits64), Samples::openings(openings.rows));
  EXPECT_THAT(outcome(kzg, [](auto& r) { return r.mutable_kzg(); }), in_head);
  EXPECT_THAT(outcome(kzg, [](auto& r) { return r.mutable_kzg()->mutable_items(1); }), in_job);
}

TEST(NewerClient, AnUnknownFieldAroundARequestEndsItsStream) {
  const Daemon daemon;
  const OpenStream stream(daemon);
  v1::StreamRequest request;
  *request.mutable_check() = empty_jobs(1);
  add_unknown_field(&request);
  stream.call->Write(request);
  EXPECT_FALSE(stream.read());
  EXPECT_THAT(stream.call->Finish().error_message(), HasSubstr("field 99 of pairlane.v1.StreamRequest"));
}

// It calls one item true, whatever it is asked, and does not say that it is strict.
struct LaxService : v1::PairingService::Service {
  grpc::Status Verify(grpc::ServerContext* /*context*/, const v1::VerifyRequest* /*request*/,
                      v1::VerifyResponse* response) override {
    response->add_results()->set_value(true);
    return grpc::Status::OK;
  }
};

class OlderDaemon : public testing::Test {
 protected:
  LaxService service;
  int port = 0;
  const std::unique_ptr<grpc::Server> server =
      grpc::ServerBuilder()
          .AddListeningPort("127.0.0.1:0", grpc::InsecureServerCredentials(), &port)
          .RegisterService(&service)
          .BuildAndStart();
  const std::string address = "127.0.0.1:" + std::to_string(port);
};

TEST_F(OlderDaemon, IsTrustedByTheClientOnlyWhereItsRulesAreOurs) {
  const Client client({.servers = {address}});
  const auto too_old =
      testing::Throws<CallError>(testing::Property(&CallError::status, grpc::FAILED_PRECONDITION));
  const std::vector<bls::Item> item{{Bytes(), {}, {}}};
  EXPECT_EQ(client.verify(item), Verdicts{true});
  for (const bls::Suite& suite : {bls::Suite{.dst = "A_NUL_"},
                                  {.dst = "A_AUG_"},
                                  {.scheme = bls::Scheme::pop},
                                  {.keys = Group::g1},
                                  {.curve = Curve::bn254}})
    EXPECT_THAT([&] { return client.verify(suite, item); }, too_old);

  const bls::Signed part{{Bytes()}, {}};
  EXPECT_THAT([&] { return client.verify(std::array{bls::Item({part, part}, {})}); }, too_old);

  const Samples proofs("groth16-bn254", 1, all_true);
  groth16::EncodedKey key = proofs.key();
  const auto verify_proof = [&] { return client.verify(key, Samples::proofs(proofs.rows)); };
  EXPECT_EQ(verify_proof(), Verdicts{true});
  key.delta = key.gamma;
  EXPECT_THAT(verify_proof, too_old);
  key.allow_forgeable = true;
  EXPECT_THAT(verify_proof, too_old);

  // Such a daemon would take a commitment's hash for one more input, which the prover could choose.
  const Samples committed("groth16-commitment", 1, all_true);
  EXPECT_THAT([&] { return client.verify(committed.key(), Samples::proofs(proofs.rows)); }, too_old);
  EXPECT_THAT([&] { return client.verify(proofs.key(), Samples::proofs(committed.rows)); }, too_old);

  const std::vector<kzg::Opening> opening(1);
  const G2 generator = G2::generator(Curve::bls12_381);
  EXPECT_EQ(client.verify(opening), Verdicts{true});
  EXPECT_THAT([&] { return client.verify(opening, generator); }, too_old);
}

TEST_F(OlderDaemon, IsTrustedByTheCommandOnlyWhereItsRulesAreOurs) {
  const Arguments verify = command({"verify", "bls", "--server", address});
  EXPECT_EQ(run(verify, "00 00 00").out, "true\n");
  EXPECT_EQ(run(verify, "00 01 00 02 00").out, "true\n");
  expect_failure(run(verify, "00 01 00 01 00"), "upgrade the daemon");
  for (const Arguments& flags : {Arguments{"--dst", "A_NUL_"}, {"--scheme", "basic"}, {"--keys", "g2"}})
    expect_failure(run(verify + flags, "00 00 00"), "upgrade the daemon");
}

}  // namespace
}  // namespace pairlane::test
