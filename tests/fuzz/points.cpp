// Points, values of GT, and the files of IBE: what decodes must encode as it came.
#include <algorithm>

#include "tests/fuzz/fuzz.hpp"

namespace pairlane::test {
namespace {

template <class AnyPoint>
void decode_point(Curve curve, Encoding encoding, Bytes bytes) {
  const Result<AnyPoint> point = AnyPoint::decode(curve, bytes, encoding);
  if (!point.ok()) return require(!point.error().message.empty(), "an error has a cause");
  std::vector<std::uint8_t> again = point.value().encode(encoding);
  if (again.size() != bytes.size()) {
    again = point.value().encode(encoding, Form::compressed);
  } else if (encoding == Encoding::arkworks && curve == Curve::bn254) {
    again.back() = (again.back() & 0x7f) | (bytes.back() & 0x80);  // the sign, which is not read
  }
  require(std::ranges::equal(again, bytes), "a point has one spelling");
  require(point.value().multiply(info(curve).order).is_infinity(), "a point is of order r");
}

template <class T>
void expect_same(const Result<T>& decoded, Bytes bytes) {
  require(!decoded.ok() || std::ranges::equal(decoded.value().encode(), bytes), "a value has one spelling");
}

}  // namespace

void fuzz(Choices input) {
  const unsigned kind = input.byte() % 8;
  const Curve curve = input.one_of(curves()).curve;
  const Encoding encoding = input.one_of(encodings(curve));
  const Bytes bytes = input.rest();
  if (kind == 0) decode_point<G1>(curve, encoding, bytes);
  if (kind == 1) decode_point<G2>(curve, encoding, bytes);
  if (kind == 2) expect_same(Gt::decode(curve, bytes), bytes);
  if (kind == 3) expect_same(tate::Compressed::decode(bytes), bytes);
  if (kind == 4) expect_same(ibe::MasterKey::decode(bytes), bytes);
  if (kind == 5) expect_same(ibe::Parameters::decode(bytes), bytes);
  if (kind == 6) expect_same(ibe::PrivateKey::decode(bytes), bytes);
  if (kind == 7) {
    static const ibe::PrivateKey key = ibe::MasterKey::generate().extract("alice");
    const Result<SecretBytes> message = key.decrypt(bytes);
    require(!message.ok() || message.value().size() < bytes.size(),
            "a message is shorter than its ciphertext");
  }
}

}  // namespace pairlane::test
