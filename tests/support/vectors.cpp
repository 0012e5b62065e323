#include "tests/support/vectors.hpp"

#include <fstream>
#include <sstream>
#include <stdexcept>

namespace pairlane::test {

ByteVector from_hex(std::string_view hex) {
  if (hex.starts_with("0x")) hex.remove_prefix(2);
  ByteVector bytes;
  for (std::size_t at = 0; at < hex.size(); at += 2) {
    bytes.push_back(static_cast<std::uint8_t>(std::stoi(std::string(hex.substr(at, 2)), nullptr, 16)));
  }
  return bytes;
}

std::string to_hex(std::span<const std::uint8_t> bytes) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string hex;
  for (const std::uint8_t byte : bytes) hex += {kDigits[byte >> 4], kDigits[byte & 15]};
  return hex;
}

std::string vector_path(const std::string& name) { return PAIRLANE_VECTORS "/" + name; }

ByteVector read_bytes(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path);
  return {std::istreambuf_iterator<char>(file), {}};
}

std::vector<KnownAnswer> known_answers(std::string_view curve, std::string_view kind) {
  return read_answers(std::string(curve) + "." + std::string(kind) + ".txt");
}

std::vector<KnownAnswer> read_answers(const std::string& name) {
  const std::string path = vector_path(name);
  std::ifstream file(path);
  std::vector<KnownAnswer> answers;
  for (std::string line; std::getline(file, line);) {
    KnownAnswer answer;
    answer.line = line.substr(0, line.find(" = "));
    if (const std::size_t mark = line.find("# "); mark != std::string::npos)
      answer.label = line.substr(mark + 2);
    std::istringstream tokens(line);
    for (std::string token; tokens >> token && token != "=";) {
      if (token.find('+') == std::string::npos) answer.points.push_back(from_hex(token));
    }
    tokens >> answer.expected;
    answers.push_back(std::move(answer));
  }
  if (answers.empty()) throw std::runtime_error("no known answers in " + path);
  return answers;
}

ByteVector stored(std::string_view name) {
  std::ifstream file(PAIRLANE_VECTORS "/tate512-scott.stored.txt");
  for (std::string label, hex; file >> label >> hex;) {
    if (label == name) return from_hex(hex);
  }
  throw std::runtime_error("nothing is stored as " + std::string(name));
}

}  // namespace pairlane::test
