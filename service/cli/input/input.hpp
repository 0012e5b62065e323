// A file or standard input, as blocks of UTF-8.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "service/net/descriptor.hpp"

namespace pairlane::service {

/// Converts bytes, split anywhere, to UTF-8 that is split only between characters. Input that starts with a
/// UTF-16 byte-order mark is converted. Any other input passes through, valid or not.
class TextDecoder {
 public:
  /// The text lasts until the next call, and no longer than the bytes. No bytes means the end of input.
  [[nodiscard]] std::string_view decode(std::string_view bytes);

 private:
  /// Removes from `bytes` the whole characters that it returns.
  std::string_view take_utf16(std::string_view& bytes, bool is_last);

  bool has_begun_ = false;
  std::shared_ptr<void> utf16_;  // iconv's state, or null for UTF-8
  std::string held_;             // the start of a character whose end may not have arrived
  std::string joined_;           // held_ and the bytes after it
  std::string converted_;
};

/// Failures throw std::system_error.
class Input {
 public:
  /// "-" is standard input.
  explicit Input(const std::string& path);

  /// Waits for the next block, which lasts until the next call. It may be empty before the end.
  [[nodiscard]] std::string_view read();
  enum class As : std::uint8_t { text, bytes };
  /// Throws std::runtime_error if there are more than `limit` bytes.
  [[nodiscard]] std::string read_all(As form, std::size_t limit);
  /// Waits up to `patience`, and returns whether read() can proceed without waiting.
  [[nodiscard]] bool is_ready(std::chrono::milliseconds patience) const;
  [[nodiscard]] bool has_ended() const { return has_ended_; }
  /// Ends the input early. Any thread may call it, even while another waits in read().
  void interrupt();

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] bool is_terminal() const;
  /// From 0 to 1, if the size is known.
  [[nodiscard]] std::optional<double> fraction_read() const;

 private:
  enum class Event : std::uint8_t { none, data, interruption };

  [[nodiscard]] Event wait(int timeout_ms) const;
  [[nodiscard]] std::size_t read_block();

  std::string name_;
  std::string action_;
  Descriptor file_;
  Descriptor interruption_;
  std::uint64_t size_ = 0;
  std::uint64_t offset_ = 0;
  bool has_ended_ = false;
  std::string block_;
  TextDecoder decoder_;
};

}  // namespace pairlane::service
