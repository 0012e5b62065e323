#include "service/cli/commands/key_files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <stdexcept>
#include <system_error>

#include "batch/support/text.hpp"
#include "service/net/descriptor.hpp"

namespace pairlane::service {
namespace {

constexpr std::size_t kMaxBytes = 4096;

class File {
 public:
  File(const std::string& path, int flags, mode_t mode, const char* verb)
      : failure_("cannot " + std::string(verb) + ' ' + quote(path)),
        descriptor_(open(path.c_str(), flags | O_CLOEXEC, mode)) {
    require(descriptor());
  }

  [[nodiscard]] int descriptor() const { return descriptor_.get(); }
  std::size_t require(ssize_t result) const {
    if (result < 0) throw std::system_error(errno, std::generic_category(), failure_);
    return static_cast<std::size_t>(result);
  }

 private:
  std::string failure_;
  Descriptor descriptor_;
};

}  // namespace

KeyFile read_key_file(const std::string& path) {
  const File file(path, O_RDONLY, 0, "read");
  struct stat status {};
  file.require(fstat(file.descriptor(), &status));
  const bool is_open = S_ISREG(status.st_mode) && (status.st_mode & (S_IRWXG | S_IRWXO)) != 0;

  SecretBytes content(kMaxBytes + 1);
  std::size_t size = 0;
  while (const std::size_t count =
             file.require(read(file.descriptor(), &content[size], content.size() - size))) {
    size += count;
    if (size > kMaxBytes) throw std::runtime_error(quote(path) + " is too long to be a key or parameters");
  }
  content.resize(size);
  return {std::move(content), is_open ? Readers::anyone : Readers::owner};
}

void create_key_file(const std::string& path, Bytes content, Readers readers) {
  const File file(path, O_WRONLY | O_CREAT | O_EXCL, readers == Readers::owner ? 0600 : 0666, "create");
  try {
    while (!content.empty())
      content = content.subspan(file.require(write(file.descriptor(), content.data(), content.size())));
    file.require(fsync(file.descriptor()));
  } catch (const std::system_error&) {
    unlink(path.c_str());
    throw;
  }
}

}  // namespace pairlane::service
