// What owns nothing cannot be made from a temporary that owns its data.
#include "tests/batch/fixtures.hpp"

namespace pairlane::test {
namespace {

// Whether each way to give bytes to an item compiles, for a value of that type.
template <class T>
constexpr std::array kCompiles{requires(Bytes b){bls::Item(std::declval<T>(), b, b);
}  // namespace
, requires(Bytes b) { bls::Item(b, std::declval<T>(), b); }
, requires(Bytes b) { bls::Item(b, b, std::declval<T>()); }
, requires { bls::Item(std::vector<bls::Signed>(), std::declval<T>()); }
, requires(bls::Item item) { item.signature = std::declval<T>(); }
, requires { bls::Signed{.keys = {}, .message = std::declval<T>()}; }
, requires(Bytes b) { kzg::Opening{std::declval<T>(), b, b, b}; }
, requires(Bytes b) { kzg::Opening{b, std::declval<T>(), b, b}; }
, requires(Bytes b) { kzg::Opening{b, b, std::declval<T>(), b}; }
, requires(Bytes b) { kzg::Opening{b, b, b, std::declval<T>()}; }
, requires(Bytes b) { Pair{std::declval<T>(), b}; }
, requires { Job::packed(std::declval<T>()); }
,
};  // namespace pairlane::test

TEST(Lifetimes, ItemsRefuseTemporariesThatOwnTheirBytes) {
  for (const auto& ways :
       {kCompiles<ByteVector>, kCompiles<const ByteVector>, kCompiles<std::array<std::uint8_t, 32>>})
    EXPECT_THAT(ways, testing::Each(false));
  for (const auto& ways : {kCompiles<ByteVector&>, kCompiles<const ByteVector&>, kCompiles<Bytes>,
                           kCompiles<std::span<std::uint8_t, 32>>, kCompiles<BytesView>,
                           kCompiles<const BytesView>, kCompiles<std::uint8_t(&)[32]>})
    EXPECT_THAT(ways, testing::Each(true));
}

TEST(Lifetimes, AnItemTakesBytesAsASpanDoes) {
  const ByteVector bytes{1, 2, 3};
  const kzg::Opening opening{{bytes.data(), 2}, {bytes.begin() + 1, bytes.end()}, {bytes}, {}};
  EXPECT_EQ(to_hex(opening.commitment) + ' ' + to_hex(opening.z) + ' ' + to_hex(opening.y),
            "0102 0203 010203");
  EXPECT_TRUE(opening.proof.empty());
}

TEST(Lifetimes, TheErrorOfATemporaryResultLastsAsLongAsItsName) {
  const Error& error = G1::decode(Curve::bn254, {}).error();
  EXPECT_THAT(error.message, testing::StartsWith("the G1 point has 0 bytes"));
  EXPECT_FALSE(std::is_reference_v<decltype(G1::decode(Curve::bn254, {}).error())>);
}

}  // namespace
}  // namespace pairlane::test
