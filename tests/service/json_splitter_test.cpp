// Answer k is job k's, however the jobs are laid out and whatever has happened to one of them.
#include "service/cli/input/json_splitter.hpp"

#include <gmock/gmock.h>

#include "batch/support/json.hpp"

namespace pairlane::service {
namespace {

using Strings = std::vector<std::string>;

// A '~' is where an indented job has a line end.
std::string job(std::size_t number, const std::string& line_end = "") {
  const std::string id = std::to_string(number);
  std::string text;
  for (const char letter :
       std::string_view(R"({~"proof": {~"a": [~"1",~"}"~],~"id": @~},~"publicSignals": [~@~]~})"))
    text += letter == '~' ? line_end : (letter == '@' ? id : std::string(1, letter));
  return text;
}

// For each job its number if it is whole, or else 'e'. A last '.' says that the splitter stopped.
std::string split_in_blocks(std::string_view rest, std::size_t block_size) {
  const auto read = [&]() -> std::optional<std::string_view> {
    if (rest.empty()) return std::nullopt;
    std::size_t size = std::min(block_size, rest.size());
    while (size < rest.size() && (rest[size] & 0xc0) == 0x80) ++size;
    return std::exchange(rest, rest.substr(size)).substr(0, size);
  };
  JsonSplitter splitter(read);
  std::string outcome;
  const auto take = [&](const Line& line) {
    if (line.error && line.error->message.ends_with("none of them is read")) {
      outcome += "e.";
      return;
    }
    try {
      const detail::Json json = detail::Json::parse(line.bytes, "the job");
      const detail::Json* const proof = json.find("proof");
      const detail::Json* const id = proof != nullptr ? proof->find("id") : nullptr;
      const bool is_whole = !line.error && id != nullptr && json.find("publicSignals") != nullptr;
      outcome += is_whole && id->text.size() == 1 ? id->text : "e";
    } catch (const detail::ParseError&) {
      outcome += 'e';
    }
  };
  while (std::optional<std::string_view> text = read()) {
    while (const auto line = splitter.parse(*text)) take(*line);
  }
  if (const auto line = splitter.finish()) take(*line);
  return outcome;
}

std::string split(std::string_view text) {
  std::string outcome = split_in_blocks(text, text.size());
  EXPECT_EQ(split_in_blocks(text, 1), outcome) << text;
  return outcome;
}

struct Layout {
  std::string line_end, open, between, close;

  [[nodiscard]] Strings jobs() const {
    return {job(0, line_end), job(1, line_end), job(2, line_end), job(3, line_end)};
  }
  [[nodiscard]] std::string join(const Strings& all) const {
    return open + all[0] + between + all[1] + between + all[2] + between + all[3] + close;
  }
};

const Layout kJsonLines{"", "", "\n", "\n"};
const Layout kLayouts[] = {kJsonLines,
                           {"", "", "", ""},
                           {"", "", " ", "\n"},
                           {"\n ", "", "\n", ""},
                           {"\r\n", "", "", ""},
                           {"\n", "", "\xef\xbb\xbf", ""},
                           {"", "[", ",", "]"},
                           {"", "[\n", ",\n", "\n]"},
                           {"\n\t", "[", ", ", "]\n"},
                           {"", "[", "]\n[", "]"}};

TEST(JsonSplitter, ReadsEachLayout) {
  for (const Layout& layout : kLayouts)
    EXPECT_EQ(split(layout.join(layout.jobs())), "0123") << layout.join(layout.jobs());
  EXPECT_EQ(split(job(0).replace(job(0).find(",\"publicSignals"), 1, ",\n ") + '\n' + job(1)), "01");
  EXPECT_EQ(split(job(0).insert(job(0).find(':') + 1, "\n ") + '\n' + job(1)), "01");
}

// The ways to damage a job at a place.
Strings damaged(const std::string& text, std::size_t at) {
  Strings all{text.substr(0, at), text.substr(at), std::string(text).erase(at, 1)};
  for (const char* more : {"\n", "\"", "{", "}", "[", "]", ","})
    all.push_back(std::string(text).insert(at, more));
  return all;
}

TEST(JsonSplitter, NoDamageToOneJobMovesTheAnswerOfAnother) {
  for (const Layout& layout : kLayouts) {
    for (const std::size_t victim : {0, 1}) {
      Strings jobs = layout.jobs();
      const std::string whole = jobs[victim];
      for (std::size_t at = 1; at < whole.size(); ++at) {
        for (const std::string& text : damaged(whole, at)) {
          jobs[victim] = text;
          const std::string outcome = split(layout.join(jobs));
          for (std::size_t k = 0; k < outcome.size(); ++k) {
            ASSERT_THAT(outcome[k], testing::AnyOf('e', '.', static_cast<char>('0' + k)))
                << outcome << " of\n"
                << layout.join(jobs);
          }
          ASSERT_TRUE(outcome == "0123" || outcome.find('e') != std::string::npos) << layout.join(jobs);
        }
      }
    }
  }
}

TEST(JsonSplitter, ALineThatIsCutShortSparesTheNext) {
  for (std::size_t size = 2; size < job(0).size(); ++size) {
    const std::string cut = job(9).substr(0, size);
    EXPECT_EQ(split(kJsonLines.join({cut, job(1), cut, job(3)})), "e1e3") << cut;
  }
  EXPECT_EQ(split(kJsonLines.join({job(0), "{", job(2), job(3)})), "0e23");
}

TEST(JsonSplitter, AJobPastTheLimitsOfATreeSparesTheRestOfItsArray) {
  EXPECT_EQ(split("[" + job(0) + ',' + std::string(100, '[') + std::string(100, ']') + ',' + job(2) + ']'),
            "0e2");
}

TEST(JsonSplitter, StopsWhereItLosesTheBoundaries) {
  // A digit is that job, and C a job that is cut short.
  const std::pair<std::string, const char*> cases[] = {{"[0,null,2,[7],4]", "0e2e4"},
                                                       {"[0,C,2,3]", "0e."},
                                                       {"[0,\nC,\n2]", "0e."},
                                                       {"[0,,2]", "0e."},
                                                       {"[0 1]", "0e."},
                                                       {"[0,]", "0e."},
                                                       {"[\n0,\n1,\n", "01e"},
                                                       {"[0]\n[1]]", "01e."},
                                                       {"0C2\n3", "0e."},
                                                       {"C1\n2", "e."},
                                                       {"0,1\n2", "e."},
                                                       {"0\n[1,2]\n3", "0e."},
                                                       {"0\n[\n1,\n2\n]", "0e."},
                                                       {"01\nC\n3", "01e3"},
                                                       {"0\n[]\n2", "0e2"},
                                                       {"0\n[INFO] done\n2", "0e2"},
                                                       {"0\n\"a\" \"b\"\n2", "0e2"},
                                                       {"0\n\"a\": {}, \"b\": []}\n2", "0e2"},
                                                       {"0\n{\"a\":\n{}}\n2", "0ee."},
                                                       {"{\"proof\": 1\n2", "e."},
                                                       {"C\nC\n2", "ee2"},
                                                       {"0\nC\nnull\noops\n4", "0eee4"},
                                                       {"0\n{\"i1\n3", "0e."},
                                                       {"0\nundefined2\n3", "0e."},
                                                       {"0\n1undefined\n3", "0e3"},
                                                       {"[7,7]\n1", "eee."},
                                                       {"0\nError: x\nError: x\n3", "0ee3"},
                                                       {"0\n{'a'}\n{'a'}\n3", "0ee3"},
                                                       {std::string("\0\n1\n2", 5), "e12"},
                                                       {"0\n}\n2\n[7]\n4}\n5", "0e2ee."}};
  for (const auto& [shape, expected] : cases) {
    std::string text;
    for (const char letter : shape) {
      if (letter >= '0' && letter <= '5') {
        text += job(static_cast<std::size_t>(letter - '0'));
      } else {
        text += letter == 'C' ? job(9).substr(0, 16) : std::string(1, letter);
      }
    }
    EXPECT_EQ(split(text), expected) << shape;
  }
}

}  // namespace
}  // namespace pairlane::service
