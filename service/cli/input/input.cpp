#include "service/cli/input/input.hpp"

#include <fcntl.h>
#include <iconv.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>

#include "batch/support/text.hpp"

namespace pairlane::service {
namespace {

constexpr std::size_t kBlockBytes = 65536;  // what a pipe holds, and small enough to stay in cache

[[noreturn]] void fail(const std::string& action) {
  throw std::system_error(errno, std::generic_category(), "cannot " + action);
}

Descriptor opened(int number, const std::string& action) {
  if (number < 0) fail(action);
  return Descriptor(number);
}

// Removes and returns the front of `bytes`, leaving a final multi-byte character, which may be incomplete.
std::string_view take_utf8(std::string_view& bytes, bool is_last) {
  std::size_t end = bytes.size();
  for (std::size_t back = 1; !is_last && back <= std::min<std::size_t>(3, bytes.size()); ++back) {
    const auto byte = static_cast<std::uint8_t>(bytes[bytes.size() - back]);
    if (byte >= 0xc0) end = bytes.size() - back;
    if (byte < 0x80 || byte >= 0xc0) break;
  }
  return std::exchange(bytes, bytes.substr(end)).substr(0, end);
}

}  // namespace

std::string_view TextDecoder::decode(std::string_view bytes) {
  const bool is_last = bytes.empty();
  if (!held_.empty()) bytes = joined_.assign(held_).append(bytes);
  if (!has_begun_ && (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff"))) {
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if (reinterpret_cast<std::intptr_t>(converter) == -1) fail("convert from UTF-16");
    utf16_ = std::shared_ptr<void>(converter, iconv_close);
  }
  const std::string_view text = utf16_ != nullptr ? take_utf16(bytes, is_last) : take_utf8(bytes, is_last);
  has_begun_ = has_begun_ || utf16_ != nullptr || !text.empty();
  held_ = bytes;
  return text;
}

// An invalid code unit becomes the replacement character, so that only its own job gets an error.
std::string_view TextDecoder::take_utf16(std::string_view& bytes, bool is_last) {
  constexpr std::string_view kReplacement = "\ufffd";
  converted_.resize(2 * bytes.size() + kReplacement.size());
  char* out = converted_.data();
  for (std::size_t room = converted_.size(); !bytes.empty(); room -= kReplacement.size()) {
    char* in = const_cast<char*>(bytes.data());  // iconv does not write there
    std::size_t left = bytes.size();
    iconv(utf16_.get(), &in, &left, &out, &room);
    bytes = {in, left};
    if (left == 0 || (errno == EINVAL && !is_last)) break;
    bytes.remove_prefix(std::min<std::size_t>(2, left));
    out = std::ranges::copy(kReplacement, out).out;
  }
  return {converted_.data(), out};
}

Input::Input(const std::string& path)
    : name_(path == "-" ? "standard input" : quote(path)),
      action_("read " + name_),
      file_(opened(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY), action_)),
      interruption_(opened(eventfd(0, 0), action_)),
      block_(kBlockBytes, '\0') {
  struct stat status = {};
  if (fstat(file_.get(), &status) == 0 && S_ISREG(status.st_mode)) {
    size_ = static_cast<std::uint64_t>(status.st_size);
  }
}

std::string_view Input::read() {
  const std::size_t size = read_block();
  offset_ += size;
  has_ended_ = size == 0;
  return decoder_.decode({block_.data(), size});
}

std::string Input::read_all(As form, std::size_t limit) {
  std::string all;
  while (!has_ended_) {
    const std::string_view bytes(block_.data(), read_block());
    has_ended_ = bytes.empty();
    all += form == As::text ? decoder_.decode(bytes) : bytes;
    if (std::max<std::uint64_t>(all.size(), size_) > limit)
      throw std::runtime_error(name_ + " holds more than " + std::to_string(limit) + " bytes");
  }
  return all;
}

std::size_t Input::read_block() {
  while (wait(-1) == Event::data) {
    const ssize_t size = ::read(file_.get(), block_.data(), block_.size());
    if (size >= 0) return static_cast<std::size_t>(size);
    if (errno != EINTR && errno != EAGAIN) fail(action_);
  }
  return 0;
}

bool Input::is_ready(std::chrono::milliseconds patience) const {
  return wait(static_cast<int>(patience.count())) != Event::none;
}

Input::Event Input::wait(int timeout_ms) const {
  std::array<pollfd, 2> watched = {{{interruption_.get(), POLLIN, 0}, {file_.get(), POLLIN, 0}}};
  while (poll(watched.data(), watched.size(), timeout_ms) < 0) {
    if (errno != EINTR) fail(action_);
  }
  if (watched[0].revents != 0) return Event::interruption;
  return watched[1].revents != 0 ? Event::data : Event::none;
}

void Input::interrupt() { eventfd_write(interruption_.get(), 1); }

bool Input::is_terminal() const { return isatty(file_.get()) != 0; }

std::optional<double> Input::fraction_read() const {
  if (size_ == 0 || offset_ > size_) return std::nullopt;
  return static_cast<double>(offset_) / static_cast<double>(size_);
}

}  // namespace pairlane::service
