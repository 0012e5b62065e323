// Keys and proofs in the JSON of snarkjs and its relatives, of ZoKrates, and of gnark. The names of a
// document's members tell which it is.
#include <algorithm>
#include <cctype>

#include "batch/protocols/groth16/files.hpp"
#include "batch/protocols/groth16/json_values.hpp"
#include "batch/support/text.hpp"
#include "pairlane/info.hpp"

namespace pairlane::detail {
namespace {

using groth16::EncodedKey;
using groth16::Format;
using Names = std::initializer_list<std::string_view>;

// An object of a key or a proof.
class Document {
 public:
  Document(const Json& json, std::string subject) : json_(json), subject_(std::move(subject)) {
    if (json.kind != Json::Kind::object) refuse("is not a JSON object");
  }

  [[noreturn]] void refuse(const std::string& cause) const { fail_parse(subject_ + ' ' + cause); }

  [[nodiscard]] bool has_any(Names names) const {
    return std::ranges::any_of(names, [this](std::string_view name) { return json_.find(name) != nullptr; });
  }

  // Finds a member that has had several names, or else returns null.
  [[nodiscard]] const Json* find(Names names) const {
    const Json* found = nullptr;
    for (const std::string_view name : names) found = agreed(found, json_.find(name));
    return found;
  }

  // Either may be null.
  [[nodiscard]] const Json* agreed(const Json* first, const Json* second) const {
    if (first != nullptr && second != nullptr && !are_equal(*first, *second))
      refuse("has a \"" + first->name + "\" and a \"" + second->name + "\" that differ");
    return first != nullptr ? first : second;
  }

  [[nodiscard]] const Json& member(Names names) const {
    const Json* const found = find(names);
    if (found == nullptr) refuse("has no \"" + std::string(*names.begin()) + '"');
    return *found;
  }

  [[nodiscard]] Document inner(std::string_view name) const {
    return {member({name}), subject_ + "'s \"" + std::string(name) + '"'};
  }

  // Go writes an empty list as null, and an older gnark has no such member.
  [[nodiscard]] std::span<const Json> list(std::string_view name) const {
    const Json* const found = json_.find(name);
    if (found == nullptr || found->kind == Json::Kind::null) return {};
    if (found->kind != Json::Kind::array) refuse("has a \"" + std::string(name) + "\" that is not a list");
    return found->children;
  }

  void require_groth16(std::string_view name, Names values) const {
    const Json* const found = json_.find(name);
    if (found != nullptr && std::ranges::count(values, found->text) == 0)
      refuse("is not Groth16's: its \"" + found->name + "\" is " + quote(found->text));
  }

  void require_format(Format given, const std::string& tool) const {
    if (given != Format::snarkjs && name(encoding_of(given)) != tool)
      refuse("is the JSON of " + tool + ", not a file of " + std::string(name(encoding_of(given))));
  }

  // Returns the curve that the document names, or else `expected`. If there are both, they must agree.
  [[nodiscard]] const CurveSpec& curve(std::optional<Curve> expected) const {
    const Json* const member = json_.find("curve");
    if (member == nullptr && expected) return spec_of(*expected);
    if (member == nullptr) refuse(R"(has no "curve", so one must be given)");
    std::string name;
    for (const unsigned char letter : member->text) {
      if (letter != '-' && letter != '_') name += static_cast<char>(std::tolower(letter));
    }
    const bool is_bn = name == "bn128" || name == "bn254" || name == "altbn128";
    if (!is_bn && name != "bls12381") refuse(R"(has a "curve" other than "bn128" and "bls12381")");
    const CurveSpec& named = spec_of(is_bn ? Curve::bn254 : Curve::bls12_381);
    if (expected && named.id != expected)
      refuse("is on " + std::string(named.name) + ", not on " + std::string(spec_of(*expected).name));
    return named;
  }

 private:
  static bool are_equal(const Json& a, const Json& b) {
    return a.kind == b.kind && a.text == b.text &&
           std::ranges::equal(a.children, b.children, [](const Json& x, const Json& y) {
             return x.name == y.name && are_equal(x, y);
           });
  }

  const Json& json_;
  std::string subject_;
};

// Reads the points among the members of a document, in one of the two shapes.
class Members {
 public:
  enum class Shape : std::uint8_t { list, object };

  Members(Document document, const JsonPoints& points, Shape shape)
      : document_(std::move(document)), points_(points), shape_(shape) {}

  [[nodiscard]] ByteVector point(Group group, Names names) const {
    const Json& member = document_.member(names);
    return read(member, group, member.name);
  }

  [[nodiscard]] std::vector<ByteVector> list_in_g1(const std::string& name) const {
    std::vector<ByteVector> all;
    for (const Json& point : document_.list(name))
      all.push_back(read(point, Group::g1, name + '[' + std::to_string(all.size()) + ']'));
    return all;
  }

  [[nodiscard]] std::vector<ByteVector> ic(const std::string& name) const {
    if (document_.member({name}).children.empty()) document_.refuse("has no point in its \"" + name + '"');
    return list_in_g1(name);
  }

 private:
  [[nodiscard]] ByteVector read(const Json& point, Group group, const std::string& name) const {
    return shape_ == Shape::list ? points_.from_list(point, group, name)
                                 : points_.from_object(point, group, name);
  }

  Document document_;
  JsonPoints points_;
  Shape shape_;
};

// Until 2020 snarkjs wrote "groth" and "vk_alfa_1", and had only bn254.
EncodedKey snarkjs_key(const Document& key, std::optional<Curve> curve) {
  if (!curve && key.has_any({"vk_alfa_1"}) && !key.has_any({"curve"})) curve = Curve::bn254;
  const CurveSpec& spec = key.curve(curve);
  const Members members(key, {spec, Encoding::standard}, Members::Shape::list);
  EncodedKey read{spec.id,
                  Encoding::standard,
                  members.point(Group::g1, {"vk_alpha_1", "vk_alfa_1"}),
                  members.point(Group::g2, {"vk_beta_2"}),
                  members.point(Group::g2, {"vk_gamma_2"}),
                  members.point(Group::g2, {"vk_delta_2"}),
                  members.ic("IC")};
  if (const Json* count = key.find({"nPublic", "n_public"});
      count != nullptr && small_number(*count) != read.ic.size() - 1)
    fail_parse("the key's \"" + count->name + "\" must be a whole number, one less than the " +
               std::to_string(read.ic.size()) + R"( points of its "IC")");
  return read;
}

EncodedKey zokrates_key(const Document& key, std::optional<Curve> curve) {
  const CurveSpec& spec = key.curve(curve);
  const Members members(key, {spec, Encoding::standard}, Members::Shape::list);
  return {spec.id,
          Encoding::standard,
          members.point(Group::g1, {"alpha"}),
          members.point(Group::g2, {"beta"}),
          members.point(Group::g2, {"gamma"}),
          members.point(Group::g2, {"delta"}),
          members.ic("gamma_abc")};
}

std::vector<std::uint32_t> read_committed(const Json& list) {
  const auto refuse = [] {
    fail_parse(R"(the key's "PublicAndCommitmentCommitted" is not lists of whole numbers)");
  };
  if (list.kind != Json::Kind::array && list.kind != Json::Kind::null) refuse();
  std::vector<std::uint32_t> committed;
  for (const Json& element : list.children) {
    const std::optional<std::uint32_t> number = small_number(element);
    number ? committed.push_back(*number) : refuse();
  }
  return committed;
}

// Before 0.11, the one "CommitmentKey" has G and G^(-1/sigma), which pair as GSigmaNeg and G do now. For a
// while GSigmaNeg was called GSigma. In 0.8 a commitment was described by "CommitmentInfo".
std::vector<groth16::CommitmentKey> gnark_commitment_keys(const Document& key, const JsonPoints& points) {
  if (key.has_any({"CommitmentInfo"}) && !key.inner("CommitmentInfo").list("Committed").empty())
    key.refuse("has a commitment of gnark 0.8, whose JSON leaves out its key");
  const std::span<const Json> lists = key.list("PublicAndCommitmentCommitted");
  if (lists.size() > groth16::kMaxCommitments) throw ParseError{too_many_commitments(lists.size())};
  if (!lists.empty() && key.has_any({"CommitmentKey"})) {
    if (lists.size() > 1) refuse_shared_commitment_key();
    if (!key.inner("CommitmentKey").has_any({"G"}))
      key.refuse(
          "has a commitment, but this gnark's JSON leaves out its key; use the binary file of WriteTo");
    const Members members(key.inner("CommitmentKey"), points, Members::Shape::object);
    return {{read_committed(lists[0]), members.point(Group::g2, {"GRootSigmaNeg"}),
             members.point(Group::g2, {"G"})}};
  }
  const std::span<const Json> keys = key.list("CommitmentKeys");
  if (keys.size() != lists.size())
    key.refuse("has " + counted(lists.size(), "commitment") + " and " +
               counted(keys.size(), "commitment key"));
  std::vector<groth16::CommitmentKey> read;
  for (size_t k = 0; k < keys.size(); ++k) {
    const Members members({keys[k], "a commitment key"}, points, Members::Shape::object);
    read.push_back({read_committed(lists[k]), members.point(Group::g2, {"G"}),
                    members.point(Group::g2, {"GSigmaNeg", "GSigma"})});
  }
  return read;
}

EncodedKey gnark_key(const Document& key, std::optional<Curve> curve, Encoding encoding) {
  const CurveSpec& spec = key.curve(curve);
  const JsonPoints points(spec, encoding);
  const Members g1(key.inner("G1"), points, Members::Shape::object);
  const Members g2(key.inner("G2"), points, Members::Shape::object);
  return {.curve = spec.id,
          .encoding = encoding,
          .alpha = g1.point(Group::g1, {"Alpha"}),
          .beta = g2.point(Group::g2, {"Beta"}),
          .gamma = g2.point(Group::g2, {"Gamma"}),
          .delta = g2.point(Group::g2, {"Delta"}),
          .ic = g1.ic("K"),
          .commitment_keys = gnark_commitment_keys(key, points)};
}

groth16::Proof gnark_proof(const Document& proof, const JsonPoints& points) {
  const Members members(proof, points, Members::Shape::object);
  if (const size_t count = proof.list("Commitments").size(); count > groth16::kMaxCommitments)
    throw ParseError{too_many_commitments(count)};
  groth16::Proof read{members.point(Group::g1, {"Ar"}),
                      members.point(Group::g2, {"Bs"}),
                      members.point(Group::g1, {"Krs"}),
                      {},
                      members.list_in_g1("Commitments")};
  if (read.commitments.empty() && !proof.has_any({"CommitmentPok"})) return read;
  read.commitment_pok = members.point(Group::g1, {"CommitmentPok"});
  if (read.commitments.empty() && read.commitment_pok == points.infinity(Group::g1)) read.commitment_pok = {};
  return read;
}

groth16::Proof listed_proof(const Document& proof, const CurveSpec& curve, std::string_view a,
                            std::string_view b, std::string_view c) {
  const Members members(proof, {proof.curve(curve.id), Encoding::standard}, Members::Shape::list);
  return {members.point(Group::g1, {a}), members.point(Group::g2, {b}), members.point(Group::g1, {c}), {}};
}

}  // namespace

EncodedKey key_from_json(const Json& json, Format format, std::optional<Curve> curve) {
  const Document key(json, "the key");
  key.require_groth16("protocol", {"groth16", "groth"});
  if (key.has_any({"vk_alpha_1", "vk_alfa_1", "IC"})) {
    key.require_format(format, "snarkjs");
    return snarkjs_key(key, curve);
  }
  key.require_groth16("scheme", {"g16"});
  if (key.has_any({"gamma_abc"})) {
    key.require_format(format, "ZoKrates");
    return zokrates_key(key, curve);
  }
  if (!key.has_any({"G1"}))
    key.refuse(R"(is no Groth16 key of snarkjs, ZoKrates or gnark: it has no "IC", "gamma_abc" or "G1")");
  key.require_format(format, "gnark");
  return gnark_key(key, curve, encoding_of(format));
}

JsonProof::JsonProof(const Json& document, Format format, const CurveSpec& curve)
    : document_(document), proof_(document.find("proof")) {
  if (document.kind == Json::Kind::array) {
    if (format != Format::snarkjs)
      fail_parse("the proof is a list, as Solidity calldata is, not a file of " +
                 std::string(name(encoding_of(format))));
    read_calldata(curve);
    return;
  }
  if (proof_ == nullptr) proof_ = &document;
  if (proof_->kind == Json::Kind::text) {
    if (format == Format::snarkjs)
      fail_parse("the proof is a string; one in hex needs its key read as gnark's or arkworks'");
    const std::optional<ByteVector> bytes = bytes_from_hex(proof_->text);
    if (!bytes) fail_parse("a binary proof must be a string of hex bytes");
    points = proof_from_binary(*bytes, curve, encoding_of(format));
    return;
  }

  const Document proof(*proof_, "the proof");
  proof.require_groth16("protocol", {"groth16", "groth"});
  if (proof.has_any({"pi_a", "pi_b", "pi_c"})) {
    proof.require_format(format, "snarkjs");
    points = listed_proof(proof, curve, "pi_a", "pi_b", "pi_c");
  } else if (proof.has_any({"Ar", "Bs", "Krs"})) {
    proof.require_format(format, "gnark");
    points = gnark_proof(proof, {curve, encoding_of(format)});
  } else {
    const Document file(document, "the proof");
    file.require_groth16("scheme", {"g16"});
    if (!proof.has_any({"a"}))
      proof.refuse(R"(is no Groth16 proof of snarkjs, ZoKrates or gnark: it has no "pi_a", "a" or "Ar")");
    proof.require_format(format, "ZoKrates");
    points = listed_proof(proof, file.curve(curve.id), "a", "b", "c");
    is_from_zokrates_ = true;
  }
}

// What snarkjs's exportSolidityCallData gives, between brackets.
void JsonProof::read_calldata(const CurveSpec& curve) {
  const std::vector<Json>& parts = document_.children;
  if (parts.size() != 4 || std::ranges::count(parts, Json::Kind::array, &Json::kind) != 4)
    fail_parse("the proof is a list, but not Solidity calldata, which is [A],[B],[C],[INPUTS]");
  const JsonPoints reader(curve, Encoding::standard);
  points.a = reader.from_list(parts[0], Group::g1, "A");
  points.b = reader.from_list(parts[1], Group::g2, "B", JsonPoints::FirstPart::imaginary);
  points.c = reader.from_list(parts[2], Group::g1, "C");
}

// Beside a proof of snarkjs, "inputs" is the usual name for the prover's own, so only ZoKrates' counts.
const Json& JsonProof::own_inputs() const {
  if (document_.kind == Json::Kind::array) return document_.children.back();
  const Names names{"publicSignals", "pub_signals", "public_signals"};
  const Document job(document_, "the job");
  const Json* inputs = job.find(names);
  if (proof_->kind == Json::Kind::object)
    inputs = job.agreed(inputs, Document(*proof_, "the proof").find(names));
  if (is_from_zokrates_) inputs = job.agreed(inputs, job.find({"inputs"}));
  if (inputs == nullptr) {
    job.refuse(std::string(is_from_zokrates_ ? R"(has no "inputs")" : R"(has no "publicSignals")") +
               "; it is a proof without its public inputs");
  }
  return *inputs;
}

}  // namespace pairlane::detail
