#include "tests/support/samples.hpp"

#include <algorithm>
#include <random>

#include "batch/api/calls.hpp"
#include "batch/points/hash_to_curve.hpp"
#include "batch/samples/sampler.hpp"

namespace pairlane::test {
namespace {

using Token = Samples::Token;
using Row = Samples::Row;

constexpr std::uint64_t kTau = 0x123456789;

// What the library's samplers do not make: items that share points, and openings under a setup of their own.
class Maker {
 public:
  explicit Maker(Curve curve) : g1_(G1::generator(curve)), g2_(G2::generator(curve)) {}

  // Below r.
  Token scalar() {
    Token bytes(32);
    std::ranges::generate(bytes, [&] { return static_cast<std::uint8_t>(random_()); });
    bytes[0] &= 0x1f;
    return bytes;
  }

  Row signature(std::uint64_t secret, const Token& message, int offset) {
    const Bytes text = message;
    if (message != last_message_)
      last_hash_ =
          bls::hash_to_g2(engine_, {&text, 1}, "BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_").front();
    last_message_ = message;
    return {compressed(g1_.multiply(secret)), message,
            compressed(shifted(last_hash_.multiply(secret), offset))};
  }

  Row signature_on_bn254(std::uint64_t secret, int offset) {
    const Token message = scalar();
    const detail::Context context = detail::Context::single(Curve::bn254);
    detail::Arena arena;
    const auto hashes = hash_to_curve(context, Group::g1, std::array{Bytes(message)},
                                      detail::expander_of({.curve = Curve::bn254}, Group::g1), arena);
    const auto hash = detail::Access::make<G1>(Curve::bn254, words_of(context.curve, hashes[0]));
    return {g2_.multiply(secret).encode(), message, shifted(hash.multiply(secret), offset).encode()};
  }

  // The logarithms are 2 to 9 in this order, and then 1 and -kTau.
  [[nodiscard]] Row committing_key() const {
    Row key;
    for (std::uint64_t k = 2; k <= 9; ++k)
      key.push_back(k >= 3 && k <= 5 ? g2_.multiply(k).encode() : g1_.multiply(k).encode());
    key.insert(key.end(), {g2_.encode(), (-g2_.multiply(kTau)).encode()});
    return key;
  }

  // Only its proof of knowledge is off.
  Row committed_proof(int offset) {
    const auto number = [](std::uint64_t value) { return Scalar(Curve::bn254, value); };
    const auto draw = [&] { return Scalar::reduce(Curve::bn254, scalar()); };
    const Scalar a = draw();
    const Scalar b = draw();
    const Scalar d = draw();
    const std::array x{draw(), draw()};
    const G1 commitment = g1_.multiply(d.encode());
    Token uniform(48);
    detail::Expander("bsb22-commitment").expand(x[0].encode(), uniform, commitment.encode());
    const Scalar sum = number(6) + number(7) * x[0] + number(8) * x[1] +
                       number(9) * Scalar::reduce(Curve::bn254, uniform) + d;
    const Scalar c = (a * b - number(6) - number(4) * sum) * number(5).inverse();
    return {g1_.multiply(a.encode()).encode(),
            g2_.multiply(b.encode()).encode(),
            g1_.multiply(c.encode()).encode(),
            copy_of(x[0].encode()),
            copy_of(x[1].encode()),
            commitment.encode(),
            shifted(commitment.multiply(kTau), offset).encode()};
  }

  [[nodiscard]] Row setup() const { return {compressed(g2_.multiply(kTau))}; }

  Row opening(int offset) {
    const G1 proof = g1_.multiply(random_());
    const Token z = scalar();
    const Token y = scalar();
    return {compressed(shifted(g1_.multiply(y) + proof.multiply(kTau) - proof.multiply(z), offset)), z, y,
            compressed(proof)};
  }

  Row check(bool shares, int offset) {
    const G1 p = g1_.multiply(random_());
    const G2 q = shares ? g2_ : g2_.multiply(random_());
    const std::uint64_t factor = random_();
    return {shifted(p.multiply(factor), offset).encode(), q.encode(), (-p).encode(),
            q.multiply(factor).encode()};
  }

 private:
  static Token compressed(const auto& point) { return point.encode(Encoding::standard, Form::compressed); }

  template <Group kGroup>
  static Point<kGroup> shifted(const Point<kGroup>& point, int offset) {
    if (offset == 0) return point;
    const auto step =
        Point<kGroup>::generator(point.curve()).multiply(static_cast<std::uint64_t>(std::abs(offset)));
    return offset > 0 ? point + step : point - step;
  }

  const Engine engine_{{.threads = 1}};
  const G1 g1_;
  const G2 g2_;
  std::mt19937_64 random_{
      1};  // NOLINT(cert-msc32-c,cert-msc51-cpp): the samples are to be the same each time
  Token last_message_;
  G2 last_hash_ = g2_;
};

void take_from_sampler(Samples& samples, const detail::Recipe& recipe, std::size_t count,
                       const std::function<int(std::size_t)>& offset) {
  const Engine engine({.threads = 1});
  const auto sampler = sample_kind(*recipe.protocol).sampler(engine, recipe);
  samples.rows = sampler->make(0, count);
  for (std::size_t k = 0; k < count; ++k) sampler->shift(samples.rows[k], offset(k));
  const detail::Parameters parameters = sampler->parameters(Weights::none);
  for (const detail::Field& field : parameters.record()) {
    if (!field.bytes.empty()) samples.head.push_back(copy_of(field.bytes));
  }
}

}  // namespace

Samples::Samples(std::string name, std::size_t count, const std::function<int(std::size_t)>& offset)
    : workload(std::move(name)),
      curve(workload.find("bn254") != std::string::npos || workload == "groth16-commitment" ||
                    workload.starts_with("check")
                ? Curve::bn254
                : Curve::bls12_381) {
  if (std::ranges::count(kWorkloads, workload) == 0)
    throw std::invalid_argument("there is no workload " + workload);
  Maker maker(curve);
  if (workload == "bls" || workload == "bls-keys-in-g2" || workload == "bls-bn254") {
    take_from_sampler(*this, {&detail::kBls, curve, 1, workload == "bls" ? Group::g1 : Group::g2}, count,
                      offset);
  } else if (workload == "bls-bn254-same-key") {
    for (std::size_t k = 0; k < count; ++k) rows.push_back(maker.signature_on_bn254(7, offset(k)));
  } else if (workload.starts_with("bls")) {
    const bool is_same_key = workload == "bls-same-key";
    Token message;
    for (std::size_t k = 0; k < count; ++k) {
      if (is_same_key || k % 128 == 0) message = maker.scalar();
      rows.push_back(maker.signature(is_same_key ? 7 : 1000 + k, message, offset(k)));
    }
  } else if (workload.starts_with("groth16")) {
    if (workload == "groth16-commitment") {
      head = maker.committing_key();
      for (std::size_t k = 0; k < count; ++k) rows.push_back(maker.committed_proof(offset(k)));
    } else {
      take_from_sampler(*this, {&detail::kGroth16, curve, 2}, count, offset);
    }
    prepared_key_ = groth16::Key::prepare(Engine({.threads = 1}), key()).value();
  } else if (workload == "kzg") {
    for (std::size_t k = 0; k < count; ++k) rows.push_back(maker.opening(offset(k)));
    head = maker.setup();
    prepared_setup_ =
        detail::kKzg.prepare(detail::Context::single(curve), detail::parameters_of(head[0], Weights::none));
  } else {
    for (std::size_t k = 0; k < count; ++k)
      rows.push_back(maker.check(workload == "check-shared", offset(k)));
  }
}

groth16::EncodedKey Samples::key() const {
  groth16::EncodedKey key{curve,
                          Encoding::standard,
                          head.at(0),
                          head.at(1),
                          head.at(2),
                          head.at(3),
                          {head.begin() + 4, head.end()}};
  if (workload == "groth16-commitment") {
    key.ic.resize(4);
    key.commitment_keys = {{{1}, head.at(8), head.at(9)}};
  }
  return key;
}

std::vector<bls::Item> Samples::signatures(std::span<const Row> some) {
  std::vector<bls::Item> items;
  for (const Row& row : some) items.emplace_back(row[0], row[1], row[2]);
  return items;
}

std::vector<groth16::Proof> Samples::proofs(std::span<const Row> some) {
  std::vector<groth16::Proof> items;
  for (const Row& row : some) {
    items.push_back({row[0], row[1], row[2], {row[3], row[4]}});
    if (row.size() == 5) continue;
    items.back().commitments = {row[5]};
    items.back().commitment_pok = row[6];
  }
  return items;
}

std::vector<kzg::Opening> Samples::openings(std::span<const Row> some) {
  std::vector<kzg::Opening> items;
  for (const Row& row : some) items.push_back({row[0], row[1], row[2], row[3]});
  return items;
}

std::vector<Result<bool>> Samples::verify(const detail::Context& context, std::span<const Row> some,
                                          Weights weights) const {
  if (workload.starts_with("bls")) return verify_signatures(context, suite(), signatures(some), weights);
  if (prepared_key_)
    return verify_proofs(context, detail::Access::prepared(*prepared_key_), proofs(some), weights);
  if (prepared_setup_) {
    detail::Records jobs;
    for (const kzg::Opening& opening : openings(some))
      add_job({&detail::kKzg, curve, Encoding::standard, weights}, opening, jobs);
    std::vector<Result<bool>> verdicts;
    for (const detail::Answer& answer : jobs.answer([&](auto valid) {
           return prepared_setup_->run(context, {detail::kKzg, valid, weights});
         }))
      verdicts.push_back(std::holds_alternative<bool>(answer) ? Result(std::get<bool>(answer))
                                                              : std::get<Error>(answer));
    return verdicts;
  }
  std::vector<std::array<Pair, 2>> pairs;
  for (const Row& row : some) pairs.push_back({Pair{row[0], row[1]}, Pair{row[2], row[3]}});
  const std::vector<Job> jobs(pairs.begin(), pairs.end());
  return detail::answer<bool, Job>(context, jobs, Encoding::standard, weights);
}

}  // namespace pairlane::test
