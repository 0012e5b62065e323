#include "tests/batch/fixtures.hpp"

namespace pairlane::test {
namespace {

constexpr Curve kCurve = Curve::bls12_381;

class Kzg : public testing::Test {
 protected:
  Kzg() {
    for (const KnownAnswer& answer : known) {
      openings.push_back({answer.points[0], answer.points[1], answer.points[2], answer.points[3]});
      expected.push_back(answer.expected);
    }
  }

  const Engine engine{{.threads = 2}};
  const std::vector<KnownAnswer> known = read_answers("kzg/openings.txt");
  std::vector<kzg::Opening> openings;
  std::vector<std::string> expected;
};

TEST_F(Kzg, GivesTheVerdictsOfEthereumsSetup) {
  for (const Weights weights : {Weights::bits64, Weights::bits128, Weights::none})
    EXPECT_EQ(texts(kzg::verify(engine, openings, kzg::ethereum_setup(), weights)), expected);
  for (std::size_t k = 0; k < openings.size(); ++k)
    EXPECT_EQ(text(kzg::verify(engine, {&openings[k], 1}).front()), expected[k]) << known[k].label;
}

TEST_F(Kzg, TakesAnotherSetupInAnyForm) {
  const G2 tau = G2::decode(kCurve, kzg::ethereum_setup()).value();
  const PreparedG2 prepared(tau);
  const ByteVector uncompressed = tau.encode();
  for (const G2View setup : {G2View(tau), G2View(prepared), G2View(uncompressed)})
    EXPECT_EQ(texts(kzg::verify(engine, openings, setup)), expected);
  const G2 other = tau + tau;
  EXPECT_NE(texts(kzg::verify(engine, openings, other)), expected);
  for (const ByteVector& bad :
       {G2::infinity(kCurve).encode(), known_point(kCurve, Group::g2, "G2 valid point plus"), ByteVector(),
        G2::generator(kCurve).encode(), (-G2::generator(kCurve)).encode()})
    EXPECT_THROW(static_cast<void>(kzg::verify(engine, openings, bad)), std::invalid_argument);
}

TEST_F(Kzg, NamesTheLeftmostFaultAndSparesTheRest) {
  const ByteVector r(info(kCurve).order.begin(), info(kCurve).order.end());
  const ByteVector uncompressed = G1::generator(kCurve).encode();
  ByteVector outside = known_point(kCurve, Group::g1, "G1 valid point plus");
  outside.resize(48);
  outside[0] |= 0x80;
  openings[0] = {uncompressed, r, r, outside};
  openings[1].z = openings[1].y = openings[2].y = r;
  openings[3].y = Bytes(r).first(31);
  openings[1].proof = openings[4].proof = outside;
  const std::vector<std::string> faults{
      ("error:bad_length: the commitment has 96 bytes, not the 48 of a compressed G1 point; it is an "
       "uncompressed G1 point"),
      "error:bad_encoding: z is not below the group order r",
      "error:bad_encoding: y is not below the group order r", "error:bad_length: y has 31 bytes, not 32",
      "error:not_in_subgroup: the proof is on the curve but not in the order-r subgroup"};
  std::ranges::copy(faults, expected.begin());
  const std::vector<Result<bool>> results = kzg::verify(engine, openings);
  for (std::size_t k = 0; k < results.size(); ++k) EXPECT_EQ(full_text(results[k]), expected[k]);
}

}  // namespace
}  // namespace pairlane::test
