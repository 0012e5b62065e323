#include "core/backend/cpu.hpp"

#include <gtest/gtest.h>

#include <string>

namespace pairlane::core {
namespace {

std::string names(Features features) {
  std::string text;
  for (const auto& [feature, name] : kFeatures) {
    if ((features >> static_cast<unsigned>(feature) & 1) != 0)
      text.append(text.empty() ? "" : " ").append(name);
  }
  return text;
}

// Each has PCLMULQDQ, OSXSAVE and AVX in leaf 1. No vendor is asked for, so Hygon's Dhyana is read as Zen is.
constexpr unsigned kLeaf1 = 0x18000002;
constexpr CpuReport kZen{kLeaf1, 0x209c01a9, 0, 0x07};
constexpr CpuReport kSkylakeServer{kLeaf1, 0xd39ffffb, 0x18, 0x2ff};
constexpr CpuReport kIceLakeServer{kLeaf1, 0xf3bfb7ef, 0x40417f5e, 0x2e7};

TEST(Cpu, HasWhatItsReportSays) {
  EXPECT_EQ(names(features_of({})), "sse2");
  EXPECT_EQ(names(features_of(kZen)), "sse2 avx2 adx pclmulqdq");
  EXPECT_EQ(names(features_of(kSkylakeServer)), "sse2 avx2 adx avx512f pclmulqdq");
  EXPECT_EQ(names(features_of(kIceLakeServer)), names(~0U));
}

TEST(Cpu, LacksTheRegistersThatTheSystemDoesNotSave) {
  CpuReport report = kIceLakeServer;
  report.xcr0 = 0x07;
  EXPECT_EQ(names(features_of(report)), "sse2 avx2 adx pclmulqdq vpclmulqdq");
  report.xcr0 = 0x03;
  EXPECT_EQ(names(features_of(report)), "sse2 adx pclmulqdq");
}

TEST(Cpu, IsCappedByName) {
  EXPECT_EQ(names(features_within("sse2")), "sse2");
  EXPECT_EQ(names(features_within("avx2")), "sse2 avx2 adx pclmulqdq vpclmulqdq");
  EXPECT_EQ(names(features_within("avx512f")),
            "sse2 avx2 adx avx512f pclmulqdq vpclmulqdq avx512-vpclmulqdq");
  EXPECT_EQ(names(features_within("")), names(~0U));
  EXPECT_THROW(features_within("avx3"), std::invalid_argument);
}

}  // namespace
}  // namespace pairlane::core
