// Times mcl. It is built once for each curve, since mcl fixes the size of a field element at compile time.
#include <algorithm>
#include <array>
#include <iostream>
#include <mcl/bn.hpp>
#include <stdexcept>
#include <string_view>

#include "bench/runners/runner.hpp"

namespace pairlane::bench {
namespace {

constexpr bool kIsBn254 = MCL_FP_BIT == 256;
constexpr std::string_view kCurve = kIsBn254 ? "bn254" : "bls12-381";
constexpr std::size_t kFpBytes = MCL_FP_BIT / 8;
constexpr std::size_t kPairBytes = 6 * kFpBytes;

void require(bool condition, const char* complaint) {
  if (!condition) throw std::runtime_error(complaint);
}

mcl::Fp decode_fp(const std::uint8_t* big_endian) {
  std::array<std::uint8_t, kFpBytes> little_endian;
  std::reverse_copy(big_endian, big_endian + kFpBytes, little_endian.begin());
  mcl::Fp x;
  bool below_p = false;
  x.setArray(&below_p, little_endian.data(), kFpBytes);
  require(below_p, "a coordinate is p or more");
  return x;
}

mcl::Fp2 decode_fp2(const std::uint8_t* bytes) { return {decode_fp(bytes + kFpBytes), decode_fp(bytes)}; }

/// `set` tests the curve equation and the subgroup.
void decode(mcl::G1& p, const std::uint8_t* bytes) {
  bool valid = false;
  p.set(&valid, decode_fp(bytes), decode_fp(bytes + kFpBytes));
  require(valid, "bad G1 point");
}

void decode(mcl::G2& q, const std::uint8_t* bytes) {
  bool valid = false;
  q.set(&valid, decode_fp2(bytes), decode_fp2(bytes + 2 * kFpBytes));
  require(valid, "bad G2 point");
}

/// pairlane puts the tower's highest coefficient first and is big-endian: mcl's bytes, reversed.
std::string encode(const auto& element) {
  std::array<std::uint8_t, 12 * kFpBytes> buffer;
  const auto bytes = std::span(buffer).first(element.serialize(buffer.data(), buffer.size()));
  std::reverse(bytes.begin(), bytes.end());
  return to_hex(bytes);
}

template <class Point>
void time_msm(const std::vector<Row>& rows) {
  std::vector<std::vector<Point>> points(rows.size());
  std::vector<std::vector<mcl::Fr>> scalars(rows.size());
  for (std::size_t job = 0; job < rows.size(); ++job) {
    for (std::size_t k = 0; k < rows[job].size(); k += 2) {
      decode(points[job].emplace_back(), rows[job][k].data());
      scalars[job].emplace_back().setStr(to_hex(rows[job][k + 1]), 16);
    }
  }
  std::vector<Point> sums(rows.size());
  const auto pass = [&] {
    for (std::size_t job = 0; job < rows.size(); ++job) {
      if (points[job].size() == 1) {
        Point::mul(sums[job], points[job].front(), scalars[job].front());
      } else {
        Point::mulVec(sums[job], points[job].data(), scalars[job].data(), points[job].size());
      }
    }
  };
  serve(rows.size(), pass, [&](std::size_t job) {
    sums[job].normalize();
    return encode(sums[job].x) + encode(sums[job].y);
  });
}

void time_pairings(const Workload& workload) {
  require(workload.curve == kCurve, "built for another curve");
  require(workload.points != Points::prepared && workload.threads == 1, "unsupported workload");
  const std::size_t jobs = workload.jobs(kPairBytes);
  const std::size_t pairs = workload.pairs_per_job;
  std::vector<mcl::G1> p(jobs * pairs);
  std::vector<mcl::G2> q(jobs * pairs);
  std::vector<mcl::Fp12> values(jobs);

  const auto decode_all = [&] {
    for (std::size_t i = 0; i < p.size(); ++i) {
      decode(p[i], &workload.input[i * kPairBytes]);
      decode(q[i], &workload.input[i * kPairBytes + 2 * kFpBytes]);
    }
  };
  const auto pass = [&] {
    if (workload.points == Points::encoded) decode_all();
    for (std::size_t job = 0; job < jobs; ++job) {
      if (pairs == 1) {
        mcl::pairing(values[job], p[job], q[job]);
      } else {
        mcl::millerLoopVec(values[job], &p[job * pairs], &q[job * pairs], pairs);
        mcl::finalExp(values[job], values[job]);
      }
    }
  };
  const auto answer = [&](std::size_t job) -> std::string {
    if (workload.operation == Operation::check) return values[job].isOne() ? "true" : "false";
    return encode(values[job]);
  };

  if (workload.points == Points::validated) decode_all();
  serve(jobs, pass, answer);
}

void run(std::span<char* const> arguments) {
  mcl::initPairing(kIsBn254 ? mcl::BN_SNARK1 : mcl::BLS12_381);
  // Where it may not generate code, mcl falls back to slower arithmetic without a word.
  require(mcl::fp::isEnableJIT(), "mcl cannot run its generated code here");
  if (arguments.size() != 3) return time_pairings(read_workload(arguments));
  const std::vector<Row> rows = read_rows(arguments[1]);
  std::string_view(arguments[2]) == "g1" ? time_msm<mcl::G1>(rows) : time_msm<mcl::G2>(rows);
}

}  // namespace
}  // namespace pairlane::bench

int main(int argc, char** argv) try {
  pairlane::bench::run({argv + 1, argv + argc});
} catch (const std::exception& error) {
  std::cerr << argv[0] << ": " << error.what() << '\n';
  return 2;
}
