// The two checks of the C example, from C++: in process, or by the daemon that the argument names.
#include <array>
#include <iostream>
#include <pairlane/pairlane.hpp>
#ifdef WITH_CLIENT
#include <pairlane/client.hpp>
#endif

int main([[maybe_unused]] int argc, [[maybe_unused]] char** argv) try {
#ifdef WITH_CLIENT
  const pairlane::Client checker({.servers = {argv + 1, argv + argc}});
#else
  const pairlane::Engine checker;
#endif
  const std::array<std::uint8_t, 192> good{};
  std::array<std::uint8_t, 192> bad{};
  bad[63] = 1;
  const std::array jobs{pairlane::Job::packed(good), pairlane::Job::packed(bad)};
  for (const auto& verdict : checker.check(pairlane::Curve::bn254, jobs))
    std::cout << (verdict.ok() ? (verdict.value() ? "true" : "false") : name(verdict.error().code)) << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
