// The binary files of gnark and arkworks. All points of a file have one form, compressed or not.
//
//            gnark, with counts of 4 big-endian bytes          arkworks, with counts of 8 little-endian bytes
//   key      alpha, beta in G1, beta, gamma, delta in G1,      alpha, beta, gamma, delta, count, IC
//            delta, count, IC, and then its commitments
//   proof    A, B, C, and then its commitments                 A, B, C
//   inputs   the counts of public, secret and all values,      count, values
//            and the values
#include <algorithm>

#include "batch/points/points.hpp"
#include "batch/protocols/fields.hpp"
#include "batch/protocols/groth16/groth16.hpp"
#include "batch/support/text.hpp"
#include "pairlane/info.hpp"

namespace pairlane::detail {
namespace {

class Reader {
 public:
  Reader(Bytes bytes, Encoding encoding, const std::string& what)
      : rest_(bytes),
        size_(bytes.size()),
        encoding_(encoding),
        subject_("the " + std::string(name(encoding)) + ' ' + what) {}

  [[nodiscard]] size_t left() const { return rest_.size(); }
  [[noreturn]] void refuse(const std::string& cause, ErrorCode code = ErrorCode::bad_input) const {
    fail_parse(subject_ + ' ' + cause, code);
  }

  ByteVector take(size_t count, const std::string& field) {
    if (count > left())
      refuse("ends after " + counted(size_, "byte") + ", inside " + field, ErrorCode::bad_length);
    const Bytes taken = std::exchange(rest_, rest_.subspan(count)).first(count);
    return {taken.begin(), taken.end()};
  }

  // Returns the number in big-endian order, whichever order the file uses.
  ByteVector take_number(size_t count, const std::string& field) {
    ByteVector bytes = take(count, field);
    if (encoding_ == Encoding::arkworks) std::ranges::reverse(bytes);
    return bytes;
  }

  Word take_count(const std::string& field) {
    return core::Uint<1>::from_big_endian(take_number(encoding_ == Encoding::gnark ? 4 : 8, field)).word[0];
  }

  void finish() const {
    if (left() > 0) refuse("has " + counted(left(), "byte") + " past its end", ErrorCode::bad_length);
  }

 private:
  Bytes rest_;
  size_t size_;
  Encoding encoding_;
  std::string subject_;
};

struct Sizes {
  Sizes(const CurveSpec& curve, Encoding encoding, bool compressed)
      : form(compressed ? Form::compressed : Form::uncompressed),
        g1(core::PointCodec(curve, Group::g1, encoding).size(form)),
        g2(2 * g1) {}

  Form form;
  size_t g1, g2;
};

// Reads the compression flag of the first point. arkworks has no such flag on bn254.
bool starts_compressed(Bytes file, const CurveSpec& curve) {
  return !file.empty() && (file[0] & (curve.zcash_flags ? 0x80 : 0xc0)) != 0;
}

bool has_compression_flag(const CurveSpec& curve, Encoding encoding) {
  return encoding == Encoding::gnark || curve.zcash_flags;
}

// Guesses whether an arkworks key is compressed: if so, a small count follows its first four points.
bool fits_compressed(Bytes key, const Sizes& sizes) {
  const size_t head = sizes.g1 + 3 * sizes.g2;
  if (key.size() < head + 8) return true;
  // In an uncompressed key these bytes are of a coordinate, and so are not a small number.
  return Reader(key.subspan(head), Encoding::arkworks, "key").take_count({}) >> 32 == 0;
}

[[noreturn]] void refuse_commitments(const Reader& reader) {
  reader.refuse("uses Pedersen commitments (api.Commit, range checks, lookups), which are not supported");
}

// gnark before 0.9 writes nothing here. From 0.9 it writes a count and a Pedersen key, from 0.11 two counts.
void skip_key_commitments(Reader& reader, const Sizes& sizes) {
  if (reader.left() == 0) return;
  if (reader.take_count("the count of commitments") != 0) refuse_commitments(reader);
  if (reader.left() == 2 * sizes.g2) {
    reader.take(reader.left(), {});
  } else if (reader.take_count("the count of commitment keys") != 0) {
    refuse_commitments(reader);
  }
}

void skip_proof_commitments(Reader& reader, const CurveSpec& curve, const Sizes& sizes) {
  if (reader.left() == 0) return;
  if (reader.take_count("the count of commitments") != 0) refuse_commitments(reader);
  if (reader.take(sizes.g1, "the commitments' proof") !=
      G1::infinity(curve.id).encode(Encoding::gnark, sizes.form))
    refuse_commitments(reader);
}

}  // namespace

groth16::EncodedKey key_from_binary(Bytes key, const CurveSpec& curve, Encoding encoding) {
  const bool is_gnark = encoding == Encoding::gnark;
  const Sizes sizes(curve, encoding,
                    has_compression_flag(curve, encoding) ? starts_compressed(key, curve)
                                                          : fits_compressed(key, {curve, encoding, true}));
  Reader reader(key, encoding, std::string(curve.name) + " key");
  groth16::EncodedKey read{curve.id, encoding, reader.take(sizes.g1, "alpha"), {}, {}, {}, {}};
  std::vector<ByteVector> unused;  // by a verifier
  if (is_gnark) unused.push_back(reader.take(sizes.g1, "beta"));
  read.beta = reader.take(sizes.g2, "beta");
  read.gamma = reader.take(sizes.g2, "gamma");
  if (is_gnark) unused.push_back(reader.take(sizes.g1, "delta"));
  read.delta = reader.take(sizes.g2, "delta");

  const Word count = reader.take_count("the count of IC points");
  if (count > reader.left() / sizes.g1) {
    reader.refuse("counts " + std::to_string(count) + " IC points, and has room for " +
                      std::to_string(reader.left() / sizes.g1) +
                      "; it is cut short, or of another curve or encoding",
                  ErrorCode::bad_length);
  }
  if (count > groth16::kMaxInputs + 1) throw ParseError{too_many_inputs(count - 1)};
  while (read.ic.size() < count) read.ic.push_back(reader.take(sizes.g1, "IC"));
  if (is_gnark) skip_key_commitments(reader, sizes);
  reader.finish();
  for (const Bytes point : unused) {
    if (const Result<G1> copy = G1::decode(curve.id, point, encoding); !copy.ok())
      reader.refuse("has a bad beta or delta in G1: " + copy.error().message, copy.error().code);
  }
  return read;
}

groth16::Proof proof_from_binary(Bytes proof, const CurveSpec& curve, Encoding encoding) {
  const bool is_short = proof.size() < 3 * Sizes(curve, encoding, true).g2;
  const Sizes sizes(curve, encoding,
                    has_compression_flag(curve, encoding) ? starts_compressed(proof, curve) : is_short);
  Reader reader(proof, encoding, std::string(curve.name) + " proof");
  groth16::Proof read{reader.take(sizes.g1, "A"), reader.take(sizes.g2, "B"), reader.take(sizes.g1, "C"), {}};
  if (encoding == Encoding::gnark) skip_proof_commitments(reader, curve, sizes);
  reader.finish();
  return read;
}

std::vector<ByteVector> inputs_from_binary(Bytes inputs, Encoding encoding) {
  Reader reader(inputs, encoding, "list of public inputs");
  const Word count = reader.take_count("its count");
  if (encoding == Encoding::gnark) {
    if (reader.take_count("its count") != 0)
      reader.refuse("has secret values too; write the witness's Public() part");
    if (reader.take_count("its count") != count) reader.refuse("has two counts that differ");
  }
  if (count > groth16::kMaxInputs) throw ParseError{too_many_inputs(count)};
  std::vector<ByteVector> read;
  while (read.size() < count) read.push_back(reader.take_number(kScalarBytes, "its values"));
  reader.finish();
  return read;
}

}  // namespace pairlane::detail
