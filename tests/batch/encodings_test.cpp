// The encodings, and the errors for bytes that are almost a point.
#include "tests/batch/fixtures.hpp"

namespace pairlane::test {
namespace {

using testing::Each;
using testing::HasSubstr;

constexpr Curve kBls = Curve::bls12_381;

ByteVector joined(std::initializer_list<ByteVector> parts) {
  ByteVector all;
  for (const ByteVector& part : parts) all.insert(all.end(), part.begin(), part.end());
  return all;
}

ByteVector with_byte(ByteVector bytes, std::size_t at, unsigned value) {
  bytes.at(at) = static_cast<std::uint8_t>(value);
  return bytes;
}

ByteVector halves_exchanged(ByteVector g2) {
  const auto quarter = static_cast<std::ptrdiff_t>(g2.size() / 4);
  for (const auto at : {g2.begin(), g2.begin() + 2 * quarter})
    std::swap_ranges(at, at + quarter, at + quarter);
  return g2;
}

// The generators as the ZCash specification prints them.
TEST(Encodings, CompressedGenerators) {
  EXPECT_EQ(
      to_hex(G1::generator(kBls).encode(Encoding::standard, Form::compressed)),
      "97f1d3a73197d7942695638c4fa9ac0fc3688c4f9774b905a14e3a3f171bac586c55e83ff97a1aeffb3af00adb22c6bb");
  EXPECT_EQ(
      to_hex(G2::generator(kBls).encode(Encoding::standard, Form::compressed)),
      "93e02b6052719f607dacd3a088274f65596bd0d09920b61ab5da61bbdc7f5049334cf11213945d57e5ac7d055d042b7e"
      "024aa2b2f08f0a91260805272dc51051c6e47ad4fa403b02b4510b647ae3d1770bac0326a805bbefd48056c8c121bdb8");
  EXPECT_EQ((-G1::generator(kBls)).encode(Encoding::standard, Form::compressed).front(), 0xb7);
  EXPECT_EQ(G2::infinity(kBls).encode(Encoding::standard, Form::compressed),
            with_byte(ByteVector(96), 0, 0xc0));
}

TEST(Encodings, Eip2537PadsAndPutsTheRealPartFirst) {
  const ByteVector standard = halves_exchanged(G2::generator(kBls).encode());
  ByteVector padded;
  for (auto at = standard.begin(); at != standard.end(); at += 48)
    padded = joined({padded, ByteVector(16), {at, at + 48}});
  EXPECT_EQ(G2::generator(kBls).encode(Encoding::eip2537), padded);
  EXPECT_EQ(G2::decode(kBls, padded, Encoding::eip2537).value(), G2::generator(kBls));
  EXPECT_EQ(G1::infinity(kBls).encode(Encoding::eip2537), ByteVector(128));
  EXPECT_TRUE(G1::decode(kBls, ByteVector(128), Encoding::eip2537).value().is_infinity());
}

TEST(Encodings, Eip2537HasNoFlagsAndNoStrayPadding) {
  const ByteVector good = G1::generator(kBls).encode(Encoding::eip2537);
  for (const ByteVector& bad :
       {with_byte(good, 16, good[16] | 0x80), with_byte(good, 16, good[16] | 0x20),
        with_byte(ByteVector(128), 16, 0x40), with_byte(good, 0, 1), with_byte(good, 15, 1),
        with_byte(good, 64, 0x80), with_byte(ByteVector(128), 79, 1)}) {
    EXPECT_EQ(text(G1::decode(kBls, bad, Encoding::eip2537)), "error:bad_encoding") << to_hex(bad);
  }
  EXPECT_EQ(text(G1::decode(kBls, ByteVector(64), Encoding::eip2537)), "error:bad_length");
}

TEST(Encodings, TheEmptyProductIsOneExceptUnderEip2537) {
  for (const Job& empty : {Job(), Job::packed({})}) {
    EXPECT_TRUE(product(Curve::bn254, empty).value().is_one());
    EXPECT_EQ(text(check(kBls, empty)), "true");
    EXPECT_EQ(text(check(kBls, empty, Encoding::eip2537)), "error:bad_length");
  }
}

TEST(Encodings, CalldataIsWholePairs) {
  const G1 p = G1::generator(kBls);
  const ByteVector q = G2::generator(kBls).encode(Encoding::eip2537);
  ByteVector calldata = joined({p.encode(Encoding::eip2537), q, (-p).encode(Encoding::eip2537), q});
  EXPECT_EQ(text(check(kBls, Job::packed(calldata), Encoding::eip2537)), "true");
  calldata.pop_back();
  const Error error = check(kBls, Job::packed(calldata), Encoding::eip2537).error();
  EXPECT_EQ(error.code, ErrorCode::bad_length);
  EXPECT_EQ(error.pair, std::nullopt);
  EXPECT_THAT(error.message, HasSubstr("767 bytes"));
}

TEST(Encodings, WhatACurveLacksIsMisuse) {
  EXPECT_THROW((void)check(Curve::bn254, {}, Encoding::eip2537), std::invalid_argument);
  EXPECT_THROW((void)G1::decode(Curve::bn254, {}, Encoding::eip2537), std::invalid_argument);
  EXPECT_THROW((void)G1::generator(Curve::bn254).encode(Encoding::standard, Form::compressed),
               std::invalid_argument);
  EXPECT_THROW((void)G1::generator(kBls).encode(Encoding::eip2537, Form::compressed), std::invalid_argument);
  EXPECT_THROW((void)check(Curve{99}, {}), std::invalid_argument);
}

TEST(Encodings, ErrorsGuessTheCause) {
  const auto message = [](Curve curve, const ByteVector& g2, Encoding encoding = Encoding::standard) {
    return G2::decode(curve, g2, encoding).error().message;
  };
  const ByteVector bn = G2::generator(Curve::bn254).encode();
  ByteVector little_endian = bn;
  for (const auto at : {little_endian.begin(), little_endian.begin() + 64}) std::reverse(at, at + 64);
  const ByteVector eip = G2::generator(kBls).encode(Encoding::eip2537);

  EXPECT_THAT(message(Curve::bn254, halves_exchanged(bn)),
              HasSubstr("a valid point with the real part first"));
  EXPECT_THAT(message(kBls, halves_exchanged(eip), Encoding::eip2537),
              HasSubstr("a valid point with the imaginary part first"));
  EXPECT_THAT(message(Curve::bn254, little_endian),
              HasSubstr("a valid point with little-endian coordinates"));
  EXPECT_THAT(message(Curve::bn254, ByteVector(64)), HasSubstr("the length of a G1 point"));
  EXPECT_THAT(message(kBls, eip), HasSubstr("in the eip2537 encoding"));
  EXPECT_THAT(message(kBls, bn), HasSubstr("on bn254"));
  EXPECT_THAT(message(kBls, ByteVector(192)), HasSubstr("infinity starts with the byte 0x40"));
  EXPECT_EQ(message(Curve::bn254, with_byte(bn, 127, 0)), "the G2 point is not on the curve");
}

class Compressed : public CurveTest {
 protected:
  template <Group kGroup>
  void expect_round_trips(const Point<kGroup>& step) {
    std::vector<ByteVector> points;
    std::vector<std::string> expected;
    for (Point<kGroup> point = Point<kGroup>::infinity(curve); points.size() < 21; point = point + step) {
      points.push_back(
          point.encode(Encoding::standard, points.size() % 5 == 4 ? Form::uncompressed : Form::compressed));
      expected.push_back(text(point));
    }
    EXPECT_EQ(engine.decode(kGroup, points), expected);
  }
};

TEST_P(Compressed, RoundTrips) {
  expect_round_trips(p(0));
  expect_round_trips(q(0));
}

// By PARI/GP. The first x of G2 is zero, and must not pass for infinity.
TEST_P(Compressed, SmallAbscissas) {
  const auto verdicts = [&](Group group, std::size_t size) {
    std::vector<ByteVector> points(5);
    for (unsigned x = 0; x < 5; ++x) points[x] = with_byte(with_byte(ByteVector(size), 0, 0x80), size - 1, x);
    return engine.decode(group, points);
  };
  const std::string off = "error:not_on_curve";
  const std::string on = "error:not_in_subgroup";
  EXPECT_THAT(verdicts(Group::g1, 48), testing::ElementsAre(on, off, off, off, on));
  EXPECT_THAT(verdicts(Group::g2, 96), testing::ElementsAre(off, off, on, off, on));
}

TEST_P(Compressed, BadFlagsAndLargeAbscissas) {
  const ByteVector good = p(0).encode(Encoding::standard, Form::compressed);
  const ByteVector infinity = with_byte(ByteVector(48), 0, 0xc0);
  const ByteVector modulus = from_hex(
      "9a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaab");
  EXPECT_THAT(
      engine.decode(Group::g1, {with_byte(good, 0, good[0] & 0x7f), with_byte(good, 0, good[0] | 0x40),
                                with_byte(infinity, 0, 0xe0), with_byte(infinity, 0, 0x40),
                                with_byte(infinity, 47, 1), modulus, joined({good, ByteVector(48)})}),
      Each("error:bad_encoding"));
}

PAIRLANE_TEST_ON(Compressed, every_backend(kBls));

// Three padded pairs have the length of four standard ones, and four padded terms that of five.
TEST(Eip2537, CalldataThatNeedsItSaysSo) {
  const Engine engine({.threads = 1});
  constexpr Curve kCurve = Curve::bls12_381;
  const ByteVector p = G1::generator(kCurve).encode(Encoding::eip2537);
  const ByteVector q = G2::generator(kCurve).encode(Encoding::eip2537);
  const auto says_so = testing::HasSubstr("needs the encoding eip2537");
  ByteVector pairs;
  ByteVector terms;
  for (int count = 1; count <= 4; ++count) {
    for (const ByteVector* point : {&p, &q}) pairs.insert(pairs.end(), point->begin(), point->end());
    terms.insert(terms.end(), p.begin(), p.end());
    terms.resize(terms.size() + 32, 1);
    EXPECT_THAT(full_text(engine.check(kCurve, std::array{Job::packed(pairs)})[0]), says_so) << count;
    EXPECT_THAT(msm(engine, kCurve, std::array{G1Msm::packed(terms)})[0].error().message, says_so) << count;
  }
}

}  // namespace
}  // namespace pairlane::test
