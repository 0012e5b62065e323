// A table whose every operation runs while a Guard lives.
#pragma once

#include "core/backend/ops.hpp"

namespace pairlane::core {

template <class Guard, const PairingOps& kPlain>
class GuardedOps {
  // The call is through a pointer that the compiler cannot see, so no arithmetic moves across the guard.
  template <auto kFunction, class Result, class... Arguments>
  static Result call(Arguments... arguments) {
    const Guard guard;
    return opaque(kFunction)(arguments...);
  }

  template <class Result, class... Arguments>
  using Pointer = Result (*)(Arguments...);

  template <auto kFunction, class Result, class... Arguments>
  static constexpr Pointer<Result, Arguments...> wrap(Pointer<Result, Arguments...> function) {
    return function != nullptr ? call<kFunction, Result, Arguments...> : nullptr;
  }

  template <auto kFunction>
  static constexpr auto kGuarded = wrap<kFunction>(kFunction);

  template <GroupOps PairingOps::*kGroup>
  static constexpr GroupOps kGuardedGroup{
      kGuarded<(kPlain.*kGroup).check_curve>, kGuarded<(kPlain.*kGroup).check_subgroup>,
      kGuarded<(kPlain.*kGroup).decompress>, kGuarded<(kPlain.*kGroup).sum>,
      kGuarded<(kPlain.*kGroup).multiply>};

 public:
  static_assert(kPlain.g1.multi_scalar == nullptr, "the operations of protocols are not wrapped");
  static constexpr PairingOps kOps{
      .lanes = kPlain.lanes,
      .scratch_bytes = kPlain.scratch_bytes,
      .g1 = kGuardedGroup<&PairingOps::g1>,
      .g2 = kGuardedGroup<&PairingOps::g2>,
      .prepare = kGuarded<kPlain.prepare>,
      .miller = kGuarded<kPlain.miller>,
      .multiply = kGuarded<kPlain.multiply>,
      .final_exponentiation = kGuarded<kPlain.final_exponentiation>,
      .gt_power = kGuarded<kPlain.gt_power>,
      .is_in_gt = kGuarded<kPlain.is_in_gt>,
      .iterate = kGuarded<kPlain.iterate>,
  };
};

}  // namespace pairlane::core
