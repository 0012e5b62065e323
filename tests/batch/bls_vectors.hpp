#pragma once

#include <list>
#include <sstream>

#include "tests/batch/fixtures.hpp"

namespace pairlane::test {

// The items of a file of vectors whose labels start so, and the bytes that they point to.
struct Vectors {
  explicit Vectors(const std::string& name, std::string_view label = {}) {
    for (const KnownAnswer& answer : read_answers("bls/" + name + ".txt")) {
      if (!answer.label.starts_with(label)) continue;
      std::istringstream line(answer.line);
      const std::vector<std::string> cells{std::istream_iterator<std::string>(line), {}};
      bls::Item& item = items.emplace_back(std::vector<bls::Signed>(), keep(cells.back()));
      for (std::size_t k = 0; k + 1 < cells.size(); k += 2) {
        bls::Signed& part = item.parts.emplace_back(bls::Signed{{}, keep(cells[k + 1])});
        std::istringstream keys(cells[k]);
        for (std::string key; std::getline(keys, key, '+');) part.keys.emplace_back(keep(key));
      }
      expected.push_back(answer.expected);
    }
  }

  Bytes keep(const std::string& hex) { return bytes.emplace_back(from_hex(hex)); }

  std::list<ByteVector> bytes;
  std::vector<bls::Item> items;
  std::vector<std::string> expected;
};

}  // namespace pairlane::test
