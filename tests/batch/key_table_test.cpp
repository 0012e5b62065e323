// Tables of BLS keys, and their files.
#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "batch/protocols/bls/key_store.hpp"
#include "batch/support/bytes.hpp"
#include "tests/batch/fixtures.hpp"
#include "tests/support/small_orders.hpp"

namespace pairlane::test {
namespace {

namespace fs = std::filesystem;
using bls::KeyTable;
using std::size_t;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr Curve kCurve = Curve::bls12_381;

ByteVector compressed(const auto& point) { return point.encode(Encoding::standard, Form::compressed); }

class KeyTables : public testing::Test {
 protected:
  KeyTables() { fs::create_directory(folder); }
  ~KeyTables() override { fs::remove_all(folder); }

  // The secret of key k is k + 1.
  template <Group kGroup = Group::g1>
  static std::vector<ByteVector> keys(size_t count) {
    std::vector<ByteVector> all;
    for (auto key = Point<kGroup>::generator(kCurve); all.size() < count;
         key = key + Point<kGroup>::generator(kCurve))
      all.push_back(compressed(key));
    return all;
  }

  std::map<size_t, Error> append(const std::vector<ByteVector>& more) {
    return table.append(engine, std::vector<Bytes>(more.begin(), more.end()));
  }

  // Of a signature by the sum of those secrets. Weights must change nothing.
  [[nodiscard]] std::string verdict(std::vector<bls::KeyView> signers, std::uint64_t secret) const {
    const std::array<Bytes, 1> messages{};
    const ByteVector signature =
        table.group() == Group::g1
            ? compressed(bls::hash_to_g2(engine, messages, "tag").front().multiply(secret))
            : compressed(bls::hash_to_g1(engine, messages, "tag").front().multiply(secret));
    const std::vector<bls::Item> items(2, {{{std::move(signers), {}}}, signature});
    const std::vector<Result<bool>> exact = bls::verify(engine, items, "tag", Weights::none);
    EXPECT_EQ(bls::verify(engine, items, "tag"), exact);
    EXPECT_THAT(bls::verify(engine, std::span(items).first(1), "tag"), ElementsAre(exact.front()));
    return full_text(exact.front());
  }

  // As if a batch test had missed it, or a file had been forged.
  void replace_first_key(const auto& point) const {
    const auto* store = std::get<detail::StoredKey>(detail::Access::point(table[0])).store;
    std::ranges::copy(detail::Access::words(point), store->slot(0));
  }

  [[nodiscard]] std::string error_of(const ByteVector& content) const {
    std::ofstream(file, std::ios::binary) << as_text(content);
    const Result<KeyTable> loaded = KeyTable::load_trusted(file);
    return loaded.ok() ? "loaded" : loaded.error().message;
  }

  const Engine engine{{.threads = 2}};
  KeyTable table;
  const fs::path folder = fs::path(testing::TempDir()) / ("pairlane-keys-" + std::to_string(getpid()));
  const fs::path file = folder / "keys";
  const ByteVector stored_file = read_bytes(vector_path("bls/keys.v1.table"));
};

TEST_F(KeyTables, AreAddressedByIndexOrBitfield) {
  EXPECT_THAT(append(keys(10)), IsEmpty());
  const G1 kept = G1::generator(kCurve).multiply(100);
  const ByteVector bytes = compressed(kept);
  EXPECT_EQ(verdict({table[4]}, 5), "true");
  EXPECT_EQ(verdict({table[4]}, 4), "false");
  EXPECT_EQ(verdict({table[0], kept, table[9], bytes, table[0]}, 212), "true");
  EXPECT_EQ(verdict(table.select(ByteVector{0x81, 0x02}).value(), 1 + 8 + 10), "true");
  const std::vector<std::uint32_t> committee{9, 3, 3, 0};
  EXPECT_EQ(verdict(table.select(ByteVector{0b0111}, committee).value(), 10 + 4 + 4), "true");
  EXPECT_EQ(verdict(table.select(ByteVector{0}, committee).value(), 0),
            "error:bad_input: the message has no key");
  EXPECT_EQ(verdict({table[1], table[10]}, 2),
            "error:bad_input: key 2 has the index 10, and its table has 10 keys");
}

TEST_F(KeyTables, TakeABitfieldOfOneLengthOnly) {
  EXPECT_THAT(append(keys(10)), IsEmpty());
  const std::vector<std::uint32_t> eight(8);
  EXPECT_EQ(table.select(ByteVector{1}).error(),
            (Error{ErrorCode::bad_length, "the bitfield has 1 byte, not the 2 of 10 keys"}));
  EXPECT_EQ(table.select(ByteVector{1, 0x80}).error(),
            (Error{ErrorCode::bad_encoding, "the bitfield has a bit set beyond its 10 keys"}));
  EXPECT_THAT(table.select(ByteVector{1, 0x04}).error().message, HasSubstr("Bitlist"));
  EXPECT_THAT(table.select(ByteVector{1, 0x01}, eight).error().message, HasSubstr("Bitlist"));
  EXPECT_EQ(table.select({}).error().code, ErrorCode::bad_length);
}

TEST_F(KeyTables, KeepTheIndexOfAKeyThatTheyRefuse) {
  for (const size_t count : {20, 700}) {  // exact tests, and a batch test on each thread
    const size_t first = table.size();
    std::vector<ByteVector> more = keys(count);
    add_part<Group::g1>(more[1], 3, 1);
    add_part<Group::g1>(more[2], 3, -1);
    add_part<Group::g1>(more[count - 1], 11, 1);
    more[5] = compressed(G1::infinity(kCurve));
    more[6] = G1::generator(kCurve).encode();
    std::vector<std::pair<size_t, ErrorCode>> codes;
    for (const auto& [index, error] : append(more)) codes.emplace_back(index - first, error.code);
    EXPECT_EQ(codes, (decltype(codes){{1, ErrorCode::not_in_subgroup},
                                      {2, ErrorCode::not_in_subgroup},
                                      {5, ErrorCode::bad_input},
                                      {6, ErrorCode::bad_length},
                                      {count - 1, ErrorCode::not_in_subgroup}}));
    EXPECT_EQ(verdict({table[first + count - 2]}, count - 1), "true");
    EXPECT_EQ(verdict({table[first], table[first + 1], table[first + 2]}, 6),
              "error:bad_input: key 2 has the index " + std::to_string(first + 1) +
                  ", where its table refused a key");
  }
}

TEST_F(KeyTables, DoNotSpareAnExactCallItsTests) {
  EXPECT_THAT(append(keys(2)), IsEmpty());
  replace_first_key(G1::generator(kCurve) + point_of_order<Group::g1>(3));
  const bls::KeyView key = table[0];
  const ByteVector signature = compressed(G2::generator(kCurve));
  const std::vector<bls::Item> items{{key, {}, signature}, {{{{table[1], key}, {}}}, signature}};
  EXPECT_THAT(texts(bls::verify(engine, items, {}, Weights::none)), testing::Each("error:not_in_subgroup"));
}

TEST_F(KeyTables, BlameAKeyThatAMillerLoopRefuses) {
  table = KeyTable(Group::g2);
  EXPECT_THAT(append(keys<Group::g2>(1)), IsEmpty());
  replace_first_key(G2::generator(kCurve) + point_of_order<Group::g2>(13));
  EXPECT_THAT(verdict({table[0]}, 1), HasSubstr("not_in_subgroup: the key"));
}

TEST_F(KeyTables, HoldKeysOfEitherGroupAndKeepThemInAFile) {
  table = KeyTable(Group::g2);
  EXPECT_EQ(append(keys(1)).at(0).code, ErrorCode::bad_length);
  EXPECT_THAT(append(keys<Group::g2>(3)), IsEmpty());
  table.save(file);
  table = KeyTable::load_trusted(file).value();
  EXPECT_EQ(verdict({table[1], table[3]}, 4), "true");
  EXPECT_THAT(verdict({table[0]}, 1), HasSubstr("refused"));
  EXPECT_THROW(KeyTable(static_cast<Group>(3)), std::invalid_argument);
}

TEST_F(KeyTables, GrowPastABlockWhileTheirViewsLast) {
  const std::vector<ByteVector> some = keys(1000);
  EXPECT_THAT(append(some), IsEmpty());
  const bls::KeyView early = table[6];
  while (table.size() <= detail::KeyStore::kBlockKeys) EXPECT_THAT(append(some), IsEmpty());
  EXPECT_EQ(verdict({early, table[16'999]}, 1007), "true");
  table.save(file);
  table = KeyTable::load_trusted(file).value();
  EXPECT_EQ(table.size(), 17'000U);
  EXPECT_EQ(verdict({table[16'383], table[16'384]}, 384 + 385), "true");
}

TEST_F(KeyTables, ReadAndWriteVersion1) {
  table = KeyTable::load_trusted(vector_path("bls/keys.v1.table")).value();
  EXPECT_EQ(table.size(), 3U);
  EXPECT_EQ(verdict({table[0]}, 1), "true");
  EXPECT_THAT(verdict({table[1]}, 1), HasSubstr("refused"));
  EXPECT_EQ(verdict({table[0], table[2]}, 0), "error:bad_input: the keys sum to infinity");
  table.save(file);
  EXPECT_EQ(read_bytes(file), stored_file);
  KeyTable().save(file);
  EXPECT_EQ(KeyTable::load_trusted(file).value().size(), 0U);
}

TEST_F(KeyTables, LetNobodyNewWriteTheirFile) {
  const mode_t before = umask(0);
  table.save(file);
  EXPECT_EQ(fs::status(file).permissions(), static_cast<fs::perms>(0644));
  fs::permissions(file, static_cast<fs::perms>(0600));
  table.save(file);
  EXPECT_EQ(fs::status(file).permissions(), static_cast<fs::perms>(0600));
  umask(before);
}

TEST_F(KeyTables, RefuseEveryDamageToAFile) {
  EXPECT_EQ(error_of(stored_file), "loaded");
  for (size_t k = 0; k < stored_file.size(); ++k) {
    ByteVector changed = stored_file;
    changed[k] ^= 1 << k % 8;
    ASSERT_NE(error_of(changed), "loaded") << k;
    changed.resize(k);
    ASSERT_THAT(error_of(changed), HasSubstr(k < 28 ? "is not a key table" : "ends within")) << k;
  }
  const auto with = [&](size_t place, std::uint8_t byte) {
    ByteVector changed = stored_file;
    changed.insert(changed.begin() + static_cast<int>(place), byte);
    return error_of(changed);
  };
  EXPECT_THAT(with(28, '2'), HasSubstr("version '21', which this release does not know"));
  EXPECT_THAT(with(29, '\r'), HasSubstr("line ends"));
  EXPECT_THAT(with(300, 0), HasSubstr("the checksum of keys 0 to 2 is wrong"));
  EXPECT_THAT(with(stored_file.size(), '\n'), HasSubstr("goes on after its last key"));
}

TEST_F(KeyTables, SayWhatCannotBeReadOrWrittenAndLeaveNothingBehind) {
  fs::create_directories(file / "inner");
  const auto fails = [](const char* verb) {
    return testing::ThrowsMessage<std::system_error>(HasSubstr(verb));
  };
  EXPECT_THAT([&] { table.save(file); }, fails("cannot write"));
  EXPECT_THAT([&] { table.save(folder / "none" / "keys"); }, fails("cannot write"));
  EXPECT_THAT([&] { return KeyTable::load_trusted(file).ok(); }, fails("cannot read"));
  EXPECT_THAT([&] { return KeyTable::load_trusted(folder / "none").ok(); }, fails("cannot read"));
  EXPECT_THAT(std::vector<fs::path>(fs::directory_iterator(folder), {}), ElementsAre(file));
}

}  // namespace
}  // namespace pairlane::test
