// Any backend gives what `portable` does, with weights or without, on jobs whose points recur, cancel or are
// bad.
#include <deque>
#include <map>

#include "tests/fuzz/fuzz.hpp"

namespace pairlane::test {
namespace {

using ByteVector = std::vector<std::uint8_t>;

// One byte chooses a multiple from -8 to 7, or that the next four give one, and now and then a bit to flip.
template <class AnyPoint>
ByteVector draw_point(Curve curve, Choices& input) {
  static std::map<std::pair<Curve, unsigned>, ByteVector> multiples;
  const unsigned choice = input.byte();
  ByteVector& known = multiples[{curve, choice % 16}];
  if (known.empty())
    known =
        (AnyPoint::generator(curve).multiply(choice % 16) - AnyPoint::generator(curve).multiply(8)).encode();
  ByteVector bytes = choice / 64 == 2 ? AnyPoint::generator(curve).multiply(input.take(4)).encode() : known;
  if (choice >= 0xe0 && curve == Curve::bls12_381)
    bytes = AnyPoint::decode(curve, bytes).value().encode(Encoding::standard, Form::compressed);
  if (choice >= 0xf0) {
    const std::size_t place = input.byte() % bytes.size();
    bytes[place] ^= 1 << input.byte() % 8;
  }
  return bytes;
}

}  // namespace

void fuzz(Choices input) {
  // Mostly the two curves that people use, and the others with fewer pairs.
  const Curve curve = input.one_of(input.byte() < 0xe0 ? curves().first(2) : curves()).curve;
  const std::size_t most_pairs = curve <= Curve::bls12_381 ? 40 : 4;
  const Engine engine({.threads = 1, .backend = std::string(input.one_of(backends(curve)))});
  const Engine reference({.threads = 1, .backend = "portable"});

  std::deque<ByteVector> points;
  std::vector<std::vector<Pair>> lists;
  while (!input.rest().empty() && points.size() < 2 * most_pairs && lists.size() < most_pairs) {
    std::vector<Pair>& pairs = lists.emplace_back();
    for (unsigned left = input.byte() % 4; left > 0; --left) {
      const ByteVector& p = points.emplace_back(draw_point<G1>(curve, input));
      pairs.push_back({p, points.emplace_back(draw_point<G2>(curve, input))});
    }
  }
  const std::vector<Job> jobs(lists.begin(), lists.end());
  const std::vector<Result<Gt>> products = reference.product(curve, jobs);
  require(engine.product(curve, jobs) == products, "backends agree");
  const std::vector<Result<bool>> verdicts = engine.check_randomized(curve, jobs);
  for (std::size_t k = 0; k < jobs.size(); ++k)
    require(verdicts[k] ==
                (products[k].ok() ? Result(products[k].value().is_one()) : Result<bool>(products[k].error())),
            "a fold agrees");
}

}  // namespace pairlane::test
