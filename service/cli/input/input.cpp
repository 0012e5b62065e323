#include "service/cli/input/input.hpp"

#include <fcntl.h>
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
constexpr char32_t kReplacement = 0xfffd;

[[noreturn]] void fail(const std::string& action) {
  throw std::system_error(errno, std::generic_category(), "cannot " + action);
}

Descriptor opened(int number, const std::string& action) {
  if (number < 0) fail(action);
  return Descriptor(number);
}

bool is_high_surrogate(char32_t unit) { return (unit & 0xfc00) == 0xd800; }
bool is_low_surrogate(char32_t unit) { return (unit & 0xfc00) == 0xdc00; }

}  // namespace

std::string_view TextDecoder::decode(std::string_view bytes) {
  const bool is_last = bytes.empty();
  if (!held_.empty()) bytes = joined_.assign(held_).append(bytes);
  if (form_ == Form::unknown && (bytes.size() >= 2 || is_last)) form_ = detect(bytes);

  std::string_view text;
  if (form_ != Form::unknown)
    text = form_ == Form::utf8 ? take_utf8(bytes, is_last) : take_utf16(bytes, is_last);
  held_ = bytes;
  return text;
}

TextDecoder::Form TextDecoder::detect(std::string_view bytes) {
  if (bytes.size() < 2) return Form::utf8;
  if (bytes.starts_with("\xff\xfe") || (bytes[0] != 0 && bytes[1] == 0)) return Form::utf16_little;
  if (bytes.starts_with("\xfe\xff") || (bytes[0] == 0 && bytes[1] != 0)) return Form::utf16_big;
  return Form::utf8;
}

std::string_view TextDecoder::take_utf8(std::string_view& bytes, bool is_last) {
  std::size_t held = 0;
  for (std::size_t back = 1; !is_last && back <= std::min<std::size_t>(3, bytes.size()); ++back) {
    const char byte = bytes[bytes.size() - back];
    if (utf8_length(byte) > back) held = back;
    if ((byte & 0xc0) != 0x80) break;
  }
  const std::string_view text = bytes.substr(0, bytes.size() - held);
  bytes.remove_prefix(text.size());
  return text;
}

std::string_view TextDecoder::take_utf16(std::string_view& bytes, bool is_last) {
  const std::size_t high = form_ == Form::utf16_big ? 0 : 1;
  const auto unit_at = [&](std::size_t at) -> char32_t {
    return (static_cast<std::uint8_t>(bytes[at + high]) << 8) |
           static_cast<std::uint8_t>(bytes[at + 1 - high]);
  };
  transcoded_.clear();
  while (bytes.size() >= (bytes.size() >= 2 && is_high_surrogate(unit_at(0)) ? 4U : 2U)) {
    char32_t character = unit_at(0);
    bytes.remove_prefix(2);
    if (is_high_surrogate(character) && is_low_surrogate(unit_at(0))) {
      character = 0x10000 + ((character & 0x3ff) << 10) + (unit_at(0) & 0x3ff);
      bytes.remove_prefix(2);
    } else if (is_high_surrogate(character) || is_low_surrogate(character)) {
      character = kReplacement;
    }
    append_utf8(transcoded_, character);
  }
  if (is_last && !bytes.empty()) {
    append_utf8(transcoded_, kReplacement);
    bytes = {};
  }
  return transcoded_;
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
