// The binary files of gnark and arkworks. All points of a file have one form, compressed or not.
//
//            gnark, with counts of 4 big-endian bytes          arkworks, with counts of 8 little-endian bytes
//   key      alpha, beta in G1, beta, gamma, delta in G1,      alpha, beta, gamma, delta, count, IC
//            delta, count, IC, and then its commitments
//   proof    A, B, C, and then its commitments                 A, B, C
//   inputs   the counts of public, secret and all values,      count, values
//            and the values
//
// The commitments of a key are a list of lists of 8-byte numbers, and then a list of G and GSigmaNeg. Those
// of a proof are a list of points, and then their proof of knowledge. Before version 0.9, gnark wrote
// neither.
#include <algorithm>

#include "batch/protocols/fields.hpp"
#include "batch/protocols/groth16/files.hpp"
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

  Word take_word(size_t size, const std::string& field) {
    return core::Uint<1>::from_big_endian(take_number(size, field)).word[0];
  }

  Word take_count(const std::string& field) { return take_word(encoding_ == Encoding::gnark ? 4 : 8, field); }

  // Of what follows, at `size` bytes each.
  size_t take_count_of(const std::string& noun, size_t size) {
    const Word count = take_count("the count of " + noun + 's');
    if (count <= left() / size) return count;
    refuse("ends after " + counted(size_, "byte") + ", too soon for its " + counted(count, noun),
           ErrorCode::bad_length);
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

class BinaryFile {
 public:
  enum class Kind : std::uint8_t { key, proof };

  BinaryFile(Kind kind, Bytes bytes, const CurveSpec& curve, Encoding encoding)
      : kind_(kind),
        bytes_(bytes),
        curve_(curve),
        encoding_(encoding),
        is_gnark_(encoding == Encoding::gnark),
        sizes_(curve, encoding, is_compressed()),
        reader_(bytes, encoding, std::string(curve.name) + (kind == Kind::key ? " key" : " proof")) {}

  [[nodiscard]] std::string description() const {
    return std::string(kind_ == Kind::key ? "a Groth16 key of " : "a Groth16 proof of ") +
           std::string(name(encoding_)) + " on " + std::string(curve_.name);
  }

  // Whether the file begins as one of its kind does, as far as it goes: with a point of G1, and one of G2.
  // Until that is known, a count in it is only some bytes of something else.
  [[nodiscard]] bool starts_with_points(bool may_be_short) const {
    const Context context = Context::single(curve_.id);
    const size_t second = is_gnark_ && kind_ == Kind::key ? 2 * sizes_.g1 : sizes_.g1;
    const auto has_point = [&](Group group, size_t place, size_t size) {
      if (bytes_.size() < place + size) return may_be_short;
      const Bytes point = bytes_.subspan(place, size);
      return std::ranges::count(point, 0) < std::ssize(point) && is_valid(context, group, encoding_, point);
    };
    return has_point(Group::g1, 0, sizes_.g1) && has_point(Group::g2, second, sizes_.g2);
  }

  groth16::EncodedKey read_key() {
    groth16::EncodedKey key{curve_.id, encoding_, reader_.take(sizes_.g1, "alpha"), {}, {}, {}, {}};
    std::vector<ByteVector> unused;  // by a verifier
    if (is_gnark_) unused.push_back(reader_.take(sizes_.g1, "beta"));
    key.beta = reader_.take(sizes_.g2, "beta");
    key.gamma = reader_.take(sizes_.g2, "gamma");
    if (is_gnark_) unused.push_back(reader_.take(sizes_.g1, "delta"));
    key.delta = reader_.take(sizes_.g2, "delta");

    const size_t count = reader_.take_count_of("IC point", sizes_.g1);
    if (count > 1 + groth16::kMaxInputs + groth16::kMaxCommitments)
      throw ParseError{too_many_inputs(count - 1)};
    while (key.ic.size() < count) key.ic.push_back(reader_.take(sizes_.g1, "IC"));
    if (is_gnark_ && reader_.left() > 0) key.commitment_keys = read_commitment_keys();
    if (!is_gnark_ && reader_.left() > 0) refuse_longer_keys();
    reader_.finish();
    for (const Bytes point : unused) {
      if (const Result<G1> copy = G1::decode(curve_.id, point, encoding_); !copy.ok())
        reader_.refuse("has a bad beta or delta in G1: " + copy.error().message, copy.error().code);
    }
    return key;
  }

  groth16::Proof read_proof() {
    groth16::Proof proof{
        reader_.take(sizes_.g1, "A"), reader_.take(sizes_.g2, "B"), reader_.take(sizes_.g1, "C"), {}};
    if (is_gnark_ && reader_.left() > 0) {
      proof.commitments.resize(take_count_of_commitments(sizes_.g1));
      for (ByteVector& commitment : proof.commitments) commitment = reader_.take(sizes_.g1, "a commitment");
      proof.commitment_pok = reader_.take(sizes_.g1, "the proof of knowledge");
      if (proof.commitments.empty() &&
          proof.commitment_pok == G1::infinity(curve_.id).encode(encoding_, sizes_.form))
        proof.commitment_pok = {};
    }
    reader_.finish();
    return proof;
  }

 private:
  // The first point has a flag, except in arkworks on bn254. There a compressed key has a small count after
  // its first four points, where an uncompressed one has bytes of a coordinate.
  [[nodiscard]] bool is_compressed() const {
    if (is_gnark_ || curve_.zcash_flags)
      return !bytes_.empty() && (bytes_[0] & (curve_.zcash_flags ? 0x80 : 0xc0)) != 0;
    const Sizes sizes(curve_, encoding_, true);
    if (kind_ == Kind::proof) return bytes_.size() < 3 * sizes.g2;
    const size_t head = sizes.g1 + 3 * sizes.g2;
    return bytes_.size() < head + 8 || Reader(bytes_.subspan(head), encoding_, {}).take_count({}) >> 32 == 0;
  }

  size_t take_count_of_commitments(size_t size) {
    const size_t count = reader_.take_count_of("commitment", size);
    if (count > groth16::kMaxCommitments) throw ParseError{too_many_commitments(count)};
    return count;
  }

  // Versions 0.9 and 0.10 wrote no second list, but G and G^(-1/sigma), which pair as GSigmaNeg and G do now.
  std::vector<groth16::CommitmentKey> read_commitment_keys() {
    std::vector<groth16::CommitmentKey> keys(take_count_of_commitments(4));
    for (groth16::CommitmentKey& key : keys) {
      key.committed.resize(reader_.take_count_of("committed value", 8));
      for (std::uint32_t& place : key.committed)
        place = static_cast<std::uint32_t>(std::min<Word>(reader_.take_word(8, {}), UINT32_MAX));
    }
    if (reader_.left() == 2 * sizes_.g2) {
      if (keys.size() > 1) refuse_shared_commitment_key();
      const ByteVector g = reader_.take(sizes_.g2, {});
      const ByteVector g_root_sigma_neg = reader_.take(sizes_.g2, {});
      if (!keys.empty()) keys[0] = {keys[0].committed, g_root_sigma_neg, g};
      return keys;
    }
    if (const Word count = reader_.take_count("the count of commitment keys"); count != keys.size())
      reader_.refuse("has " + counted(keys.size(), "commitment") + " and " +
                     counted(count, "commitment key"));
    for (groth16::CommitmentKey& key : keys) {
      key.g = reader_.take(sizes_.g2, "a commitment key");
      key.g_sigma_neg = reader_.take(sizes_.g2, "a commitment key");
    }
    return keys;
  }

  // Two other types of arkworks start with a VerifyingKey. A ProvingKey goes on with two points of G1, and a
  // PreparedVerifyingKey with an element of Fp12 and the counted lines of gamma.
  void refuse_longer_keys() const {
    const Bytes rest = bytes_.last(reader_.left());
    const size_t gt = curve_.gt_parts * curve_.element_bytes;
    if (rest.size() < gt + 8) return;
    const Word lines = Reader(rest.subspan(gt), encoding_, {}).take_count({});
    if (lines < 256 && rest.size() == gt + 2 * (8 + lines * 6 * curve_.element_bytes + 1))
      reader_.refuse("is a PreparedVerifyingKey, not a VerifyingKey; write its field vk");
    if (is_valid(Context::single(curve_.id), Group::g1, encoding_, rest.first(sizes_.g1)))
      reader_.refuse("is a ProvingKey, not a VerifyingKey; write its field vk");
  }

  Kind kind_;
  Bytes bytes_;
  const CurveSpec& curve_;
  Encoding encoding_;
  bool is_gnark_;
  Sizes sizes_;
  Reader reader_;
};

std::string hint_at(BinaryFile::Kind kind, Bytes bytes) {
  for (const Curve curve : kProtocolCurves) {
    for (const Encoding encoding : {Encoding::gnark, Encoding::arkworks}) {
      if (const BinaryFile file(kind, bytes, spec_of(curve), encoding); file.starts_with_points(false))
        return "; it starts as " + file.description() + " does";
    }
  }
  return "";
}

}  // namespace

std::string hint_at_key(Bytes file) {
  if (as_text(file).starts_with("zkey")) return "; it is a .zkey of snarkjs, so export its verification key";
  return hint_at(BinaryFile::Kind::key, file);
}

std::string hint_at_proof(Bytes file) { return hint_at(BinaryFile::Kind::proof, file); }

groth16::EncodedKey key_from_binary(Bytes key, const CurveSpec& curve, Encoding encoding) {
  BinaryFile file(BinaryFile::Kind::key, key, curve, encoding);
  try {
    return file.read_key();
  } catch (const ParseError&) {
    if (file.starts_with_points(true)) throw;
  }
  const std::string hint = hint_at_key(key);
  fail_parse("the key is not " + file.description() +
                 (hint.empty() ? ": it does not start with alpha and beta" : hint),
             ErrorCode::bad_length);
}

groth16::Proof proof_from_binary(Bytes proof, const CurveSpec& curve, Encoding encoding) {
  BinaryFile file(BinaryFile::Kind::proof, proof, curve, encoding);
  try {
    return file.read_proof();
  } catch (const ParseError&) {
    if (file.starts_with_points(true)) throw;
  }
  const bool has_selector = proof.size() == 4 + 8 * curve.element_bytes;
  fail_parse("the " + counted(proof.size(), "byte") + " of the proof are not " + file.description() +
                 (has_selector ? "; if it is SP1's or RISC Zero's, drop its first 4" : hint_at_proof(proof)),
             ErrorCode::bad_length);
}

std::vector<ByteVector> inputs_from_binary(Bytes inputs, Encoding encoding) {
  Reader reader(inputs, encoding, "list of public inputs");
  const bool is_gnark = encoding == Encoding::gnark;
  const Word count = reader.take_count("its count");
  const Word secrets = is_gnark ? reader.take_count("its count") : 0;
  const Word all = is_gnark ? reader.take_count("its count") : count;
  if (all != count + secrets || reader.left() % kScalarBytes != 0 || reader.left() / kScalarBytes != all) {
    fail_parse("the " + counted(inputs.size(), "byte") + " of the public inputs are not a whole " +
                   (is_gnark ? "witness of gnark" : "Vec<Fr> of arkworks") + ", which starts with its count",
               ErrorCode::bad_length);
  }
  if (secrets != 0) reader.refuse("has secret values too; write the witness's Public() part");
  if (count > groth16::kMaxInputs) throw ParseError{too_many_inputs(count)};
  std::vector<ByteVector> read;
  while (read.size() < count) read.push_back(reader.take_number(kScalarBytes, "its values"));
  return read;
}

}  // namespace pairlane::detail
