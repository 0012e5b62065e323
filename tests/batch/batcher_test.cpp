#include "pairlane/batcher.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <future>
#include <thread>

#include "tests/batch/fixtures.hpp"
#include "tests/support/blobs.hpp"
#include "tests/support/samples.hpp"

namespace pairlane::test {
namespace {

using namespace std::chrono_literals;  // NOLINT(google-build-using-namespace)
using testing::ElementsAre;

int every_fifth(std::size_t k) { return k % 5 == 3 ? 1 : 0; }

std::vector<std::string> verdicts(const std::vector<Pending>& pending) {
  std::vector<std::string> all(pending.size());
  std::ranges::transform(pending, all.begin(), [](const Pending& one) { return text(one.get()); });
  return all;
}

Pending submit_empty_check(const Batcher& batcher) { return batcher.check(Curve::bn254, Job()); }

TEST(Batcher, ManyThreadsEachGetTheVerdictThatAnEngineGives) {
  Samples signatures("bls-same-message", 24, every_fifth);
  signatures.rows[1][2].pop_back();
  const Samples proofs("groth16-bn254", 24, every_fifth);
  const Samples checks("check", 24, every_fifth);
  const Engine engine({.threads = 1});
  const groth16::Key key = groth16::Key::prepare(engine, proofs.key()).value();
  const std::vector<bls::Item> items = Samples::signatures(signatures.rows);
  const std::vector<Result<bool>> expected = bls::verify(engine, items);
  ASSERT_FALSE(expected[1].ok());

  const Batcher batcher({.threads = 2});
  std::vector<std::jthread> threads;
  threads.reserve(items.size());
  for (std::size_t k = 0; k < items.size(); ++k) {
    threads.emplace_back([&, k] {
      const std::vector<Pair> pairs = as_pairs(checks.rows[k]);
      const std::string truth = text(every_fifth(k) == 0);
      EXPECT_EQ(batcher.verify(items[k]).get(), expected[k]);
      EXPECT_EQ(text(batcher.verify(Samples::proofs(proofs.rows)[k], key).get()), truth);
      EXPECT_EQ(text(batcher.check(checks.curve, pairs).get()), truth);
      EXPECT_EQ(text(batcher.check_randomized(checks.curve, pairs).get()), truth);
    });
  }
}

TEST(Batcher, ItemsUnderOtherKeysOrSuitesShareNoVerdict) {
  const Samples proofs("groth16-bn254", 1, every_fifth);
  const Samples signatures("bls", 1, every_fifth);
  groth16::EncodedKey other = proofs.key();
  std::swap(other.gamma, other.delta);
  const Engine engine({.threads = 1});
  const Batcher batcher({.threads = 1, .cache_bytes = 1 << 20}, 20ms);
  std::vector<Pending> pending;
  for (const groth16::EncodedKey& key : {proofs.key(), other, proofs.key()})
    pending.push_back(
        batcher.verify(Samples::proofs(proofs.rows)[0], groth16::Key::prepare(engine, key).value()));
  for (const bls::Suite& suite : {bls::Suite(), bls::Suite{.dst = "other"}})
    pending.push_back(batcher.verify(Samples::signatures(signatures.rows)[0], suite));
  EXPECT_THAT(verdicts(pending), ElementsAre("true", "false", "true", "true", "false"));
}

TEST(Batcher, CopiesKeptPointsAndBytes) {
  const Batcher batcher({.threads = 1}, 20ms);
  std::vector<Pending> pending;
  for (const Weights weights : {Weights::bits64, Weights::none}) {
    const bls::SecretKey secret = bls::SecretKey::generate();
    ByteVector message{1, 2};
    const ByteVector encoded = secret.public_key();
    const G1 key = G1::decode(Curve::bls12_381, encoded).value();
    const G2 signature = G2::decode(Curve::bls12_381, secret.sign(message)).value();
    bls::KeyTable table;
    ASSERT_TRUE(table.append(Engine({.threads = 1}), std::array{Bytes(encoded)}).empty());
    pending.push_back(batcher.verify({key, message, signature}, {}, weights));
    pending.push_back(batcher.verify({table[0], message, signature}, {}, weights));
    message[0] = 0;
    pending.push_back(batcher.verify({key, message, signature}, {}, weights));
  }
  const G1 p = G1::generator(Curve::bls12_381);
  const G1 minus_p = -p;
  const PreparedG2 q(G2::generator(Curve::bls12_381));
  const Pair pairs[] = {{p, q}, {minus_p, q}};
  pending.push_back(batcher.check(Curve::bls12_381, pairs, Encoding::eip2537));
  EXPECT_THAT(verdicts(pending), ElementsAre("true", "true", "false", "true", "true", "false", "true"));
}

TEST(Batcher, VerifiesOpeningsBlobsAndCells) {
  const KnownBlob& known = known_blobs().front();
  const KnownBlob& zero = known_blobs()[1];
  const ByteVector zeros(kzg::kBytesPerCell);
  const Batcher batcher({.threads = 2});
  EXPECT_THAT(verdicts({batcher.verify(kzg::Opening{known.commitment, known.z, known.y, known.proof_at_z}),
                        batcher.verify(kzg::Opening{known.commitment, known.z, known.z, known.proof_at_z}),
                        batcher.verify(kzg::BlobProof{known.blob, known.commitment, known.proof}),
                        batcher.verify(kzg::BlobProof{zero.blob, known.commitment, known.proof}),
                        batcher.verify(kzg::CellProof{zero.commitment, 7, zeros, zero.proof}),
                        batcher.verify(kzg::CellProof{known.commitment, 7, zeros, zero.proof})}),
              ElementsAre("true", "false", "true", "false", "true", "false"));
  EXPECT_EQ(text(batcher.verify(kzg::BlobProof{zeros, known.commitment, known.proof}).get()),
            "error:bad_length");
}

TEST(Batcher, ItsEndWaitsForEveryCallbackAndWhatTheySubmit) {
  std::atomic<int> called = 0;
  {
    const Batcher batcher({.threads = 2}, 5ms);
    for (int k = 0; k < 3; ++k) {
      submit_empty_check(batcher).then([&](const Pending& first) {
        called += first.get().value() ? 1 : 0;
        submit_empty_check(batcher).then([&](const Pending& /*second*/) { ++called; });
      });
    }
  }
  EXPECT_EQ(called, 6);
}

TEST(Batcher, ACallbackMayEndItButNotWaitForIt) {
  auto batcher = std::make_shared<Batcher>(Options{.threads = 1}, 200ms);
  std::promise<Pending> last;
  const std::thread::id this_thread = std::this_thread::get_id();
  submit_empty_check(*batcher).then([&, own = batcher](const Pending& /*first*/) mutable {
    const Pending second = submit_empty_check(*own);
    if (std::this_thread::get_id() != this_thread) {
      EXPECT_THROW(std::ignore = second.get(), std::logic_error);
    }
    own = nullptr;
    last.set_value(second);
  });
  batcher = nullptr;
  EXPECT_EQ(text(last.get_future().get().get()), "true");
}

// The child is a new process, in which the batcher is made before OpenSSL is first used.
TEST(BatcherDeathTest, OneThatIsStaticAnswersWhileTheProcessExits) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto submit_and_exit = [] {
    static const Batcher batcher({.threads = 1}, 100ms);
    const std::vector<ByteVector> row = read_answers("bls/mixed.txt")[1].points;
    batcher.verify(bls::Item(row[0], row[1], row[2])).then([](const Pending& done) {
      std::cerr << text(done.get());
    });
    std::exit(0);  // NOLINT(concurrency-mt-unsafe)
  };
  EXPECT_EXIT(submit_and_exit(), testing::ExitedWithCode(0), "true");
}

TEST(Batcher, MisuseIsRefusedAtOnce) {
  EXPECT_THROW(Batcher({.backend = "avx3"}), std::invalid_argument);
  EXPECT_THROW(Batcher({}, -1ms), std::invalid_argument);
  EXPECT_THROW(Batcher({}, 61s), std::invalid_argument);
  const Batcher batcher({.threads = 1});
  EXPECT_THROW(std::ignore = batcher.check(Curve::bn254, Job(), Encoding::eip2537), std::invalid_argument);
  EXPECT_THROW(submit_empty_check(batcher).then({}), std::invalid_argument);
}

TEST(Batcher, WorksInAForkedChild) {
  auto batcher = std::make_unique<Batcher>(Options{.threads = 2});
  ASSERT_TRUE(submit_empty_check(*batcher).get().value());
  const pid_t child = fork();
  if (child == 0) {
    alarm(60);
    const bool holds = submit_empty_check(*batcher).get().value();
    batcher.reset();
    _exit(holds ? 0 : 1);
  }
  int status = -1;
  ASSERT_EQ(waitpid(child, &status, 0), child);
  EXPECT_EQ(status, 0);
}

}  // namespace
}  // namespace pairlane::test
