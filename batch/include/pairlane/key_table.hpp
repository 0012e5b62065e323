// The BLS public keys of a large set of signers, validated once: 96 bytes a key in G1, and 192 in G2.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "pairlane/bls.hpp"

namespace pairlane::bls {

/// Any number of threads may read a table, and verify with its keys, while none appends to it.
class KeyTable {
 public:
  explicit KeyTable(Group group = Group::g1);
  KeyTable(KeyTable&& other) noexcept;
  KeyTable& operator=(KeyTable&& other) noexcept;
  ~KeyTable();

  /// Validates compressed keys, and gives them the next indices. Returns, by index, the errors of those that
  /// are invalid or infinity. Such a key keeps its index, and an item that names it is `bad_input`.
  [[nodiscard]] std::map<std::size_t, Error> append(const Engine& engine, std::span<const Bytes> keys);

  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] Group group() const;

  /// The view lasts as long as the table. An item that names an index past the end is `bad_input`.
  [[nodiscard]] KeyView operator[](std::size_t index) const&;
  /// The keys whose bits are set. As in SSZ's Bitvector, bit k is bit k % 8 of byte k / 8, there are no
  /// more bytes than needed, and the spare bits are zero. There is a bit for each key of the table.
  [[nodiscard]] Result<std::vector<KeyView>> select(Bytes bits) const&;
  /// The same, with a bit for each of the committee's indices.
  [[nodiscard]] Result<std::vector<KeyView>> select(Bytes bits,
                                                    std::span<const std::uint32_t> committee) const&;
  KeyView operator[](std::size_t index) const&& = delete;
  void select(Bytes bits, std::span<const std::uint32_t> committee = {}) const&& = delete;

  /// Replaces the file whole or not at all, and keeps its permissions. A new one only its owner may write.
  /// Throws std::system_error if it cannot be written.
  void save(const std::filesystem::path& file) const;
  /// The keys are not validated again, so whoever could write the file can make any signature verify. A file
  /// that was damaged is `bad_input`. Throws std::system_error if it cannot be read.
  static Result<KeyTable> load_trusted(const std::filesystem::path& file);

 private:
  std::unique_ptr<detail::KeyStore> store_;
};

}  // namespace pairlane::bls
