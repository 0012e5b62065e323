// From the bytes of a file to chunks of jobs.
#include <gmock/gmock.h>

#include <random>

#include "pairlane/info.hpp"
#include "service/cli/input/job_lines.hpp"
#include "service/cli/input/job_reader.hpp"
#include "service/wire/limits.hpp"
#include "tests/service/programs.hpp"
#include "tests/support/vectors.hpp"

namespace pairlane::service {
namespace {

using namespace std::string_literals;
using test::repeat;
using testing::ElementsAre;
using testing::HasSubstr;
using Strings = std::vector<std::string>;

// "LINE: 0xTOKEN 0xTOKEN", or "LINE: FAULT".
std::string describe(const Line& line) {
  std::string text = std::to_string(line.number) + ':';
  if (line.error) text += ' ' + line.error->message;
  for (std::size_t i = 0; i < line.token_count(); ++i) text += " 0x" + test::to_hex(line.token(i));
  return text;
}

Strings parse_in_blocks(std::string_view bytes, std::size_t block_size) {
  TextDecoder decoder;
  LineParser parser;
  Strings lines;
  for (bool has_ended = false; !has_ended;) {
    const std::string_view block = bytes.substr(0, block_size);
    bytes.remove_prefix(block.size());
    has_ended = block.empty();
    std::string_view text = decoder.decode(block);
    while (const auto line = parser.parse(text)) lines.push_back(describe(*line));
  }
  if (const auto line = parser.finish()) lines.push_back(describe(*line));
  return lines;
}

// Also checks that it makes no difference where the bytes are cut.
Strings parse(std::string_view bytes) {
  Strings lines = parse_in_blocks(bytes, bytes.size());
  for (const std::size_t size : {1, 2, 3, 5}) EXPECT_EQ(parse_in_blocks(bytes, size), lines) << bytes;
  return lines;
}

std::string utf16(std::u16string_view text, bool is_big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    for (const bool high : {is_big_endian, !is_big_endian})
      bytes += static_cast<char>(high ? unit >> 8 : unit);
  }
  return bytes;
}

TEST(LineParser, SpellingChangesNothing) {
  for (const char* text :
       {"01ab ff\n", "01ab ff", "01AB FF\r\n", "0x01ab 0Xff\n", "  01ab \t ff \n", "\t01ab\tff\t\t\t",
        "01ab\t,\tff", ",01ab,ff\n", "01ab ; ff;;\n", R"("0x01ab","ff","",)", "'01ab' 'ff'", R"("01ab ff")",
        R"(" 01ab ", " ff ")", R"("""01ab""",ff)", "01ab ff # 00, März \xff", "01ab ff#00", "\ufeff01ab ff",
        "“01ab”\u00a0‘ff’"}) {
    EXPECT_THAT(parse(text), ElementsAre("1: 0x01ab 0xff")) << text;
  }
}

TEST(LineParser, CountsBlankLinesAndEveryKindOfLineEnd) {
  EXPECT_THAT(parse("\n# note\r\n01\r\n;;;\n\"\",\"\"\n \t\n02\r03\n\ufeff04\n"),
              ElementsAre("3: 0x01", "7: 0x02", "8: 0x03", "9: 0x04"));
  EXPECT_THAT(parse(""), ElementsAre());
}

TEST(LineParser, APrefixAloneIsTheEmptyString) {
  EXPECT_THAT(parse("0x\n\"0x\",\n0x 00 0x"), ElementsAre("1: 0x", "2: 0x", "3: 0x 0x00 0x"));
}

TEST(LineParser, NamesTheFaultAndItsPlaceAndReadsOn) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"01 0g", "'g' at column 5 is not a hex digit"},
      {"00x1", "'x' at column 3 is not a hex digit"},
      {"0x0x01", "'x' at column 4 is not a hex digit"},
      {"“01” ä", "'ä' at column 6 is not a hex digit"},
      {"01\xe4", R"('\xe4' at column 3 is not a hex digit)"},
      {"01\0"s,
       R"('\x00' at column 3 is not a hex digit; text must be UTF-8, or UTF-16 with its byte-order mark)"},
      {"01 0xabc zz", "the token at column 4 has an odd number of hex digits, 3"},
      {"01,,02", "the cell that ends at column 4 is empty"},
      {R"(01,"",02)", "the cell that ends at column 6 is empty"},
      {R"(01 "" 02)", "the cell that ends at column 6 is empty"},
      {"01\t\t02", "the cell that ends at column 4 is empty"},
      {"01\t \t\t02", "the cell that ends at column 5 is empty"},
      {R"(01"02)", "a quote stands inside a token at column 3"},
  };
  for (const auto& [text, fault] : cases) {
    EXPECT_THAT(parse(text + "\nff\n"), ElementsAre("1: " + fault, "2: 0xff"));
  }
}

TEST(LineParser, AnErrorCellIsNoComment) {
  for (const std::string cell : {"#N/A", "#REF!", "#DIV/0!", "#NAME?", "#NV", "#N/D", "#¡VALOR!", "#Н/Д",
                                 "#ССЫЛКА!", "#HIÁNYZIK", "#GETTING_DATA", "#ref!", "#n/a"}) {
    for (const std::string& line :
         {cell, cell + " 01", "01 " + cell, "01,02," + cell + ",03", "01\t\"" + cell + '"'}) {
      EXPECT_THAT(parse(line + "\nff"), ElementsAre(HasSubstr('\'' + cell + "' at column"), "2: 0xff"))
          << line;
    }
  }
  for (const std::string& line :
       {"01,02,#Error"s, "01,#bezug!,02"s, "01,02,####"s, "####;01"s, repeat("#", 255)})
    EXPECT_THAT(parse(line), ElementsAre(HasSubstr("is a spreadsheet's error")));
  for (const std::string& comment :
       {"#"s, "# #N/A"s, "#done!"s, "#TODO fix"s, "#Error cases"s, "\t### note"s, "#G1,G2"s, "#G1/G2"s,
        "#!/bin/sh"s, "#0123 45"s, "## Title"s, repeat("#", 80), '#' + repeat("0A", 200)}) {
    EXPECT_THAT(parse((comment + "\n01 ").append(comment)), ElementsAre("2: 0x01")) << comment;
  }
}

TEST(TextDecoder, ReadsUtf16OfEitherOrder) {
  for (const bool is_big_endian : {false, true}) {
    EXPECT_THAT(parse(utf16(u"\ufeff01ab ff # \u0a0a\r\n😀\r\n02", is_big_endian)),
                ElementsAre("1: 0x01ab 0xff", "2: '😀' at column 1 is not a hex digit", "3: 0x02"));
    EXPECT_THAT(parse(utf16(u"01ab", is_big_endian)),
                ElementsAre(testing::HasSubstr("UTF-16 with its byte-order mark")));
  }
}

TEST(TextDecoder, TakesAByteOrderMarkOnlyAtTheStart) {
  EXPECT_THAT(parse("01 #\xff\xfe\n02"), ElementsAre("1: 0x01", "2: 0x02"));
}

TEST(TextDecoder, DamageSpoilsOnlyItsLine) {
  EXPECT_THAT(parse(utf16(u"\ufeff\xd800\n01\n\xdc00\n02", false) + '0'),
              ElementsAre("1: '\ufffd' at column 1 is not a hex digit", "2: 0x01",
                          "3: '\ufffd' at column 1 is not a hex digit",
                          "4: '\ufffd' at column 3 is not a hex digit"));
  EXPECT_THAT(parse("01\n02\xe2\x82"), ElementsAre("1: 0x01", R"(2: '\xe2' at column 3 is not a hex digit)"));
}

TEST(LineParser, NoiseDoesNotReachTheNextLine) {
  const std::string alphabet = "00aFx ,;\t\"'#\r\n\0\xc2\xa0\xe2\x80\x9c\xf0\xff"s;
  std::mt19937 random(1);
  for (int trial = 0; trial < 2000; ++trial) {
    std::string text = "00";
    while (random() % 24 != 0) text += alphabet[random() % alphabet.size()];
    EXPECT_THAT(parse(text + "\n1234").back(), testing::EndsWith(": 0x1234"));
  }
}

std::optional<ErrorCode> fault_of_repeated(const std::string& piece, std::size_t count,
                                           std::string_view end) {
  LineParser parser;
  while (count-- > 0) {
    std::string_view text = piece;
    EXPECT_FALSE(parser.parse(text));
  }
  const Line line = parser.parse(end).value();
  if (!line.error) return std::nullopt;
  EXPECT_EQ(line.bytes.capacity(), 0U);
  return line.error->code;
}

TEST(LineParser, LimitsAreExact) {
  const std::string mebibyte(2 * kMiB, 'a');
  EXPECT_EQ(fault_of_repeated(mebibyte, kMaxJobBytes / kMiB, "\n"), std::nullopt);
  EXPECT_EQ(fault_of_repeated(mebibyte, kMaxJobBytes / kMiB, "aa\n"), ErrorCode::too_large);
  EXPECT_EQ(fault_of_repeated("01 02 ", kMaxPairsPerJob, "\n"), std::nullopt);
  EXPECT_EQ(fault_of_repeated("01 02 ", kMaxPairsPerJob, "03\n"), ErrorCode::too_large);
}

TEST(Limits, HoldTheLargestJobAndResponseOfEveryCurve) {
  for (const CurveInfo& curve : curves()) {
    EXPECT_LE(kMaxJobsPerRequest * (curve.gt_bytes + 8), kMaxMessageBytes) << curve.name;
    for (const Encoding encoding : encodings(curve.curve)) {
      const std::size_t pair_bytes = G1::generator(curve.curve).encode(encoding).size() +
                                     G2::generator(curve.curve).encode(encoding).size();
      EXPECT_LE(kMaxPairsPerJob * pair_bytes, kMaxJobBytes) << curve.name << ' ' << name(encoding);
    }
  }
}

struct Reading {
  std::vector<std::size_t> chunk_sizes;
  std::vector<std::uint64_t> job_lines;
  Strings notes;
};

Reading read_file(const std::string& content, unsigned threads = 1) {
  const test::TemporaryFile file(content);
  Input input(file.path());
  Reading reading;
  JobReader reader(input, threads, [&](std::string_view note) { reading.notes.emplace_back(note); });
  while (const auto chunk = reader.next()) {
    reading.chunk_sizes.push_back(chunk->lines.size());
    for (const Line& line : chunk->lines) reading.job_lines.push_back(line.number);
  }
  return reading;
}

TEST(JobReader, SkipsTitlesOnlyAboveTheFirstJob) {
  const Reading reading = read_file("Title # 0123456789abcdef\n\ng1,g2\n01\ng1,g2\n");
  EXPECT_THAT(reading.job_lines, ElementsAre(4, 5));
  EXPECT_THAT(reading.notes, ElementsAre(HasSubstr("line 1,"), HasSubstr("line 3,")));
}

TEST(JobReader, SkipsRealTitlesAndHeaders) {
  for (const std::string& title : {"Batch 2026 (final)"s,
                                   "Batch #3"s,
                                   "2026-12-29 10:15:04"s,
                                   "sep=;"s,
                                   "-----"s,
                                   repeat("=", 80),
                                   "\x1b[1mBold\x1b[0m"s,
                                   "29.12.2026"s,
                                   "Name"s,
                                   "Pairings for M\xe4rz"s,
                                   "签名批次"s,
                                   "“key”,“message”,“signature”"s,
                                   ",g1,g2"s,
                                   "Keys, none of them missing"s,
                                   "commitment\tz\ty\tproof"s,
                                   "aggregate_signature_compressed_hex"s,
                                   "Under BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_"s,
                                   "Run 123e4567-e89b-12d3-a456-426614174000"s,
                                   "From https://example.org/exports/latest.csv"s,
                                   repeat("g1_0,g2_0,", 500)}) {
    EXPECT_THAT(read_file(title + "\n01\n").job_lines, ElementsAre(2)) << title;
  }
}

TEST(JobReader, ADamagedFirstJobIsNoTitle) {
  for (const std::string& job : {"0x"s,
                                 "0x1234"s,
                                 "1234"s,
                                 "123"s,
                                 "“12”,,34"s,
                                 "0xZZ"s,
                                 R"(["0x12"])"s,
                                 "label,0123456789abcdef"s,
                                 "null"s,
                                 "undefined undefined undefined"s,
                                 "alice,None,None"s,
                                 "NaN;NaN"s,
                                 "<nil> <nil>"s,
                                 R"(\N,\N)"s,
                                 "-,-,-"s,
                                 "NONE"s,
                                 "undefinedundefined"s,
                                 "null|null"s,
                                 "-nan"s,
                                 "-1,-1"s,
                                 "0.0,0.0"s,
                                 "[object Promise]"s,
                                 "a0bd...822c"s,
                                 "[object Object]"s,
                                 "Err:502"s,
                                 "#N/A,#N/A"s,
                                 "alice,#REF!"s,
                                 "1.23E+95"s,
                                 "a0bd38…,822c…"s,
                                 "{}"s,
                                 "\0\0\0\0"s,
                                 "oL04QMqbDyOzO5uAqE2eqbVjVbccxoVEVv2fnE5KwrVzTO93knrSU/C2wCiOEMrT"s,
                                 R"(b'\xa0\xbd8@')"s,
                                 "<Buffer " + repeat("a0 ", 48) + '>',
                                 repeat("a0:", 48),
                                 repeat("word ", 20000)}) {
    EXPECT_THAT(read_file("Title\n" + job + "\n01\n").job_lines, ElementsAre(2, 3)) << job.substr(0, 80);
  }
}

TEST(LineParser, EmptyFirstCellsMayBeALostPairUnlessTheHeaderHasThemToo) {
  const auto is_refused = [](std::string_view text) {
    LineParser parser;
    while (parser.parse(text)) {
    }
    Records jobs;
    return read_pairs({&detail::kCheck, Curve::bn254, Encoding::standard, Weights::none},
                      parser.finish().value(), jobs)
        .has_value();
  };
  for (const char* text :
       {",,01,02", "\t\t01\t02", R"("" "" 01 02)", "g1,g2,g1,g2\n,,01,02", ",g1,g2\n,,,01,02",
        ",,Title,,\n,,01,02", "g1,g2,g1,g2\n,,more,more\n,,01,02", ",,g1,g2\n01,02,03,04\n,,01,02"})
    EXPECT_TRUE(is_refused(text)) << text;
  for (const char* text : {",01,02", "\t01 02", "    01 02", "01,02,,", "Title\n;;g1;g2\n;;01;02\n;;03;04"})
    EXPECT_FALSE(is_refused(text)) << text;
}

TEST(JobReader, NotesDoNotFlood) { EXPECT_EQ(read_file(repeat("prose\n", 1000)).notes.size(), 10U); }

TEST(JobReader, CutsAFileIntoLargeRoundChunks) {
  const std::string pair = std::string(128, '1') + ' ' + std::string(256, '2') + ' ';
  EXPECT_THAT(read_file(repeat(pair + '\n', 3000)).chunk_sizes, ElementsAre(1216, 1216, 568));
  EXPECT_THAT(read_file(repeat(pair + '\n', 3000), 2).chunk_sizes, ElementsAre(2368, 632));
  EXPECT_THAT(read_file(repeat(pair + '\n', 10000), 8).chunk_sizes, ElementsAre(8192, 1808));
  EXPECT_THAT(read_file(repeat(repeat(pair, 512) + '\n', 70)).chunk_sizes, ElementsAre(64, 6));
  EXPECT_THAT(read_file(repeat(repeat(pair, 10000) + '\n', 5)).chunk_sizes, ElementsAre(4, 1));
}

}  // namespace
}  // namespace pairlane::service
