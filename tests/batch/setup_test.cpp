#include "batch/protocols/kzg/setup.hpp"

#include "batch/polynomials/domain.hpp"
#include "tests/batch/fixtures.hpp"
#include "tests/support/blobs.hpp"

namespace pairlane::test {
namespace {

using testing::HasSubstr;

constexpr Curve kCurve = Curve::bls12_381;
// Where each list starts among the lines.
constexpr std::size_t kLagrange = 2;
constexpr std::size_t kG2 = kLagrange + 4096;
constexpr std::size_t kMonomial = kG2 + 65;

class Setups : public testing::Test {
 protected:
  [[nodiscard]] Result<kzg::Setup> read(const std::string& text) const {
    return kzg::Setup::read(engine, as_bytes(text));
  }

  [[nodiscard]] std::string fault(const std::string& text) const {
    const Result<kzg::Setup> setup = read(text);
    return setup.ok() ? "none" : setup.error().message;
  }

  [[nodiscard]] std::string fault_after(const std::function<void(std::vector<std::string>&)>& change) const {
    std::vector<std::string> changed = lines;
    change(changed);
    return fault(file_of(changed));
  }

  const Engine engine{{.threads = 2}};
  std::vector<std::string> lines = ethereum_setup_lines();
};

// The digest is that of c-kzg-4844's trusted_setup.txt.
TEST_F(Setups, TheOneThatIsBuiltInIsTheCeremonysAndIsValid) {
  EXPECT_EQ(digest_of(as_bytes(file_of(lines))),
            "d39b9f2d047cc9dca2de58f264b6a09448ccd34db967881a6713eacacf0f26b7");
  const detail::Context context = detail::Access::context(engine, detail::spec_of(kCurve));
  detail::SetupPoints points = detail::SetupPoints::ethereum();
  EXPECT_TRUE(detail::TrustedSetup::validate(context, points).ok());
  points.g1_monomial.clear();
  EXPECT_TRUE(detail::TrustedSetup::validate(context, points).value()->points.g1_monomial ==
              detail::SetupPoints::ethereum().g1_monomial);
  EXPECT_EQ(copy_of(kzg::Setup::ethereum().tau_g2()), copy_of(kzg::ethereum_setup()));
}

TEST_F(Setups, AFileMayBeSavedInManyWays) {
  const auto is_ethereum = [&](const std::string& text) {
    return read(text).value().tau_g2().data() == kzg::Setup::ethereum().tau_g2().data();
  };
  EXPECT_TRUE(is_ethereum("\ufeff# mainnet\r\n" + file_of(lines, " \r\n\r\n")));
  EXPECT_TRUE(is_ethereum(file_of(lines, "\r")));
  EXPECT_TRUE(is_ethereum(file_of({lines.begin(), lines.begin() + kMonomial})));
  for (std::string& line : std::span(lines).subspan(kLagrange)) line.insert(0, "0x");
  EXPECT_TRUE(is_ethereum(file_of(lines)));
  const auto list = [&](std::size_t first, std::size_t count) {
    std::string text;
    for (const std::string& line : std::span(lines).subspan(first, count))
      text += (text.empty() ? "[\"" : ",\n\"") + line + '"';
    return text + ']';
  };
  const std::string two_lists =
      R"("g1_lagrange": )" + list(kLagrange, 4096) + R"(, "g2_monomial": )" + list(kG2, 65) + '}';
  EXPECT_TRUE(is_ethereum("\ufeff{" + two_lists));
  EXPECT_TRUE(is_ethereum(R"({"g1_monomial": )" + list(kMonomial, 4096) + ", " + two_lists));
  EXPECT_EQ(fault(R"({"g1_monomial": [], )" + two_lists),
            R"(the setup's "g1_monomial" must be a list of 4096 points)");
}

TEST_F(Setups, ADamagedFileIsRefusedWithThePlace) {
  EXPECT_EQ(fault(" \n"), "the setup is empty");
  EXPECT_THAT(fault("4\n65\n"), HasSubstr("line 1: a trusted_setup.txt has 4096 here"));
  EXPECT_THAT(fault(std::string("4\0000\0009\0006\000", 8)), HasSubstr("UTF-8"));
  EXPECT_THAT(fault_after([](auto& all) { all[9].pop_back(); }),
              HasSubstr("line 10 has 95 hex digits, not the 96"));
  EXPECT_THAT(fault_after([](auto& all) { all[9][3] = 'g'; }), HasSubstr("is not hex"));
  EXPECT_THAT(fault_after([](auto& all) { all.erase(all.begin() + 5); }),
              HasSubstr("line 4098 has 192 hex digits"));
  EXPECT_EQ(fault_after([](auto& all) { all.pop_back(); }),
            "the setup ends after 4095 of the 4096 points of g1_monomial");
  EXPECT_EQ(fault_after([](auto& all) { all.emplace_back("00"); }),
            "line 8260 is past the setup's last point");
}

TEST_F(Setups, EveryPointMustBeValidAndOfOneTau) {
  const auto swapping = [&](std::size_t a, std::size_t b) {
    return fault_after([=](auto& all) { std::swap(all[a], all[b]); });
  };
  const std::string outside = "8" + std::string(94, '0') + '4';
  EXPECT_THAT(fault_after([&](auto& all) { all[kLagrange + 7] = outside; }),
              HasSubstr("g1_lagrange[7] is on the curve but not in"));
  EXPECT_THAT(swapping(kLagrange + 4094, kLagrange + 4095),
              HasSubstr("g1_lagrange is not the Lagrange basis"));
  EXPECT_THAT(swapping(kMonomial + 4094, kMonomial + 4095), HasSubstr("g1_monomial is not the powers"));
  EXPECT_THAT(swapping(kMonomial, kMonomial + 1), HasSubstr("g1_monomial[0] is not the generator"));
  EXPECT_THAT(swapping(kG2 + 63, kG2 + 64), HasSubstr("g2_monomial[63] is not that power"));
  EXPECT_THAT(swapping(kG2, kG2 + 1), HasSubstr("anyone can forge"));
  EXPECT_THAT(swapping(kG2, kG2 + 64), HasSubstr("[tau^64]G2 is the generator"));
  EXPECT_THAT(swapping(kLagrange, kMonomial), HasSubstr("it is in monomial form"));
  lines.resize(kMonomial);
  EXPECT_THAT(swapping(kLagrange + 1, kLagrange + 2), HasSubstr("g1_lagrange is not the Lagrange basis"));
}

// Its blob is the polynomial X^65, whose quotient by X^64 - a is X.
TEST_F(Setups, AnotherOneProvesAndVerifiesUnderItsOwnTau) {
  constexpr std::uint64_t kTau = 1337;
  const kzg::Setup setup = read(file_of(setup_lines(kTau))).value();
  const core::ScalarField& r = *detail::spec_of(kCurve).scalars;
  ByteVector values;
  for (const core::Scalar256& x : detail::roots_of_unity().first(4096))
    std::ranges::copy(r.power_var(x, core::Uint<1>{65}).big_endian(), std::back_inserter(values));
  const auto power = [&](core::Word exponent) {
    const auto logarithm = r.power_var({kTau}, core::Uint<1>{exponent}).big_endian();
    return G1::generator(kCurve).multiply(logarithm).encode(Encoding::standard, Form::compressed);
  };
  const BytesView blob = values;
  const kzg::Commitment commitment = kzg::blob_to_kzg_commitment(engine, {&blob, 1}, setup).front().value();
  const auto [cells, proofs] = kzg::compute_cells_and_kzg_proofs(engine, {&blob, 1}, setup).front().value();
  const kzg::Proof proof = kzg::compute_blob_kzg_proof(engine, {{{blob, commitment}}}, setup).front().value();
  EXPECT_EQ(copy_of(commitment), power(65));
  for (const kzg::Proof& one : proofs) EXPECT_EQ(copy_of(one), power(1));

  const kzg::BlobProof whole{blob, commitment, proof};
  const kzg::CellProof cell{commitment, 100, cells[100], proofs[100]};
  EXPECT_TRUE(kzg::verify_blob_kzg_proof_batch(engine, {&whole, 1}, setup).front().value());
  EXPECT_TRUE(kzg::verify_cell_kzg_proof_batch(engine, {&cell, 1}, setup).front().value());
  EXPECT_FALSE(kzg::verify_blob_kzg_proof_batch(engine, {&whole, 1}).front().value());
  EXPECT_FALSE(kzg::verify_cell_kzg_proof_batch(engine, {&cell, 1}).front().value());
}

}  // namespace
}  // namespace pairlane::test
