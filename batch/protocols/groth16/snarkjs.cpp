// Reads snarkjs's JSON. A point is [x, y, 1], infinity is [0, 1, 0], and Fp2 is [real, imaginary].
#include <algorithm>
#include <cctype>
#include <charconv>

#include "batch/protocols/fields.hpp"
#include "batch/protocols/groth16/groth16.hpp"
#include "batch/support/hex.hpp"

namespace pairlane::detail {
namespace {

using Kind = Json::Kind;
using Number = core::Uint<8>;

constexpr Number kHuge = Number{} - Number{1};

bool remove_hex_prefix(std::string_view& text) {
  const bool is_hex = text.starts_with("0x") || text.starts_with("0X");
  if (is_hex) text.remove_prefix(2);
  return is_hex;
}

std::optional<Word> parse_digits(std::string_view text, int base) {
  Word value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value, base);
  return error == std::errc() && end == text.end() ? std::optional(value) : std::nullopt;
}

// Parses decimal, or hex after 0x. A number far too large for any field becomes kHuge.
std::optional<Number> parse_number(const Json& json) {
  std::string_view text = json.text;
  const int base = remove_hex_prefix(text) ? 16 : 10;
  if (json.kind != Kind::text || text.empty()) return {};
  constexpr size_t kDigitsAtOnce = 15;
  const Word shift = base == 16 ? Word{1} << 60 : 1'000'000'000'000'000;
  Number number{};
  for (size_t count = (text.size() - 1) % kDigitsAtOnce + 1; !text.empty(); count = kDigitsAtOnce) {
    const std::optional<Word> digits = parse_digits(text.substr(0, count), base);
    if (!digits) return {};
    number = number.word[7] != 0 ? kHuge : number * shift + Number{*digits};
    text.remove_prefix(count);
  }
  return number;
}

// A number that does not fit is saturated, so that it later fails its range check and is never reduced.
void append_number(ByteVector& out, Number number, size_t bytes, size_t flag_bits = 0) {
  const bool fits = number.bit_length() <= 8 * bytes - flag_bits;
  const auto all = (fits ? number : kHuge).big_endian();
  const auto first = out.insert(out.end(), all.end() - static_cast<std::ptrdiff_t>(bytes), all.end());
  *first &= 0xff >> flag_bits;
}

ByteVector read_point(const Json& point, const CurveSpec& curve, Group group, std::string_view name) {
  const size_t parts = curve.coordinate_parts(group);
  const auto refuse = [&](const std::string& cause) { fail_parse('"' + std::string(name) + "\" " + cause); };
  const auto refuse_shape = [&] {
    refuse(parts == 1 ? "is not a point [x, y, 1]" : "is not a point [[x0, x1], [y0, y1], [1, 0]]");
  };
  if (point.kind != Kind::array || point.children.size() < 2 || point.children.size() > 3) refuse_shape();

  Number coordinates[3][2]{{}, {}, {{1}}};
  for (size_t k = 0; k < point.children.size(); ++k) {
    const Json& coordinate = point.children[k];
    if (parts == 2 && (coordinate.kind != Kind::array || coordinate.children.size() != 2)) refuse_shape();
    for (size_t part = 0; part < parts; ++part) {
      const std::optional<Number> number = parse_number(parts == 1 ? coordinate : coordinate.children[part]);
      if (!number) refuse("has a coordinate that is not a whole number, in decimal or after 0x");
      coordinates[k][part] = number.value();
    }
  }
  auto& [x, y, z] = coordinates;
  const auto equals = [](const Number(&element)[2], Word value) {
    return element[0] == Number{value} && element[1].is_zero();
  };
  if (equals(x, 0) && equals(y, 1) && equals(z, 0))
    return group == Group::g1 ? G1::infinity(curve.id).encode() : G2::infinity(curve.id).encode();
  if (!equals(z, 1)) refuse("has a third coordinate that is not 1, and is not infinity, which is [0, 1, 0]");
  // (0, 0) is not on the curve, but its bytes can mean infinity. So use (0, 1), which is not on it either.
  if (equals(x, 0) && equals(y, 0)) y[0] = {1};

  ByteVector bytes;
  bytes.reserve(2 * parts * curve.element_bytes);
  for (size_t k = 0; k < 2 * parts; ++k)
    append_number(bytes, coordinates[k / parts][parts - 1 - k % parts], curve.element_bytes,
                  curve.zcash_flags ? 3 : 0);
  return bytes;
}

// A key or a proof.
class Document {
 public:
  Document(const Json& json, std::string subject) : json_(json), subject_(std::move(subject)) {
    if (json.kind != Kind::object) fail_parse(subject_ + " is not a JSON object");
    if (const Json* protocol = json.find("protocol"); protocol != nullptr && protocol->text != "groth16")
      fail_parse(subject_ + R"( has a "protocol" other than "groth16")");
  }

  // Returns the curve that the document names, or else `expected`. If there are both, they must agree.
  [[nodiscard]] Curve curve(std::optional<Curve> expected) const {
    const Json* const member = json_.find("curve");
    if (member == nullptr && expected) return *expected;
    if (member == nullptr) fail_parse(subject_ + R"( has no "curve", so one must be given)");
    std::string name;
    for (const unsigned char letter : member->text) {
      if (letter != '-' && letter != '_') name += static_cast<char>(std::tolower(letter));
    }
    const bool is_bn = name == "bn128" || name == "bn254" || name == "altbn128";
    if (!is_bn && name != "bls12381")
      fail_parse(subject_ + R"( has a "curve" other than "bn128" and "bls12381")");
    const Curve named = is_bn ? Curve::bn254 : Curve::bls12_381;
    if (expected && named != expected)
      fail_parse(subject_ + " is on " + std::string(spec_of(named).name) + ", not on " +
                 std::string(spec_of(*expected).name));
    return named;
  }

  [[nodiscard]] const Json& member(std::string_view name) const {
    const Json* const found = json_.find(name);
    if (found == nullptr) fail_parse(subject_ + " has no \"" + std::string(name) + '"');
    return *found;
  }

  [[nodiscard]] ByteVector point(const CurveSpec& curve, Group group, std::string_view name) const {
    return read_point(member(name), curve, group, name);
  }

 private:
  const Json& json_;
  std::string subject_;
};

}  // namespace

groth16::EncodedKey key_from_json(const Json& key, std::optional<Curve> curve) {
  const Document document(key, "the key");
  const CurveSpec& spec = spec_of(document.curve(curve));
  groth16::EncodedKey read{spec.id,
                           Encoding::standard,
                           document.point(spec, Group::g1, "vk_alpha_1"),
                           document.point(spec, Group::g2, "vk_beta_2"),
                           document.point(spec, Group::g2, "vk_gamma_2"),
                           document.point(spec, Group::g2, "vk_delta_2"),
                           {}};
  const Json& ic = document.member("IC");
  if (ic.kind != Kind::array || ic.children.empty()) fail_parse(R"(the key's "IC" is not a list of points)");
  for (const Json& point : ic.children)
    read.ic.push_back(read_point(point, spec, Group::g1, "IC[" + std::to_string(read.ic.size()) + ']'));
  if (const Json* count = key.find("nPublic");
      count != nullptr && parse_number(*count) != Number{read.ic.size() - 1})
    fail_parse(R"(the key's "nPublic" must be a whole number, one less than the )" +
               std::to_string(read.ic.size()) + R"( points of its "IC")");
  return read;
}

groth16::Proof proof_from_json(const Json& proof, const CurveSpec& curve) {
  const Document document(proof, "the proof");
  const CurveSpec& spec = spec_of(document.curve(curve.id));
  return {document.point(spec, Group::g1, "pi_a"),
          document.point(spec, Group::g2, "pi_b"),
          document.point(spec, Group::g1, "pi_c"),
          {}};
}

std::vector<ByteVector> inputs_from_json(const Json& inputs) {
  if (inputs.kind != Kind::array) fail_parse("the public inputs are not a JSON array");
  if (inputs.children.size() > groth16::kMaxInputs) throw ParseError{too_many_inputs(inputs.children.size())};
  std::vector<ByteVector> read;
  read.reserve(inputs.children.size());
  for (const Json& input : inputs.children) {
    const std::optional<Number> number = parse_number(input);
    if (!number)
      fail_parse("public input " + std::to_string(read.size() + 1) +
                 " is not a whole number, in decimal or after 0x");
    append_number(read.emplace_back(), *number, kScalarBytes);
  }
  return read;
}

ByteVector bytes_from_json(const Json& hex, const std::string& subject) {
  std::string_view text = hex.text;
  remove_hex_prefix(text);
  if (hex.kind != Kind::text || text.size() % 2 != 0 || !std::ranges::all_of(text, is_hex_digit))
    fail_parse(subject + " must be a string of hex bytes");
  ByteVector bytes;
  append_from_hex(bytes, text);
  return bytes;
}

}  // namespace pairlane::detail
