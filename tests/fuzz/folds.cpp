// A fold gives the verdicts and errors of exact checks, on batches in which some items are false, repeated,
// mixed with others, damaged or just outside a subgroup.
#include <map>

#include "tests/fuzz/fuzz.hpp"
#include "tests/support/samples.hpp"
#include "tests/support/small_orders.hpp"

namespace pairlane::test {
namespace {

constexpr std::size_t kMostItems = 120;  // enough for batch tests in both groups, with either weights

// The items that are off by -1, 0 and 1.
const Samples& samples_of(const std::string& workload, int offset) {
  static std::map<std::pair<std::string, int>, Samples> made;
  return made.try_emplace({workload, offset}, workload, kMostItems, [offset](std::size_t) { return offset; })
      .first->second;
}

template <Group kGroup>
void add_part_if_valid(ByteVector& token, unsigned order, int multiple) {
  if (Point<kGroup>::decode(Curve::bls12_381, token).ok()) add_part<kGroup>(token, order, multiple);
}

void change(const std::string& workload, std::vector<Samples::Row>& rows, Choices& input) {
  const std::size_t item = input.byte() % rows.size();
  const std::size_t column = input.byte() % rows[item].size();
  const unsigned detail = input.byte();
  const int sign = detail % 2 == 0 ? 1 : -1;
  ByteVector& token = rows[item][column];
  switch (input.byte() % 6) {
    case 0:
      rows[item] = samples_of(workload, sign).rows[item];
      break;
    case 1:
      rows[item] = rows[detail % rows.size()];
      break;
    case 2:
      token = rows[detail % rows.size()][column];
      break;
    case 3:
      token[detail % token.size()] ^= 1 << input.byte() % 8;
      break;
    case 4:  // infinity, if it is a point
      std::fill(token.begin() + 1, token.end(), 0);
      token.front() = samples_of(workload, 0).curve == Curve::bls12_381 ? (token.front() & 0x80) | 0x40 : 0;
      break;
    default:
      add_part_if_valid<Group::g1>(token, detail % 4 < 2 ? 3 : 11, sign);
      add_part_if_valid<Group::g2>(token, 13, sign);
  }
}

}  // namespace

void fuzz(Choices input) {
  const std::string workload = input.one_of(kWorkloads);
  const Samples& samples = samples_of(workload, 0);
  const Weights weights = input.byte() % 4 == 0 ? Weights::bits128 : Weights::bits64;
  const unsigned threads = 1 + input.byte() % 2;
  const unsigned calls = input.byte() % 4 == 0 ? 3 : 1;
  std::vector<Samples::Row> rows(samples.rows.begin(), samples.rows.begin() + 1 + input.byte() % kMostItems);
  for (std::size_t left = kMostItems; left > 0 && !input.rest().empty(); --left)
    change(workload, rows, input);

  // The second call finds keys that recur, and the third finds them in the cache.
  const Engine engine({.threads = threads, .cache_bytes = 1 << 20});
  const detail::Context context = detail::Access::context(engine, detail::spec_of(samples.curve));
  const std::vector<Result<bool>> exact = samples.verify(context.without_cache(), rows, Weights::none);
  for (unsigned left = calls; left > 0; --left)
    require(samples.verify(context, rows, weights) == exact, "a fold agrees with exact checks");
}

}  // namespace pairlane::test
