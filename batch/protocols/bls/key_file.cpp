// The file of a bls::KeyTable. docs/verify.md gives its format.
#include "pairlane/key_table.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <system_error>

#include "batch/protocols/bls/key_store.hpp"
#include "batch/runtime/random.hpp"
#include "batch/support/hashing.hpp"
#include "batch/support/hex.hpp"
#include "batch/support/text.hpp"
#include "core/codec/codec.hpp"

namespace pairlane {
namespace detail {
namespace {

constexpr std::string_view kName = "pairlane key table, version ";
constexpr std::string_view kVersion = "1\n";
constexpr std::string_view kNotice =
    "Its keys are not validated again. Load it only if you trust everyone who could write it.\n";
constexpr size_t kTextBytes = kName.size() + kVersion.size() + kNotice.size();
constexpr size_t kHeaderBytes = kTextBytes + 1 + sizeof(Word);

class File {
 public:
  // `name` is the path that the user knows.
  File(const std::filesystem::path& path, const char* mode, const std::filesystem::path& name)
      : failure_((mode[0] == 'r' ? "cannot read " : "cannot write ") + quote(name.native())),
        file_(std::fopen(path.c_str(), mode)) {
    require(file_ != nullptr);
  }

  // Returns the part of `bytes` that the file was long enough to fill.
  Bytes read(std::span<std::uint8_t> bytes) const {
    const size_t count = std::fread(bytes.data(), 1, bytes.size(), file_.get());
    require(std::ferror(file_.get()) == 0);
    return bytes.first(count);
  }
  void write(Bytes bytes) const {
    require(std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) == bytes.size());
  }
  // If there is no such file, only the owner of this one may write it, whatever the umask allows.
  void take_mode_of(const std::filesystem::path& older) const {
    struct stat status {};
    const bool exists = stat(older.c_str(), &status) == 0;
    require(exists || fstat(fileno(file_.get()), &status) == 0);
    require(fchmod(fileno(file_.get()), status.st_mode & (exists ? 0777 : 0644)) == 0);
  }
  void sync() const { require(std::fflush(file_.get()) == 0 && fsync(fileno(file_.get())) == 0); }

  void require(bool succeeded) const {
    if (!succeeded) throw std::system_error(errno, std::generic_category(), failure_);
  }

 private:
  struct Closer {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };

  const std::string failure_;
  const std::unique_ptr<std::FILE, Closer> file_;
};

// Each digest covers the one before it, and so all of the file up to there.
class Checksums {
 public:
  const Digest& next(Bytes bytes) { return last_ = sha256(std::array<Bytes, 2>{last_, bytes}); }

 private:
  Digest last_{};
};

void write_table(const File& file, const KeyStore& store) {
  Checksums checksums;
  const auto write_checked = [&](Bytes bytes) {
    file.write(bytes);
    file.write(checksums.next(bytes));
  };
  std::string header = std::string(kName).append(kVersion).append(kNotice);
  header.append(1, static_cast<char>(store.group)).append(as_text(core::Uint<1>{store.size()}.big_endian()));
  write_checked(as_bytes(header));

  const core::PointCodec codec(store.curve, store.group, Encoding::standard);
  const size_t size = codec.size(Form::uncompressed);
  ByteVector block;
  for (size_t first = 0; first < store.size(); first += KeyStore::kBlockKeys) {
    block.resize(std::min(KeyStore::kBlockKeys, store.size() - first) * size);
    for (size_t k = 0; k * size < block.size(); ++k)
      codec.encode(store.slot(first + k), Form::uncompressed, &block[k * size]);
    write_checked(block);
  }
}

// The functions throw the cause if the file is not a whole table. Memory grows only as keys are read.
class TableReader {
 public:
  struct Damage {
    std::string cause;
  };

  explicit TableReader(const std::filesystem::path& path) : file_(path, "rbe", path) {}

  std::unique_ptr<KeyStore> read() {
    ByteVector buffer(kHeaderBytes);
    const Bytes header = file_.read(buffer);
    require_version(as_text(header));
    verify(header, kHeaderBytes, "its header");
    const auto group = static_cast<Group>(header[kTextBytes]);
    const size_t count = core::Uint<1>::from_big_endian(header.last(sizeof(Word))).word[0];
    if (group != Group::g1 && group != Group::g2) throw Damage{"has keys in neither group"};

    auto store = std::make_unique<KeyStore>(group);
    while (store->size() < count)
      read_block(*store, std::min(KeyStore::kBlockKeys, count - store->size()), buffer);
    if (!file_.read(buffer).empty()) throw Damage{"goes on after its last key"};
    return store;
  }

 private:
  static void require_version(std::string_view text) {
    if (!text.starts_with(kName)) throw Damage{"is not a key table that pairlane saved"};
    text.remove_prefix(kName.size());
    if (text.starts_with("1\r\n")) throw Damage{"had its line ends changed, as by a copy in text mode"};
    if (const size_t end = text.find('\n'); end != std::string_view::npos && !text.starts_with(kVersion))
      throw Damage{"is a key table of version " + quote(text.substr(0, end)) +
                   ", which this release does not know"};
  }

  void verify(Bytes bytes, size_t wanted, const std::string& place) {
    Digest stored{};
    if (bytes.size() < wanted || file_.read(stored).size() < stored.size())
      throw Damage{"ends within " + place};
    if (stored != checksums_.next(bytes)) throw Damage{"is damaged: the checksum of " + place + " is wrong"};
  }

  void read_block(KeyStore& store, size_t count, ByteVector& buffer) {
    const core::PointCodec codec(store.curve, store.group, Encoding::standard);
    const size_t size = codec.size(Form::uncompressed);
    const size_t first = store.size();
    buffer.resize(count * size);
    const Bytes block = file_.read(buffer);
    verify(block, buffer.size(),
           "keys " + std::to_string(first) + " to " + std::to_string(first + count - 1));
    store.resize(first + count);
    for (size_t k = 0; k < count; ++k) {
      if (codec.decode(block.subspan(k * size, size), store.slot(first + k)).error != core::DecodeError::none)
        throw Damage{"has no point for key " + std::to_string(first + k)};
    }
  }

  const File file_;
  Checksums checksums_;
};

}  // namespace
}  // namespace detail

void bls::KeyTable::save(const std::filesystem::path& file) const {
  std::array<std::uint8_t, 8> suffix{};
  detail::fill_random(suffix);
  std::string temporary = file.native() + '.';
  append_hex(temporary, suffix);
  const detail::File out(temporary, "wbxe", file);
  try {
    out.take_mode_of(file);
    write_table(out, *store_);
    out.sync();
    out.require(std::rename(temporary.c_str(), file.c_str()) == 0);
  } catch (...) {
    std::remove(temporary.c_str());
    throw;
  }
}

Result<bls::KeyTable> bls::KeyTable::load_trusted(const std::filesystem::path& file) try {
  KeyTable table;
  table.store_ = detail::TableReader(file).read();
  return table;
} catch (const detail::TableReader::Damage& damage) {
  return Error{ErrorCode::bad_input, quote(file.native()) + ' ' + damage.cause};
}

}  // namespace pairlane
