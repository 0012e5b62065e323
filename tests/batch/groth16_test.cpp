// Groth16, the files of its three libraries, and their encodings of points.
#include <sstream>

#include "tests/batch/groth16_files.hpp"

namespace pairlane::test {
namespace {

using groth16::Format;
using testing::HasSubstr;

class Groth16 : public CurveTest {
 protected:
  Groth16() {
    std::istringstream file(read_text(stem + ".jsonl"));
    for (std::string line; std::getline(file, line);) {
      lines.push_back(line);
      if (line.find(R"("note":"valid")") != std::string::npos) valid = line;
    }
  }

  [[nodiscard]] std::vector<Files> binary_files() const {
    std::vector<Files> all;
    for (const Format format : {Format::gnark, Format::arkworks}) {
      for (const char* form : {"compressed", "uncompressed"}) all.emplace_back(format, curve, form);
    }
    return all;
  }

  [[nodiscard]] std::string verdict(const std::string& job) const {
    const auto proof = groth16::read_job(Format::snarkjs, curve, as_bytes(job));
    return proof.ok() ? full_text(groth16::verify(threads, key, {&proof.value(), 1}).front()) : fault(proof);
  }

  // The valid job with other text for its first input, or for the whole of a point.
  [[nodiscard]] std::string with_input(const std::string& value) const {
    const std::size_t first = valid.find(R"("publicSignals":[)") + 17;
    return std::string(valid).replace(first, valid.find(',', first) - first, value);
  }
  [[nodiscard]] std::string with_point(const std::string& name, const std::string& value) const {
    return replaced(valid, '"' + name + "\":", '"' + name + "\":" + value + R"(,"old":)");
  }

  const Engine threads{{.threads = 2}};
  const std::string stem = "snarkjs-" + std::string(info(curve).name);
  const std::string key_text = read_text(stem + ".key.json");
  const groth16::Key key =
      groth16::Key::prepare(threads, groth16::read_key(Format::snarkjs, as_bytes(key_text)).value()).value();
  std::vector<std::string> lines;
  std::string valid;
};

TEST_P(Groth16, GivesTheKnownVerdictsInABatchAndAlone) {
  std::vector<groth16::Proof> proofs;
  proofs.reserve(lines.size());
  for (const std::string& line : lines)
    proofs.push_back(groth16::read_job(Format::snarkjs, curve, as_bytes(line)).value());
  const std::vector<Result<bool>> results = groth16::verify(threads, key, proofs);
  EXPECT_EQ(groth16::verify(threads, key, proofs, Weights::none), results);
  for (std::size_t k = 0; k < lines.size(); ++k) {
    EXPECT_THAT(lines[k], HasSubstr(R"("expected":")" + brief_texts(results)[k] + '"'));
    EXPECT_EQ(verdict(lines[k]), full_text(results[k]));
  }
}

TEST_P(Groth16, NeverReducesANumber) {
  for (const std::string& line : lines) {
    if (line.find(" plus r") == std::string::npos && line.find(" plus p") == std::string::npos) continue;
    EXPECT_THAT(verdict(line), testing::StartsWith("error:bad_encoding"));
  }
  const std::string not_below = "error:bad_encoding: public input 1 is not below the group order r";
  EXPECT_EQ(verdict(with_input("\"0x" + to_hex(info(curve).order) + '"')), not_below);
  EXPECT_EQ(verdict(with_input("\"0x1" + std::string(64, '0') + '"')), not_below);
  EXPECT_EQ(verdict(with_input("\"0x1" + std::string(128, '0') + '"')), not_below);
  EXPECT_EQ(verdict(with_input("\"1" + std::string(5000, '0') + '"')), not_below);
  // On bls12-381 the first would pass for the flag of infinity.
  for (const std::string& x : {"0x4" + std::string(95, '0'), "0x1" + std::string(96, '0')})
    EXPECT_THAT(verdict(with_point("pi_c", "[\"" + x + R"(","0","1"])")),
                HasSubstr("bad_encoding: the proof's point C has a coordinate"));
}

TEST_P(Groth16, ReadsNumbersInEveryUsualSpelling) {
  const groth16::Proof proof = groth16::read_job(Format::snarkjs, curve, as_bytes(valid)).value();
  const std::size_t first = valid.find(R"("publicSignals":[")") + 18;
  const std::string decimal = valid.substr(first, valid.find('"', first) - first);
  for (const std::string& same : {decimal, "\"000" + decimal + '"', "\"0x" + to_hex(proof.inputs[0]) + '"',
                                  "\"0X00" + to_hex(proof.inputs[0]) + '"'})
    EXPECT_EQ(verdict(with_input(same)), "true") << same;
  EXPECT_EQ(verdict("\xef\xbb\xbf\r\n " + valid + "\r\n"), "true");
  for (const char* no_number :
       {"-1", "1.0", "1e3", R"("")", R"("0x")", R"("+1")", R"(" 1")", R"("ff")", "null", "[1]"})
    EXPECT_THAT(verdict(with_input(no_number)), HasSubstr("bad_input: public input 1 is not a whole number"))
        << no_number;
}

TEST_P(Groth16, SaysWhatIsWrongWithAJob) {
  const std::pair<std::string, std::string> cases[] = {
      {with_point("pi_a", "[0,1,0]"), "false"},
      {with_point("pi_b", "[[0,0],[1,0],[0,0]]"), "false"},
      {with_point("pi_a", "[0,0,1]"), "not_on_curve: the proof's point A"},
      {with_point("pi_a", "[1,2,2]"), R"("pi_a" has a third coordinate)"},
      {with_point("pi_a", "[1,2,0]"), R"("pi_a" has a third coordinate)"},
      {with_point("pi_a", "[1]"), R"("pi_a" is not a point)"},
      {with_point("pi_b", "[1,2,1]"), R"("pi_b" is not a point)"},
      {with_input("1,2"), "the proof has 3 public inputs, and the key takes 2"},
      {replaced(valid, "pi_c", "pi_a"), R"("pi_a" is given twice)"},
      {replaced(valid, "pi_c", "pi_d"), R"(the proof has no "pi_c")"},
      {replaced(valid, "groth16", "plonk"), R"(is not Groth16's: its "protocol" is 'plonk')"},
      {replaced(valid, R"("curve":")",
                curve == Curve::bn254 ? R"("curve":"BLS12-381","x":")" : R"("curve":"bn254","x":")"),
       "the proof is on"},
      {replaced(valid, "publicSignals", "inputs"), R"(the job has no "publicSignals")"},
      {valid + "x", "is not JSON at column " + std::to_string(valid.size() + 1)},
      {valid + '\0' + "x", "zero byte"},
      {"{\n\"a\":\"\xff\"}", "is not JSON at its line 2, column 6"},
      {"", "is not JSON"},
      {std::string(100'000, '['), "too_large: the job nests more than 32 deep"},
  };
  for (const auto& [job, expected] : cases) EXPECT_THAT(verdict(job), HasSubstr(expected));
  for (const std::string& line : lines) {
    if (line.find("swapped (EVM") == std::string::npos) continue;
    EXPECT_THAT(
        verdict(line),
        HasSubstr("point B is not on the curve; it is valid with the real and imaginary parts exchanged"));
  }
}

TEST_P(Groth16, ABadBIsNamedBeforeWhatFollowsIt) {
  groth16::Proof proof = groth16::read_job(Format::snarkjs, curve, as_bytes(valid)).value();
  proof.b = known_point(curve, Group::g2, "G2 valid point plus");
  proof.c.pop_back();
  EXPECT_THAT(full_text(groth16::verify(threads, key, {&proof, 1}).front()),
              HasSubstr("not_in_subgroup: the proof's point B"));
}

TEST_P(Groth16, SaysWhatIsWrongWithAKey) {
  const auto read = [](const std::string& text, std::optional<Curve> on = {}) {
    return groth16::read_key(Format::snarkjs, as_bytes(text), on);
  };
  EXPECT_THAT(fault(read(replaced(key_text, R"("nPublic": 2)", R"("nPublic": 3)"))), HasSubstr("nPublic"));
  EXPECT_THAT(fault(read(key_text, curve == Curve::bn254 ? Curve::bls12_381 : Curve::bn254)),
              HasSubstr("the key is on"));
  EXPECT_THAT(fault(read(replaced(key_text, "curve", "x"))), HasSubstr(R"(no "curve")"));
  EXPECT_EQ(fault(read(replaced(key_text, "curve", "x"), curve)), "none");
  EXPECT_THROW(static_cast<void>(read(key_text, Curve::tate512_scott)), std::invalid_argument);

  groth16::EncodedKey encoded = read(key_text).value();
  encoded.ic[2].back() ^= 1;
  EXPECT_THAT(fault(groth16::Key::prepare(threads, encoded)), HasSubstr("not_on_curve: the key's IC[2]"));
  encoded.delta = known_point(curve, Group::g2, "G2 valid point plus");
  EXPECT_THAT(fault(groth16::Key::prepare(threads, encoded)), HasSubstr("not_in_subgroup: the key's delta"));
  encoded.gamma = G2::infinity(curve).encode();
  EXPECT_THAT(fault(groth16::Key::prepare(threads, encoded)),
              HasSubstr("bad_input: the key's gamma is infinity"));
  encoded.ic.clear();
  EXPECT_THAT(fault(groth16::Key::prepare(threads, encoded)), HasSubstr("no IC point"));
  encoded.ic.resize(groth16::kMaxInputs + 2);
  EXPECT_THAT(fault(groth16::Key::prepare(threads, encoded)), HasSubstr("too_large"));
}

// Each forgery is made from the key alone, for inputs of zero, and is true if the key is allowed.
TEST_P(Groth16, RefusesAKeyThatAnyoneCanForgeFor) {
  const groth16::EncodedKey sound = groth16::read_key(Format::snarkjs, as_bytes(key_text)).value();
  const G1 alpha = G1::decode(curve, sound.alpha).value();
  const G1 sum = G1::decode(curve, sound.ic[0]).value();
  for (const bool is_opposite : {false, true}) {
    const auto signed_g1 = [&](const G1& point) { return is_opposite ? -point : point; };
    const auto signed_g2 = [&](const ByteVector& bytes) {
      const G2 point = G2::decode(curve, bytes).value();
      return (is_opposite ? -point : point).encode(Encoding::gnark, Form::compressed);
    };
    const auto expect = [&](ByteVector groth16::EncodedKey::*member, const ByteVector& like,
                            const char* cause, const G1& a, const ByteVector& b, const G1& c) {
      groth16::EncodedKey encoded = sound;
      encoded.encoding = Encoding::gnark;  // so that equal points need not have equal bytes
      encoded.*member = signed_g2(like);
      EXPECT_THAT(fault(groth16::Key::prepare(threads, encoded)),
                  HasSubstr(std::string("bad_input: the key's ") + cause));
      encoded.allow_forgeable = true;
      const groth16::Proof forgery{a.encode(), b, c.encode(), {ByteVector(32), ByteVector(32)}};
      EXPECT_EQ(
          text(groth16::verify(threads, groth16::Key::prepare(threads, encoded).value(), {&forgery, 1})[0]),
          "true")
          << cause;
    };
    using Key = groth16::EncodedKey;
    expect(&Key::delta, sound.gamma, "delta is its gamma", alpha, sound.beta, -signed_g1(sum));
    expect(&Key::gamma, sound.beta, "gamma is its beta", alpha + signed_g1(sum), sound.beta,
           G1::infinity(curve));
    expect(&Key::delta, sound.beta, "delta is its beta", sum, sound.gamma, -signed_g1(alpha));
  }
}

TEST_P(Groth16, VerifiesWhatGnarkAndArkworksWrote) {
  for (Files files : binary_files()) {
    EXPECT_EQ(files.verdict(), "true");
    files.inputs[files.inputs.size() - 9] ^= 1;
    EXPECT_EQ(files.verdict(), "false");
    std::fill(files.inputs.end() - 32, files.inputs.end(), '\xff');
    EXPECT_THAT(files.verdict(), HasSubstr("bad_encoding: public input 3"));
  }
}

// gnark before 0.9 ended a key after IC, and a proof after C.
TEST_P(Groth16, RefusesBinaryFilesOfAnyOtherLength) {
  for (const Files& whole : binary_files()) {
    for (std::string Files::*file : {&Files::key, &Files::proof, &Files::inputs}) {
      std::size_t accepted = 0;
      for (std::size_t size = 0; size <= (whole.*file).size() + 1; ++size) {
        Files cut = whole;
        (cut.*file).resize(size);
        accepted += cut.verdict().starts_with("error") ? 0 : 1;
      }
      EXPECT_EQ(accepted, whole.format == Format::gnark && file != &Files::inputs ? 2U : 1U);
    }
  }
}

TEST_P(Groth16, ChecksACountBeforeItTrustsIt) {
  Files files(Format::arkworks, curve, "compressed");
  const std::size_t g1 = info(curve).g1_bytes / 2;
  files.key.replace(7 * g1, 4, 4, '\xff');
  EXPECT_THAT(files.verdict(), HasSubstr("too soon for its 4294967295 IC points"));
  files = {Format::arkworks, curve, "compressed"};
  files.inputs.replace(0, 8, 8, '\xff');
  EXPECT_THAT(files.verdict(), HasSubstr("bytes of the public inputs are not a whole Vec<Fr>"));
  files.inputs = std::string("\1\0\2\0\0\0\0\0", 8) + std::string(32 * (groth16::kMaxInputs + 1), '\0');
  EXPECT_THAT(files.verdict(), HasSubstr("too_large"));
}

TEST_P(Groth16, PointsAreThoseOfGnarkAndArkworks) {
  const auto round_trip = [&]<class P>(const KnownAnswer& answer, Encoding encoding) {
    const Result<P> point = P::decode(curve, answer.points[0], encoding);
    ASSERT_EQ(text(point), answer.expected) << answer.label;
    const Form form =
        answer.label.find("uncompressed") == std::string::npos ? Form::compressed : Form::uncompressed;
    EXPECT_EQ(point.value().encode(encoding, form), answer.points[0]) << answer.label;
  };
  for (const Encoding encoding : {Encoding::gnark, Encoding::arkworks}) {
    for (const KnownAnswer& answer : known_answers(info(curve).name, name(encoding))) {
      if (answer.label.starts_with("g1")) round_trip.template operator()<G1>(answer, encoding);
      if (answer.label.starts_with("g2")) round_trip.template operator()<G2>(answer, encoding);
    }
    const ByteVector a = p(1).encode(encoding, Form::compressed);
    const ByteVector b = q(2).encode(encoding);
    EXPECT_THAT(engine.pair(std::vector<Pair>{{a, b}}, encoding),
                testing::ElementsAre(generator_power(logarithm(1, 2))));
  }
}

PAIRLANE_TEST_ON(Groth16, (std::vector<Setting>{{Curve::bn254, "auto"}, {Curve::bls12_381, "auto"}}));

TEST(Gnark, PointsThatNoProofNeedsAreValidatedToo) {
  Files files(Format::gnark, Curve::bn254, "compressed");
  files.key.replace(32, 32, 32, '\xff');
  EXPECT_THAT(files.verdict(), HasSubstr("has a bad beta or delta in G1"));
}

TEST(Bn254Flags, EachIsCheckedAsItsLibraryMeansIt) {
  const auto decode = [](Encoding encoding, const std::string& hex) {
    return text(G1::decode(Curve::bn254, from_hex(hex), encoding));
  };
  const std::string zeros(60, '0');
  const std::string generator = text(G1::generator(Curve::bn254));
  EXPECT_EQ(decode(Encoding::gnark, "00" + zeros + "01"), "error:bad_encoding");
  EXPECT_EQ(decode(Encoding::gnark, "40" + zeros + "01"), "error:bad_encoding");
  EXPECT_EQ(decode(Encoding::gnark, "80" + generator.substr(2)), "error:bad_encoding");
  EXPECT_EQ(decode(Encoding::gnark, "bf" + zeros + "00"), "error:bad_encoding");
  EXPECT_EQ(decode(Encoding::gnark, "80" + zeros + "00"), "error:not_on_curve");
  EXPECT_EQ(decode(Encoding::arkworks, "00" + zeros + "c0"), "error:bad_encoding");
  EXPECT_EQ(decode(Encoding::arkworks, "01" + zeros + "40"), "error:bad_encoding");
  EXPECT_EQ(decode(Encoding::arkworks, "00" + zeros + "00"), "error:not_on_curve");
  EXPECT_EQ(decode(Encoding::arkworks, std::string(128, '0')), "error:not_on_curve");
  // arkworks reads no sign from an uncompressed point.
  const std::string one_and_two = "01" + zeros + "0002" + zeros;
  for (const char* last : {"00", "80"}) EXPECT_EQ(decode(Encoding::arkworks, one_and_two + last), generator);
}

}  // namespace
}  // namespace pairlane::test
