// The curves and their backends, with the templates erased.
#pragma once

#include <array>
#include <atomic>
#include <span>
#include <string_view>

#include "core/backend/cpu.hpp"
#include "core/backend/ops.hpp"
#include "core/curve/description.hpp"

namespace pairlane::core {

enum class Health : std::uint8_t { untested, passed, failed };

// What a backend is best at: whole batches, one job, or one chain of dependent products.
enum class Shape : std::uint8_t { vertical, horizontal, scalar };

// Short pieces of work that stand for the rest: in GT, G2 and G1, and one chain of products in Fp.
enum class Trial : std::uint8_t { gt, g2, g1, chain };

struct Backend {
  std::string_view name;
  Shape shape;
  Feature needs;
  const PairingOps& (*ops)();
  // Roughly the microseconds of one pass, whether of one pairing or of a full vector.
  unsigned cost;
  mutable std::atomic<Health> health = Health::untested;
  mutable std::array<std::atomic<unsigned>, 4> trial_nanoseconds = {};  // 0 until measured
  mutable std::atomic<unsigned> calibrations = 0;
};

struct CurveSpec : CurveDescription {
  // The best for batches comes first. A name that several have means the first that this CPU can run.
  std::span<const Backend> backends;
};

// Those that were built.
std::span<const CurveSpec> curve_specs();

}  // namespace pairlane::core
