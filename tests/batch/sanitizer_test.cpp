// The sanitizers spare the backends' kernels (tests/kernels.ignore), but must still see a buffer that is too
// short.
#include <gmock/gmock.h>

#ifdef __has_feature
#if __has_feature(address_sanitizer)
#include <sanitizer/asan_interface.h>
#include <unistd.h>

#include <vector>

#include "batch/pairing/loops.hpp"
#include "batch/points/points.hpp"
#include "batch/points/sums.hpp"

namespace {
constexpr int kCaught = 42;
bool fault_is_planted = false;
}  // namespace

// Ends the process before ASan spends a second on naming its frames.
extern "C" void __asan_on_error() {
  if (fault_is_planted) _exit(kCaught);
}

namespace pairlane::core {
namespace {

void plant_fault() {
  fault_is_planted = true;
  __sanitizer_set_report_path("stderr");
}

TEST(Sanitizer, SeesAPointThatIsOneWordShortInEveryBackend) {
  for (const CurveSpec& curve : curve_specs()) {
    for (const Backend& backend : curve.backends) {
      if (!cpu_has(backend.needs)) continue;
      SCOPED_TRACE(testing::Message() << curve.name << " on " << backend.name);
      const auto copy = [&](const Word* from, Word* to) {
        const Sum sum{{&from, 1}, to};
        backend.ops().g1.sum({&sum, 1});
      };
      std::vector<Word> whole(curve.g1_generator.begin(), curve.g1_generator.end());
      std::vector<Word> cut(whole.begin(), whole.end() - 1);
      copy(whole.data(), whole.data());
      EXPECT_EXIT((plant_fault(), copy(cut.data(), whole.data())), testing::ExitedWithCode(kCaught), "");
      EXPECT_EXIT((plant_fault(), copy(whole.data(), cut.data())), testing::ExitedWithCode(kCaught), "");
    }
  }
}

TEST(Sanitizer, AssertsThePreconditionsOfBatch) {
  using namespace detail;
  const Context context = Context::single(curve_specs().front().id);
  const PointRef walker = generator(context.curve, context.curve.walker);
  PointState point = PointState::from_valid(walker);
  Arena arena;
  EXPECT_DEATH(PointSums(context, context.curve.evaluated(), arena).add(walker), "group");
  EXPECT_DEATH(MillerLoops(context, 1).add(walker, point, nullptr), "group");
  EXPECT_DEATH(deduplicate(context, {&point, 1}), "comparing");
}

}  // namespace
}  // namespace pairlane::core
#endif
#endif
