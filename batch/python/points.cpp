// The classes Point and SecretKey.
#include "batch/python/results.hpp"

namespace pairlane::python {
namespace {

using namespace nb::literals;  // NOLINT(google-build-using-namespace)

KeptPoint kept(pairlane_point point) { return {std::make_shared<const pairlane_point>(std::move(point))}; }

KeptPoint sum(nb::handle points) {
  Arguments held;
  const auto& terms = held.each(points, &Arguments::kept_point, "point");
  return nb::cast<KeptPoint>(
      to_list(make(pairlane_results_free, pairlane_point_sum, terms.data(), terms.size()))[0]);
}

KeptPoint negated(const KeptPoint& point) {
  return std::visit([](const auto& any) { return kept({-any}); }, point.point->point);
}

nb::object encode(const KeptPoint& point, const char* encoding, bool compressed) {
  return to_list(
      make(pairlane_results_free, pairlane_point_encode, point.point.get(), encoding, compressed ? 1 : 0))[0];
}

// The secret is read in place, so that no copy of it is made.
bls::SecretKey read_secret(nb::handle secret, const auto& read) {
  Py_buffer view{};
  if (PyObject_GetBuffer(secret.ptr(), &view, PyBUF_SIMPLE) != 0) throw nb::python_error();
  const std::unique_ptr<Py_buffer, decltype(&PyBuffer_Release)> holder(&view, PyBuffer_Release);
  return value_of(
      read(Bytes(static_cast<const std::uint8_t*>(view.buf), static_cast<std::size_t>(view.len))));
}

bls::SecretKey derive(nb::handle seed, int keys, nb::handle info) {
  Arguments held;
  const Bytes its_info = c::bytes_of(held.bytes(info));
  return read_secret(seed,
                     [&](Bytes bytes) { return bls::SecretKey::derive(bytes, c::group_of(keys), its_info); });
}

bls::SecretKey decode(nb::handle secret, int keys) {
  return read_secret(secret, [&](Bytes bytes) { return bls::SecretKey::decode(bytes, c::group_of(keys)); });
}

nb::bytearray encode_secret(const bls::SecretKey& key) {
  const SecretBytes bytes = key.encode();
  return nb::bytearray(bytes.data(), bytes.size());
}

nb::bytes sign(const bls::SecretKey& key, nb::handle message, nb::handle dst,
               const std::optional<std::string>& scheme, bool compressed) {
  Arguments held;
  const Bytes bytes = c::bytes_of(held.bytes(message));
  const bls::Suite suite = held.suite(dst, scheme, {}, false);
  return to_bytes(without_gil(
      [&] { return key.sign(bytes, suite, compressed ? Form::compressed : Form::uncompressed); }));
}

}  // namespace

void define_point(nb::module_& module) {
  const auto add = [](const KeptPoint& a, const KeptPoint& b) { return sum(nb::make_tuple(a, b)); };
  const auto equal = [](const KeptPoint& a, const KeptPoint& b) { return a.point->point == b.point->point; };
  nb::class_<KeptPoint>(module, "Point", "A validated point, from decode.")
      .def_static("sum", sum, "points"_a, "The sum of one or more points of one curve and group.")
      .def("encode", encode, "encoding"_a = "standard", nb::kw_only(), "compressed"_a = false, "Its bytes.")
      .def("__add__", add, nb::is_operator())
      .def(
          "__sub__", [add](const KeptPoint& a, const KeptPoint& b) { return add(a, negated(b)); },
          nb::is_operator())
      .def("__neg__", negated)
      .def("__eq__", equal, nb::is_operator())
      .def("__hash__", [](const KeptPoint& point) { return nb::hash(encode(point, "standard", false)); });
}

void define_secret_key(nb::module_& module) {
  using bls::SecretKey;
  const auto keys = "keys"_a = 1;
  nb::class_<SecretKey>(module, "SecretKey",
                        "A BLS key, which is wiped when it is freed. `keys` is its group.")
      .def_static(
          "generate", [](int group) { return SecretKey::generate(c::group_of(group)); }, nb::kw_only(), keys,
          "From the operating system's randomness.")
      .def_static("derive", derive, "seed"_a, nb::kw_only(), keys, "info"_a = nb::bytes(""),
                  "The draft's KeyGen, from at least 32 secret and random bytes.")
      .def_static("decode", decode, "secret"_a, nb::kw_only(), keys, "From 32 big-endian bytes.")
      .def("encode", encode_secret, "Those bytes, which are the caller's to clear.")
      .def(
          "public_key", [](const SecretKey& key) { return to_bytes(key.public_key()); },
          "The bytes of its public key.")
      .def("sign", sign, "message"_a, nb::kw_only(), "dst"_a = nb::bytes(""), "scheme"_a = nb::none(),
           "compressed"_a = true, "The bytes of its signature.")
      .def(
          "prove_possession", [](const SecretKey& key) { return to_bytes(key.prove_possession()); },
          "The bytes of its proof of possession.");
}

}  // namespace pairlane::python
