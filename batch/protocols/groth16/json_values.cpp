#include "batch/protocols/groth16/json_values.hpp"

#include <algorithm>
#include <charconv>

#include "batch/points/scalars.hpp"
#include "batch/protocols/groth16/files.hpp"

namespace pairlane::detail {
namespace {

using Kind = Json::Kind;
using Number = core::Uint<8>;

constexpr Number kHuge = Number{} - Number{1};

std::optional<Word> parse_digits(std::string_view text, int base) {
  Word value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value, base);
  return error == std::errc() && end == text.end() ? std::optional(value) : std::nullopt;
}

// A number far too large for any field becomes kHuge.
std::optional<Number> parse_number(const Json& json) {
  std::string_view text = json.text;
  const bool is_hex = text.starts_with("0x") || text.starts_with("0X");
  if (is_hex) text.remove_prefix(2);
  if (json.kind != Kind::text || text.empty()) return {};
  constexpr size_t kDigitsAtOnce = 15;
  const Word shift = is_hex ? Word{1} << 60 : 1'000'000'000'000'000;
  Number number{};
  for (size_t count = (text.size() - 1) % kDigitsAtOnce + 1; !text.empty(); count = kDigitsAtOnce) {
    const std::optional<Word> digits = parse_digits(text.substr(0, count), is_hex ? 16 : 10);
    if (!digits) return {};
    number = number.word[7] != 0 ? kHuge : number * shift + Number{*digits};
    text.remove_prefix(count);
  }
  return number;
}

// gnark-crypto writes r - n as -n, for n from 1 to 65,535.
std::optional<Number> parse_negative(const Json& json, const CurveSpec& curve) {
  const Word size = json.text.starts_with('-') ? parse_digits(json.text.substr(1), 10).value_or(0) : 0;
  if (size == 0 || size > 0xffff) return {};
  return Number::from_big_endian(curve.order) - Number{size};
}

// A number that does not fit is saturated, so that it later fails its range check.
void append_number(ByteVector& out, Number number, size_t bytes, size_t flag_bits = 0) {
  const bool fits = number.bit_length() <= 8 * bytes - flag_bits;
  const auto all = (fits ? number : kHuge).big_endian();
  const auto first = out.insert(out.end(), all.end() - static_cast<std::ptrdiff_t>(bytes), all.end());
  *first &= 0xff >> flag_bits;
}

[[noreturn]] void refuse_point(const std::string& name, const std::string& cause) {
  fail_parse('"' + name + "\" " + cause);
}

Number read_coordinate(const Json& json, const std::string& name) {
  const std::optional<Number> number = parse_number(json);
  if (!number) refuse_point(name, "has a coordinate that is not a whole number, in decimal or after 0x");
  return *number;
}

bool equals(const Number (&element)[2], Word value) {
  return element[0] == Number{value} && element[1].is_zero();
}

// A witness has the shape of its circuit, in which a list of secrets is a list of nulls.
void flatten(const Json& witness, std::vector<const Json*>& values) {
  std::vector<std::string_view> names;
  for (const Json& child : witness.children) {
    if (witness.kind == Kind::object) names.push_back(child.name);
    if (child.kind == Kind::array || child.kind == Kind::object) {
      flatten(child, values);
    } else if (child.kind != Kind::null || witness.kind == Kind::object) {
      values.push_back(&child);
    }
  }
  std::ranges::sort(names);
  if (std::ranges::adjacent_find(names) != names.end()) fail_parse("a name of the witness is given twice");
}

std::vector<ByteVector> read_inputs(std::span<const Json* const> values, const CurveSpec& curve,
                                    bool is_from_gnark) {
  if (values.size() > groth16::kMaxInputs) throw ParseError{too_many_inputs(values.size())};
  std::vector<ByteVector> read;
  read.reserve(values.size());
  for (const Json* value : values) {
    std::optional<Number> number = parse_number(*value);
    if (!number && is_from_gnark) number = parse_negative(*value, curve);
    if (!number)
      fail_parse("public input " + std::to_string(read.size() + 1) +
                 " is not a whole number, in decimal or after 0x");
    append_number(read.emplace_back(), *number, kScalarBytes);
  }
  return read;
}

}  // namespace

std::optional<std::uint32_t> small_number(const Json& json) {
  const std::optional<Number> number = parse_number(json);
  if (!number) return {};
  return number->bit_length() > 32 ? UINT32_MAX : static_cast<std::uint32_t>(number->word[0]);
}

// The real part is first.
struct JsonPoints::Coordinates {
  Number x[2]{}, y[2]{}, z[2]{{1}};
};

ByteVector JsonPoints::infinity(Group group) const {
  const std::vector<Word> zeros(curve_.point_words(group));
  return detail::encode(curve_, {zeros.data(), group}, encoding_, Form::uncompressed);
}

ByteVector JsonPoints::encode(Coordinates coordinates, Group group) const {
  const size_t parts = curve_.coordinate_parts(group);
  const size_t flag_bits = curve_.zcash_flags ? 3 : (encoding_ == Encoding::gnark ? 2 : 0);
  // (0, 0) is not on the curve, but its bytes can mean infinity. So use (0, 1), which is not on it either.
  if (equals(coordinates.x, 0) && equals(coordinates.y, 0)) coordinates.y[0] = {1};
  ByteVector bytes;
  bytes.reserve(2 * parts * curve_.element_bytes);
  for (const Number* element : {coordinates.x, coordinates.y}) {
    for (size_t part = parts; part-- > 0;)
      append_number(bytes, element[part], curve_.element_bytes, flag_bits);
  }
  return bytes;
}

ByteVector JsonPoints::from_list(const Json& point, Group group, const std::string& name,
                                 FirstPart first) const {
  const auto require_list = [&](const Json& list, size_t most) {
    if (list.kind == Kind::array && list.children.size() >= 2 && list.children.size() <= most) return;
    refuse_point(name, group == Group::g1
                           ? "is not a point [x, y] or [x, y, 1]"
                           : "is not a point [[x0, x1], [y0, y1]] or [[x0, x1], [y0, y1], [1, 0]]");
  };
  require_list(point, first == FirstPart::real ? 3 : 2);
  Coordinates read;
  Number* const elements[] = {read.x, read.y, read.z};
  for (size_t k = 0; k < point.children.size(); ++k) {
    const Json& coordinate = point.children[k];
    if (group == Group::g1) {
      elements[k][0] = read_coordinate(coordinate, name);
      continue;
    }
    require_list(coordinate, 2);
    for (const size_t part : {0, 1})
      elements[k][first == FirstPart::real ? part : 1 - part] =
          read_coordinate(coordinate.children[part], name);
  }
  if (equals(read.x, 0) && equals(read.y, 1) && equals(read.z, 0)) return infinity(group);
  if (!equals(read.z, 1))
    refuse_point(name, "has a third coordinate that is not 1, and is not infinity, which is [0, 1, 0]");
  return encode(read, group);
}

ByteVector JsonPoints::from_object(const Json& point, Group group, const std::string& name) const {
  const auto member = [&](const Json& object, std::string_view of) -> const Json& {
    if (const Json* const found = object.find(of)) return *found;
    refuse_point(name, group == Group::g1 ? R"(is not a point {"X": x, "Y": y})"
                                          : R"(is not a point {"X": {"A0": x0, "A1": x1}, "Y": {...}})");
  };
  Coordinates read;
  for (const auto& [element, coordinate] : {std::pair(+read.x, "X"), std::pair(+read.y, "Y")}) {
    const Json& value = member(point, coordinate);
    element[0] = read_coordinate(group == Group::g1 ? value : member(value, "A0"), name);
    if (group == Group::g2) element[1] = read_coordinate(member(value, "A1"), name);
  }
  return equals(read.x, 0) && equals(read.y, 0) ? infinity(group) : encode(read, group);
}

std::vector<ByteVector> inputs_from_list(const Json& list, groth16::Format format, const CurveSpec& curve) {
  if (list.kind != Kind::array && list.kind != Kind::null)
    fail_parse("the public inputs are not a JSON array");
  std::vector<const Json*> values;
  values.reserve(list.children.size());
  for (const Json& value : list.children) values.push_back(&value);
  return read_inputs(values, curve, format == groth16::Format::gnark);
}

std::vector<ByteVector> inputs_from_witness(const Json& witness, const CurveSpec& curve) {
  std::vector<const Json*> values;
  flatten(witness, values);
  return read_inputs(values, curve, true);
}

}  // namespace pairlane::detail
