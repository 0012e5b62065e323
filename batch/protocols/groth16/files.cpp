// Tells a file's form by its structure, and hands it to its reader.
#include "batch/protocols/groth16/files.hpp"

#include <algorithm>
#include <stdexcept>

#include "batch/support/hex.hpp"
#include "batch/support/text.hpp"

namespace pairlane {
namespace detail {
namespace {

using groth16::Format;
using namespace std::string_view_literals;

constexpr std::string_view kSpaces = " \t\r\n";

// A binary key or list of inputs has zero bytes in its counts, and a proof is text about once in 2^100.
bool is_text(std::string_view content) {
  for (std::string_view rest = content; !rest.empty();) {
    const bool is_space = kSpaces.find(rest.front()) != std::string_view::npos;
    if (take_character(rest).value_or(0) < ' ' && !is_space) return false;
  }
  return !content.empty();
}

// Returns nothing if the file is to be read as JSON. Text that starts with a digit is meant as hex.
std::optional<ByteVector> binary_content(Bytes file, Format format, const std::string& subject) {
  if (encoding_of(format) == Encoding::standard) return {};
  if (!is_text(as_text(file))) return copy_of(file);
  const std::string_view text = without_byte_order_mark(as_text(file));
  const size_t first = text.find_first_not_of(kSpaces);
  if (first == std::string_view::npos || !is_hex_digit(text[first])) return {};
  std::optional<ByteVector> bytes = bytes_from_hex(text);
  if (!bytes) fail_parse(subject + " is text, but neither JSON nor whole bytes of hex");
  return bytes;
}

// rapidsnark writes out its whole buffer, which ends in zero bytes.
Bytes without_padding(Bytes file) { return file.first(as_text(file).find_last_not_of("\0 \t\r\n"sv) + 1); }

// Solidity calldata is four lists with commas between them, which is JSON once it has brackets around it.
Json parse_proof(Bytes file, const std::string& subject) {
  const std::string_view text = without_byte_order_mark(as_text(file));
  const size_t first = text.find_first_not_of(kSpaces);
  const size_t second = first == std::string_view::npos ? first : text.find_first_not_of(kSpaces, first + 1);
  if (second == std::string_view::npos || text[first] != '[' || text[second] == '[' || text[second] == '{')
    return Json::parse(file, subject);
  return Json::parse(as_bytes(std::string("[").append(text).append("]")),
                     subject + ", put between brackets,");
}

// A file that is not JSON may be a binary one that was given without its format.
Json parse_or_hint(Bytes file, const std::string& subject, Json (*parse)(Bytes, const std::string&),
                   std::string (*hint_at)(Bytes)) try {
  return parse(without_padding(file), subject);
} catch (const ParseError&) {
  const std::string hint = hint_at(bytes_from_hex(as_text(file)).value_or(copy_of(file)));
  if (hint.empty()) throw;
  fail_parse(subject + " is not JSON" + hint);
}

groth16::EncodedKey key_from_file(Bytes file, Format format, std::optional<Curve> curve) {
  if (const std::optional<ByteVector> binary = binary_content(file, format, "the key"))
    return key_from_binary(*binary, spec_of(curve.value()), encoding_of(format));
  const Json key = parse_or_hint(file, "the key", Json::parse, hint_at_key);
  if (format != Format::snarkjs && key.kind != Json::Kind::object)
    fail_parse("the key is neither a binary file nor a JSON object", ErrorCode::bad_length);
  return key_from_json(key, format, curve);
}

std::vector<ByteVector> inputs_from_file(Bytes file, Format format, const CurveSpec& curve) {
  const std::string subject = "the list of public inputs";
  if (const std::optional<ByteVector> binary = binary_content(file, format, subject))
    return inputs_from_binary(*binary, encoding_of(format));
  const Json inputs = Json::parse(without_padding(file), subject);
  if (inputs.kind != Json::Kind::object) return inputs_from_list(inputs, format, curve);
  if (format != Format::gnark)
    fail_parse("the public inputs are not a JSON array; a witness of gnark needs its key read as gnark's");
  return inputs_from_witness(inputs, curve);
}

groth16::Proof proof_from_file(Bytes file, Format format, const CurveSpec& curve) {
  if (const std::optional<ByteVector> binary = binary_content(file, format, "the proof"))
    return proof_from_binary(*binary, curve, encoding_of(format));
  const Json document = parse_or_hint(file, "the proof", parse_proof, hint_at_proof);
  return JsonProof(document, format, curve).points;
}

groth16::Proof proof_from_job(Bytes file, Format format, const CurveSpec& curve) {
  if (!as_text(file).starts_with('{') && binary_content(file, format, "the job"))
    fail_parse("a binary proof holds no public inputs, so they must be given");
  const Json document = parse_or_hint(file, "the job", parse_proof, hint_at_proof);
  JsonProof read(document, format, curve);
  read.points.inputs = inputs_from_list(read.own_inputs(), format, curve);
  return std::move(read.points);
}

template <class Read>
Result<std::invoke_result_t<Read>> or_error(Read read) try {
  return read();
} catch (ParseError& failure) {
  return std::move(failure.error);
}

}  // namespace

Encoding encoding_of(Format format) {
  if (format == Format::snarkjs) return Encoding::standard;
  if (format == Format::gnark) return Encoding::gnark;
  if (format == Format::arkworks) return Encoding::arkworks;
  throw std::invalid_argument("no Groth16 format has the number " + std::to_string(static_cast<int>(format)));
}

std::optional<ByteVector> bytes_from_hex(std::string_view text) {
  text = without_byte_order_mark(text);
  text.remove_prefix(std::min(text.find_first_not_of(kSpaces), text.size()));
  if (text.starts_with("0x") || text.starts_with("0X")) text.remove_prefix(2);
  std::string digits;
  while (!text.empty()) {
    const size_t count = count_hex_digits(text);
    if (count < text.size() && kSpaces.find(text[count]) == std::string_view::npos) return {};
    digits += text.substr(0, count);
    text.remove_prefix(std::min(count + 1, text.size()));
  }
  if (digits.size() % 2 != 0) return {};
  ByteVector bytes;
  append_from_hex(bytes, digits);
  return bytes;
}

void refuse_shared_commitment_key() {
  fail_parse(
      "the key has several commitments under one commitment key, which lets a prover cheat (CVE-2024-45039); "
      "run its setup again with gnark 0.11 or later");
}

}  // namespace detail

Result<groth16::EncodedKey> groth16::read_key(Format format, Bytes key, std::optional<Curve> curve) {
  if (curve) detail::groth16_curve(*curve);
  if (detail::encoding_of(format) != Encoding::standard && !curve)
    throw std::invalid_argument("a key of gnark or arkworks does not name its curve, so one must be given");
  return detail::or_error([&] { return detail::key_from_file(key, format, curve); });
}

Result<groth16::Proof> groth16::read_proof(Format format, Curve curve, Bytes proof, Bytes public_inputs) {
  const core::CurveSpec& spec = detail::groth16_curve(curve);
  return detail::or_error([&] {
    Proof read = detail::proof_from_file(proof, format, spec);
    read.inputs = detail::inputs_from_file(public_inputs, format, spec);
    return read;
  });
}

Result<groth16::Proof> groth16::read_job(Format format, Curve curve, Bytes job) {
  const core::CurveSpec& spec = detail::groth16_curve(curve);
  return detail::or_error([&] { return detail::proof_from_job(job, format, spec); });
}

}  // namespace pairlane
