// msm through the command, the daemon and its client.
#include <gmock/gmock.h>

#include "pairlane/client.hpp"
#include "pairlane/key_table.hpp"
#include "tests/service/peer.hpp"
#include "tests/support/vectors.hpp"

namespace pairlane::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

TEST(MsmCommand, GivesTheKnownAnswersHereAndThroughADaemon) {
  const Daemon daemon;
  for (const std::string curve : {"bn254", "bls12-381"}) {
    for (const std::string group : {"g1", "g2"}) {
      std::string jobs;
      std::vector<std::string> expected;
      for (const KnownAnswer& answer : known_answers(curve, "msm")) {
        if (!answer.label.starts_with(group)) continue;
        std::string calldata = answer.line;
        std::erase(calldata, ' ');
        jobs += answer.line + '\n' + calldata + '\n';
        expected.insert(expected.end(), 2, answer.expected);
      }
      for (const Arguments& where : {Arguments{}, Arguments{"--server", daemon.address()}}) {
        const Finished finished = run(command({"msm", "--curve", curve, "--group", group}) + where, jobs);
        EXPECT_EQ(split_lines(finished.out), expected);
        EXPECT_EQ(finished.status, 0);
      }
    }
  }
}

TEST(MsmCommand, NamesEachFault) {
  const Daemon daemon;
  const KnownAnswer good = known_answers("bn254", "msm").front();
  const std::string point = to_hex(good.points[0]);
  const std::string jobs =
      good.line + ' ' + point + "\n" + good.line + ' ' + point + " 05\n0x\n" + point + '\n' + good.line;
  for (const Arguments& where : {Arguments{}, Arguments{"--server", daemon.address()}}) {
    const Finished finished = run(command({"msm", "--curve", "bn254", "--group", "g1"}) + where, jobs);
    EXPECT_THAT(
        split_lines(finished.out),
        ElementsAre(StartsWith("error:bad_input: line 1: the line has 3 tokens"),
                    "error:bad_length: line 2, pair 2: the scalar has 1 byte, not 32", std::string(128, '0'),
                    StartsWith("error:bad_length: line 4: the job has 64 bytes"), good.expected));
    EXPECT_EQ(finished.status, 2);
  }
  expect_failure(run(command({"msm", "--curve", "bn254"}), jobs), "--group");
  expect_failure(run(command({"msm", "--curve", curve_names()[2], "--group", "g1"}), jobs),
                 "msm is on bn254 and bls12-381");
}

TEST(MsmRpc, NeedsAGroup) {
  const Daemon daemon;
  v1::MsmRequest request;
  request.set_curve("bn254");
  request.add_jobs();
  v1::MsmResponse response;
  grpc::ClientContext context;
  const grpc::Status status = Peer(daemon).stub.Msm(&context, request, &response);
  EXPECT_EQ(status.error_code(), grpc::INVALID_ARGUMENT);
  EXPECT_THAT(status.error_message(), HasSubstr("needs a group"));
}

TEST(MsmRpc, TheClientSendsPointsAndTheKeysOfATable) {
  const Daemon daemon;
  const Client client({.servers = {daemon.address()}});
  const G2 g = G2::generator(Curve::bls12_381);
  const auto three = Scalar(Curve::bls12_381, 3).encode();
  const std::vector<MsmTerm<Group::g2>> terms{{g, three}};
  EXPECT_EQ(client.msm(Curve::bls12_381, std::vector<G2Msm>{terms}, Encoding::eip2537).at(0).value(),
            g.multiply(3).encode(Encoding::eip2537));
  EXPECT_THROW(static_cast<void>(client.msm(Curve::bn254, std::vector<G2Msm>{terms})), std::invalid_argument);

  const bls::KeyTable table = bls::KeyTable::load_trusted(vector_path("bls/keys.v1.table")).value();
  const ByteVector signature = bls::hash_to_g2(Engine(), std::array<Bytes, 1>{}, "tag")[0].encode(
      Encoding::standard, Form::compressed);
  const std::vector<bls::Item> items{
      {table[0], {}, signature}, {table[2], {}, signature}, {table[3], {}, signature}};
  const std::vector<Result<bool>> verdicts = client.verify(items, "tag");
  EXPECT_TRUE(verdicts[0].value() && !verdicts[1].value());
  EXPECT_EQ(verdicts[2].error().code, ErrorCode::bad_input);
}

}  // namespace
}  // namespace pairlane::test
