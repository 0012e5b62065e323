// Blobs and cells through the command, the daemon and its client.
#include "tests/support/blobs.hpp"

#include <gmock/gmock.h>

#include <future>
#include <nlohmann/json.hpp>

#include "batch/support/bytes.hpp"
#include "batch/support/text.hpp"
#include "pairlane/client.hpp"
#include "tests/service/peer.hpp"

namespace pairlane::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

class BlobCommands : public testing::Test {
 protected:
  // The answers, which must be the same here and through the daemon.
  std::vector<std::string> answers(const Arguments& arguments, const std::string& jobs) {
    const Finished here = run(command(arguments), jobs);
    const Finished there = run(command(arguments) + Arguments{"--server", daemon.address()}, jobs);
    EXPECT_TRUE(here.out == there.out) << there.out.substr(0, 300) << there.err;
    EXPECT_EQ(here.status, there.status);
    return split_lines(here.out);
  }

  // Its cells, and then their proofs.
  std::vector<std::string> extended(const Arguments& flags = {}) {
    const std::string line = answers(Arguments{"blob", "cells"} + flags, blob).at(0);
    const std::vector<std::string_view> tokens = split(line, ' ');
    return {tokens.begin(), tokens.end()};
  }

  const Daemon daemon{metered()};
  const KnownBlob& known = known_blobs().front();
  const std::string blob = to_hex(known.blob), commitment = to_hex(known.commitment),
                    proof = to_hex(known.proof);
};

TEST_F(BlobCommands, CommitProveOpenAndVerify) {
  const std::string opening = to_hex(known.proof_at_z) + ' ' + to_hex(known.y);
  EXPECT_THAT(answers({"blob", "commit"}, "blob\n0x" + blob + "\r\n00\n" + blob + " 00"),
              ElementsAre(commitment, "error:bad_length: line 3: the blob has 1 byte, not 131072",
                          "error:bad_input: line 4: the line has 2 tokens, but a job is BLOB"));
  EXPECT_THAT(answers({"blob", "prove"}, blob + ',' + commitment), ElementsAre(proof));
  EXPECT_THAT(answers({"blob", "open"}, blob + ' ' + to_hex(known.z)), ElementsAre(opening));
  EXPECT_THAT(answers({"blob", "open", "--json"}, blob + ' ' + to_hex(known.z)),
              ElementsAre(R"({"line":1,"value":{"proof":")" + to_hex(known.proof_at_z) + R"(","y":")" +
                          to_hex(known.y) + "\"}}"));
  const std::string head = blob + ' ' + commitment + ' ';
  EXPECT_THAT(answers({"verify", "blob"}, head + proof + '\n' + head + commitment),
              ElementsAre("true", "false"));
}

TEST_F(BlobCommands, ComputeAndRecoverCells) {
  const std::vector<std::string> tokens = extended();
  ASSERT_EQ(tokens.size(), 256U);
  EXPECT_EQ(digest_of(from_hex(join(tokens, {}, ""))), known.digest);
  EXPECT_TRUE(extended({"--no-proofs"}) == std::vector(tokens.begin(), tokens.begin() + 128));

  std::string half;
  for (std::size_t k = 0; k < 64; ++k) half += std::to_string(127 - 2 * k) + ' ' + tokens[127 - 2 * k] + ' ';
  const auto recovered = answers({"blob", "recover"}, half + '\n' + half + "0 " + tokens[2] + '\n' + half +
                                                          "5\n" + half + "9 " + tokens[9]);
  ASSERT_EQ(recovered.size(), 4U);
  EXPECT_TRUE(recovered[0] == join(tokens, {}, " "));
  EXPECT_THAT(recovered[1], StartsWith("error:bad_input: line 2: the 65 cells disagree"));
  EXPECT_THAT(recovered[2], StartsWith("error:bad_input: line 3: the line has 129 tokens"));
  EXPECT_EQ(recovered[3], "error:bad_input: line 4, pair 65: cell 9 is given twice");

  const auto value = nlohmann::json::parse(answers({"blob", "recover", "--json"}, half).at(0)).at("value");
  EXPECT_EQ(value.at("cells").size(), 128U);
  EXPECT_EQ(value.at("proofs").at(127), tokens.back());
}

TEST_F(BlobCommands, AnIndexIsDecimalAndNothingElse) {
  const std::vector<std::string> tokens = extended();
  std::string jobs = "commitment,index,cell,proof\n";
  for (const char* index : {"10", "\"10\"", "010", "16", "0x10", "0a", "a", "128", "4294967306",
                            "99999999999999999999", "-1", "10.0", ""})
    jobs += commitment + ',' + index + ',' + tokens[10] + ',' + tokens[138] + '\n';
  const auto out_of_range = HasSubstr("the cell's index is not from 0 to 127");
  const auto not_decimal = HasSubstr("token 2 must be a cell's index, in decimal");
  EXPECT_THAT(
      answers({"verify", "cell"}, jobs),
      ElementsAre("true", "true", "true", "false", not_decimal, not_decimal, HasSubstr("an index is decimal"),
                  out_of_range, out_of_range, out_of_range, HasSubstr("is not a hex digit"),
                  HasSubstr("an index is a whole number"), HasSubstr("is empty")));
}

TEST_F(BlobCommands, VerifyKzgTakesThePrecompilesCalldata) {
  const std::string hash = "01" + digest_of(known.commitment).substr(2);
  const std::string points = commitment + to_hex(known.proof_at_z);
  const std::string rest = to_hex(known.z) + to_hex(known.y) + points;
  EXPECT_THAT(
      answers({"verify", "kzg"}, file_of({hash + rest, hash + to_hex(known.y) + to_hex(known.z) + points,
                                          "02" + hash.substr(2) + rest, hash + rest + "00"})),
      ElementsAre("true", "false",
                  "error:bad_input: line 3: the versioned hash is not that of the commitment",
                  "error:bad_length: line 4: the calldata has 193 bytes, not 192"));
}

TEST_F(BlobCommands, TakeAnotherSetupAndRefuseABadOne) {
  std::vector<std::string> lines = setup_lines(1337);
  const TemporaryFile file(file_of(lines, "\r\n"));
  const Arguments setup{"--setup", file.path()};
  const std::string own = answers(Arguments{"blob", "commit"} + setup, blob).at(0);
  EXPECT_NE(own, commitment);
  const std::string opened = answers(Arguments{"blob", "open"} + setup, blob + ' ' + to_hex(known.z)).at(0);
  const std::string opening =
      own + ' ' + to_hex(known.z) + ' ' + opened.substr(97) + ' ' + opened.substr(0, 96);
  EXPECT_THAT(answers(Arguments{"verify", "kzg"} + setup, opening), ElementsAre("true"));
  EXPECT_THAT(answers({"verify", "kzg"}, opening), ElementsAre("false"));

  std::swap(lines[5], lines[6]);
  const TemporaryFile bad(file_of(lines));
  expect_failure(run(command({"verify", "cell", "--setup", bad.path()}), "00"),
                 "g1_lagrange is not the Lagrange basis");
  const TemporaryFile only_tau(lines[4099]);
  expect_failure(run(command({"blob", "commit", "--setup", only_tau.path()}), blob),
                 "line 1: a trusted_setup.txt has 4096 here");
}

TEST_F(BlobCommands, TheDaemonFinishesATableThatNobodyWaitsFor) {
  Peer peer(daemon);
  v1::BlobRequest request;
  v1::BlobResponse response;
  request.mutable_cells()->add_jobs()->set_blob(known.blob.data(), known.blob.size());
  grpc::ClientContext cancelled;
  auto call = std::async(std::launch::async, [&] { return peer.stub.Blob(&cancelled, request, &response); });
  await([&] { return daemon.metric({"queue_seconds_count"}) > 0; });
  cancelled.TryCancel();
  call.wait();

  // This waits for that table, or finds it. The first call is counted only if it ended before it was
  // cancelled.
  grpc::ClientContext patient;
  EXPECT_TRUE(peer.stub.Blob(&patient, request, &response).ok());
  EXPECT_EQ(daemon.metric({"cache_lookups_total", "miss"}), daemon.metric({"compute_seconds_count"}) - 1);
}

TEST_F(BlobCommands, TheDaemonKeepsOneOfEachTableOfASetup) {
  const TemporaryFile file(file_of(setup_lines(1337)));
  const auto ask = [&](const Arguments& arguments, const std::string& job) {
    const Finished done =
        run(command(arguments) + Arguments{"--setup", file.path(), "--server", daemon.address()}, job);
    EXPECT_LT(done.status, 2) << done.err << done.out;
  };
  const std::vector<std::string> parts = extended({"--no-proofs"});
  std::string half;
  for (std::size_t k = 0; k < 64; ++k) half += std::to_string(k) + ' ' + parts[k] + ' ';
  ask({"blob", "commit"}, blob);
  ask({"blob", "cells"}, blob);
  ask({"verify", "blob"}, blob + ' ' + commitment + ' ' + commitment);
  const double misses = daemon.metric({"cache_lookups_total", "miss"});
  ask({"blob", "prove"}, blob + ' ' + commitment);
  ask({"blob", "open"}, blob + ' ' + to_hex(known.z));
  ask({"blob", "recover"}, half);
  ask({"verify", "cell"}, commitment + " 0 " + parts[0] + ' ' + commitment);
  EXPECT_GE(misses, 3);
  EXPECT_EQ(daemon.metric({"cache_lookups_total", "miss"}), misses);
}

TEST_F(BlobCommands, TheClientGivesWhatAnEngineDoes) {
  const Client client({.servers = {daemon.address()}});
  const std::vector<BytesView> blobs{known.blob, known.z};
  const auto both = client.compute_cells_and_kzg_proofs(blobs);
  const auto& [cells, proofs] = both[0].value();
  EXPECT_EQ(digest_of(joined(both[0].value())), known.digest);
  EXPECT_EQ(both[1].error().code, ErrorCode::bad_length);
  EXPECT_TRUE(client.compute_cells(blobs)[0].value() == cells);
  EXPECT_EQ(copy_of(client.blob_to_kzg_commitment(blobs)[0].value()), known.commitment);
  EXPECT_EQ(copy_of(client.compute_blob_kzg_proof({{{known.blob, known.commitment}}})[0].value()),
            known.proof);
  EXPECT_EQ(copy_of(client.compute_kzg_proof({{{known.blob, known.z}}})[0].value().y), known.y);
  EXPECT_TRUE(client.verify_blob_kzg_proof_batch({{{known.blob, known.commitment, known.proof}}})[0].value());
  EXPECT_TRUE(client.verify_cell_kzg_proof_batch({{{known.commitment, 0, cells[0], proofs[0]}}})[0].value());
  kzg::SomeCells half;
  for (std::size_t k = 64; k < 128; ++k) half.push_back({k, cells[k]});
  EXPECT_TRUE(client.recover_cells_and_kzg_proofs({&half, 1})[0] == both[0]);
}

TEST_F(BlobCommands, TheDaemonRefusesABadSetupAndAResponseThatWouldNotFit) {
  Peer peer(daemon);
  v1::BlobRequest request;
  v1::BlobResponse response;
  const auto call = [&] {
    grpc::ClientContext context;
    return peer.stub.Blob(&context, request, &response);
  };
  for (int k = 0; k < 1000; ++k) request.mutable_cells()->add_jobs();
  EXPECT_TRUE(call().ok());
  EXPECT_EQ(response.results(999).error().code(), v1::ERROR_CODE_BAD_LENGTH);

  request.mutable_cells()->clear_jobs();
  for (int k = 0; k < 374; ++k)
    request.mutable_cells()->add_jobs()->set_blob(known.blob.data(), known.blob.size());
  EXPECT_THAT(call().error_message(), HasSubstr("the response could be over 96 MiB"));

  request.mutable_commit()->add_jobs()->set_blob(known.blob.data(), known.blob.size());
  request.mutable_commit()->mutable_setup()->set_g2_monomial("tau");
  EXPECT_EQ(call().error_code(), grpc::INVALID_ARGUMENT);
}

}  // namespace
}  // namespace pairlane::test
