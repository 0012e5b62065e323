// UTF-8, quoting, numbers and addresses.
#include "batch/support/text.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

#include "batch/support/hex.hpp"
#include "batch/support/number.hpp"
#include "service/net/address.hpp"

namespace pairlane::service {
namespace {

TEST(Text, Utf8IsReadOnBothSidesOfEachLength) {
  std::string_view text = "\x7f\u0080\u07ff\u0800\ud7ff\ue000\uffff\U00010000\U0010ffff";
  for (const char32_t character : {0x7f, 0x80, 0x7ff, 0x800, 0xd7ff, 0xe000, 0xffff, 0x10000, 0x10ffff})
    EXPECT_TRUE(take_character(text) == character) << static_cast<unsigned>(character);
  EXPECT_EQ(text, "");
}

TEST(Hex, RoundTripsEveryByteInEitherCase) {
  ByteVector bytes(256);
  std::iota(bytes.begin(), bytes.end(), 0);
  std::string text;
  append_hex(text, bytes);
  EXPECT_EQ(text.substr(18, 6), "090a0b");
  ByteVector read;
  append_from_hex(read, text);
  EXPECT_EQ(read, bytes);
  EXPECT_EQ(std::ranges::count_if(as_text(bytes), is_hex_digit), 22);
  EXPECT_EQ(hex_value('F'), 15);
}

TEST(Text, PrintableKeepsTextAndEscapesTheRest) {
  EXPECT_EQ(printable("März € 😀"), "März € 😀");
  EXPECT_EQ(printable("a\nb\x1b[2J\x7f"), R"(a\x0ab\x1b[2J\x7f)");
  EXPECT_EQ(printable("\u009b\u2028"), R"(\u009b\u2028)");
  EXPECT_EQ(printable("M\xe4rz"), R"(M\xe4rz)");                    // Latin-1
  EXPECT_EQ(printable("\xc0\xaf"), R"(\xc0\xaf)");                  // overlong
  EXPECT_EQ(printable("\xed\xa0\x80"), R"(\xed\xa0\x80)");          // a surrogate
  EXPECT_EQ(printable("\xf4\x90\x80\x80"), R"(\xf4\x90\x80\x80)");  // past U+10FFFF
  EXPECT_EQ(printable("\xe2\x82"), R"(\xe2\x82)");                  // cut short
}

TEST(Text, QuoteCutsLongTextBetweenCharacters) {
  const std::string start(199, 'a');
  EXPECT_EQ(quote(start + "€"), '\'' + start + "€'");
  EXPECT_EQ(quote(start + "€€"), '\'' + start + "€...'");
}

TEST(Number, IsPlainDecimalInRange) {
  EXPECT_EQ(parse_decimal<std::uint8_t>("010"), 10);
  EXPECT_EQ(parse_decimal<std::uint8_t>("255"), 255);
  for (const char* text : {"", "256", "-1", "+1", "0x1", "1 ", "1.0"}) {
    EXPECT_FALSE(parse_decimal<std::uint8_t>(text)) << text;
  }
}

TEST(Address, IsHostAndPort) {
  for (const char* text : {"127.0.0.1:0", "node-1.example:65535", "[::1]:80"}) {
    EXPECT_EQ(Address::parse(text).text(), text);
  }
  EXPECT_EQ(Address::parse("[::1]:80").host, "::1");
  for (const char* text :
       {"", "80", ":80", "host", "host:", "host:65536", "::1:80", "[]:80", "http://a:80"}) {
    EXPECT_THROW(static_cast<void>(Address::parse(text)), std::invalid_argument) << text;
  }
}

TEST(Address, OfAServerMayBeAsGrpcWritesIt) {
  EXPECT_EQ(Address::parse_server("dns:///node:80").text(), "node:80");
  EXPECT_EQ(Address::parse_server("dns:///[::1]:80").host, "::1");
  EXPECT_EQ(Address::parse_server("dns:80").host, "dns");
  for (const char* text : {"dns:///", "dns:///node", "dns://127.0.0.1/node:80", "dns:///unix:/path"}) {
    EXPECT_THROW(static_cast<void>(Address::parse_server(text)), std::invalid_argument) << text;
  }
}

TEST(Address, HasAHostWithoutPortOrBrackets) {
  for (const char* text : {"node", "node:80"}) EXPECT_EQ(host_of(text), "node");
  for (const char* text : {"::1", "[::1]", "[::1]:80"}) EXPECT_EQ(host_of(text), "::1");
}

}  // namespace
}  // namespace pairlane::service
