#include "tests/support/blobs.hpp"

#include "batch/embed.hpp"
#include "batch/polynomials/domain.hpp"
#include "pairlane/pairlane.hpp"

namespace pairlane::test {

constexpr Curve kCurve = Curve::bls12_381;

ByteVector named_blob(const std::string& name) {
  ByteVector blob;
  for (int i = 0; i < 4096; ++i) {
    const std::string text = name + ' ' + std::to_string(name == "repeated" ? i % 64 : i);
    detail::Digest element = detail::sha256(std::array{as_bytes(text)});
    element[0] &= 0x3f;
    if (name == "zero" || (name == "sparse" && i != 1234)) element = {};
    if (name == "constant") element = (-Scalar(kCurve, 1)).encode();
    blob.insert(blob.end(), element.begin(), element.end());
  }
  return blob;
}

const std::vector<KnownBlob>& known_blobs() {
  static const std::vector<KnownBlob> all = [] {
    std::vector<KnownBlob> blobs;
    for (const auto& [line, tokens, digest, name] : read_answers("kzg/blobs.txt"))
      blobs.push_back(
          {name, named_blob(name), tokens[0], tokens[1], tokens[2], tokens[3], tokens[4], digest});
    return blobs;
  }();
  return all;
}

std::string digest_of(Bytes bytes) { return to_hex(detail::sha256(std::array{bytes})); }

ByteVector joined(const kzg::CellsAndProofs& value) {
  return copy_of(as_bytes(std::string(as_text(value.cells)).append(as_text(value.proofs))));
}

std::vector<std::string> setup_lines(std::uint64_t tau) {
  const Scalar t(kCurve, tau);
  std::vector<Scalar> powers{Scalar(kCurve, 1)};
  while (powers.size() <= 4096) powers.push_back(powers.back() * t);
  const Scalar common = (powers.back() - powers.front()) * Scalar(kCurve, 4096).inverse();

  std::vector<std::string> lines{"4096", "65"};
  const auto add = [&](const auto& point) {
    lines.push_back(to_hex(point.encode(Encoding::standard, Form::compressed)));
  };
  for (std::size_t i = 0; i < 4096; ++i) {
    const Scalar root = detail::Access::scalar(kCurve, detail::power_of_root(4096, i));
    add(G1::generator(kCurve).multiply(common * root * (t - root).inverse()));
  }
  for (std::size_t j = 0; j < 65; ++j) add(G2::generator(kCurve).multiply(powers[j]));
  for (G1 point = G1::generator(kCurve); lines.size() < 2 + 4096 + 65 + 4096; point = point.multiply(tau))
    add(point);
  return lines;
}

std::vector<std::string> ethereum_setup_lines() {
  const auto& [lagrange, g2, monomial] = detail::SetupPoints::ethereum();
  std::vector<std::string> lines{"4096", "65"};
  for (const auto& [points, size] : {std::pair(Bytes(lagrange), 48U), {g2, 96U}, {monomial, 48U}}) {
    for (std::size_t at = 0; at < points.size(); at += size)
      lines.push_back(to_hex(points.subspan(at, size)));
  }
  return lines;
}

std::string file_of(const std::vector<std::string>& lines, std::string_view end) {
  std::string text;
  for (const std::string& line : lines) text.append(line).append(end);
  return text;
}

}  // namespace pairlane::test
