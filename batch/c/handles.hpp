// What the C interface's handles hold, and the boundary that no exception crosses.
#pragma once

#include <memory>
#include <stdexcept>
#include <variant>

#include "pairlane/flat.h"
#include "pairlane/pairlane.hpp"

// NOLINTBEGIN(readability-identifier-naming): the names are C's
struct pairlane_engine {
  pairlane::Engine engine;
};

struct pairlane_batcher {
  pairlane::Batcher batcher;
};

struct pairlane_secret_key {
  pairlane::bls::SecretKey key;
};

struct pairlane_point {
  std::variant<pairlane::G1, pairlane::G2> point;
  std::variant<std::monostate, pairlane::PreparedG1, pairlane::PreparedG2> prepared = {};
};

struct pairlane_results {
  std::vector<std::variant<bool, std::vector<std::uint8_t>, pairlane_point, pairlane::Error>> entries;
};

struct pairlane_key_table {
  pairlane::bls::KeyTable table;
};

struct pairlane_groth16_key {
  pairlane::groth16::Format format;
  pairlane::Curve curve;
  pairlane::groth16::Key key;
};

struct pairlane_kzg_setup {
  pairlane::kzg::Setup setup;
};
// NOLINTEND(readability-identifier-naming)

namespace pairlane::c {

// Turns the current exception, which may be an Error, into a status and the text of pairlane_last_error().
pairlane_status failure() noexcept;

// Stores the result of `make` in a new handle at `*out`, and turns any exception into a status.
template <class Handle, class Make>
pairlane_status guarded(Handle** out, const Make& make) noexcept try {
  if (out == nullptr) throw std::invalid_argument("the pointer for the output is NULL");
  *out = nullptr;
  *out = std::make_unique<Handle>(make()).release();
  return PAIRLANE_OK;
} catch (...) {
  return failure();
}

}  // namespace pairlane::c
