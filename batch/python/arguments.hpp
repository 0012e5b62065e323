// Converts Python objects to the structures of the C interface.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>

#include <memory>
#include <string>
#include <vector>

#include "batch/c/conversions.hpp"

namespace pairlane::python {

namespace nb = nanobind;

using WeightBits = std::optional<unsigned>;

struct KeptPoint {
  std::shared_ptr<const pairlane_point> point;
};

struct Groth16Key {
  std::shared_ptr<pairlane_groth16_key> handle;
};

struct KzgSetup {
  std::shared_ptr<pairlane_kzg_setup> handle;
};

inline const pairlane_kzg_setup* handle_of(const KzgSetup* setup) {
  return setup != nullptr ? setup->handle.get() : nullptr;
}

auto without_gil(const auto& work) {
  const nb::gil_scoped_release others_may_run;
  return work();
}

// The converted values point into objects that this class keeps, so that no other thread can free or change
// them while the GIL is released. An object of the wrong type raises TypeError.
class Arguments {
 public:
  pairlane_bytes bytes(nb::handle object) {
    if (!is_bytes(object)) refuse(object, "bytes");
    const nb::object& fixed = objects_.emplace_back(nb::steal(PyBytes_FromObject(object.ptr())));
    if (!fixed.is_valid()) throw nb::python_error();
    return {reinterpret_cast<const std::uint8_t*>(PyBytes_AsString(fixed.ptr())),
            static_cast<std::size_t>(PyBytes_Size(fixed.ptr()))};
  }

  pairlane_bytes text_or_bytes(nb::handle object) {
    return bytes(nb::isinstance<nb::str>(object) ? object.attr("encode")() : nb::borrow(object));
  }

  const pairlane_point* kept_point(nb::handle object) {
    if (!nb::isinstance<KeptPoint>(object)) refuse(object, "a Point");
    return nb::cast<const KeptPoint&>(objects_.emplace_back(nb::borrow(object))).point.get();
  }

  pairlane_point_view point(nb::handle object) {
    if (!nb::isinstance<KeptPoint>(object)) return {bytes(object), nullptr};
    return {{}, kept_point(object)};
  }

  pairlane_point_pair pair(nb::handle object) {
    const nb::tuple two = fields(object, 2, "a pair (g1, g2)");
    return {point(two[0]), point(two[1])};
  }

  pairlane_job job(nb::handle object) {
    if (is_bytes(object)) return {nullptr, 0, bytes(object)};
    if (is_mapping(object)) refuse(object, "pairs or calldata");  // or {} would be the empty product
    const auto& pairs = each(object, &Arguments::pair, "pair");
    return {pairs.data(), pairs.size(), {}};
  }

  pairlane_msm_job msm_job(nb::handle object) {
    if (is_bytes(object)) return {nullptr, 0, bytes(object)};
    if (is_mapping(object)) refuse(object, "terms or calldata");
    const auto& terms = each(object, &Arguments::term, "term");
    return {terms.data(), terms.size(), {}};
  }

  bls::Suite suite(nb::handle dst, const std::optional<std::string>& scheme, std::optional<int> keys,
                   bool uncompressed_signatures, const char* curve = nullptr, const char* encoding = nullptr,
                   const std::optional<std::string>& hash = {}) {
    if (keys) c::group_of(*keys);  // throws for 0, which would pass for the default
    return c::suite_of({text_or_bytes(dst), scheme ? scheme->c_str() : nullptr, keys.value_or(0),
                        uncompressed_signatures ? 1 : 0, curve, encoding, hash ? hash->c_str() : nullptr});
  }

  bls::SignatureView signature_view(nb::handle object) {
    const pairlane_point_view view = point(object);
    if (view.kept == nullptr) return c::bytes_of(view.encoded);
    return std::visit([](const auto& kept) { return bls::SignatureView(kept); }, view.kept->point);
  }

  bls::Item possession(nb::handle object) {
    const nb::tuple two = fields(object, 2, "(key, proof)");
    return {c::key_of(point(two[0])), {}, signature_view(two[1])};
  }

  bls::Item signature(nb::handle object) {
    constexpr const char* kShape = "(keys, message, signature) or ([(keys, message), ...], signature)";
    const nb::tuple all = fields(object, 0, kShape);
    if (all.size() != 2 && all.size() != 3) refuse(object, kShape, " of " + std::to_string(all.size()));
    const auto& parts =
        each(all.size() == 2 ? nb::object(all[0]) : nb::make_tuple(nb::make_tuple(all[0], all[1])),
             &Arguments::part, "part");
    return {c::item_of({parts.data(), parts.size(), {}}).parts, signature_view(all[all.size() - 1])};
  }

  // The content of a file, or the dict that its JSON parses to.
  pairlane_bytes json_object(nb::handle object) {
    return nb::isinstance<nb::dict>(object) ? to_json(object) : json_text(object, "a dict");
  }

  // A proof and its inputs, or a job that holds both, or that job twice. Its other members need not be JSON.
  pairlane_groth16_proof proof(nb::handle object) {
    const bool is_job =
        nb::isinstance<nb::dict>(object) || nb::isinstance<nb::str>(object) || is_bytes(object);
    if (!is_job) {
      const nb::tuple two = fields(object, 2, "(proof, public inputs), or a job that holds both");
      if (!nb::handle(two[0]).is(two[1])) return {json_object(two[0]), inputs(two[1])};
      object = objects_.emplace_back(two[0]);
    }
    if (nb::isinstance<nb::dict>(object) && nb::borrow<nb::dict>(object).contains("proof") &&
        nb::borrow<nb::dict>(object).contains("publicSignals"))
      return {json_object(object["proof"]), inputs(object["publicSignals"])};
    const pairlane_bytes file = json_object(object);
    return {file, file};
  }

  pairlane_kzg_opening opening(nb::handle object) {
    const nb::tuple four = fields(object, 4, "(commitment, z, y, proof)");
    return {bytes(four[0]), bytes(four[1]), bytes(four[2]), bytes(four[3])};
  }

  pairlane_blob_proof blob_proof(nb::handle object) {
    const nb::tuple three = fields(object, 3, "(blob, commitment, proof)");
    return {bytes(three[0]), bytes(three[1]), bytes(three[2])};
  }

  pairlane_cell_proof cell_proof(nb::handle object) {
    const nb::tuple four = fields(object, 4, "(commitment, index, cell, proof)");
    return {bytes(four[0]), index(four[1]), bytes(four[2]), bytes(four[3])};
  }

  pairlane_committed_blob committed_blob(nb::handle object) {
    const nb::tuple two = fields(object, 2, "(blob, commitment)");
    return {bytes(two[0]), bytes(two[1])};
  }

  pairlane_blob_and_point blob_and_point(nb::handle object) {
    const nb::tuple two = fields(object, 2, "(blob, z)");
    return {bytes(two[0]), bytes(two[1])};
  }

  pairlane_some_cells some_cells(nb::handle object) {
    const auto& cells = each(is_mapping(object) ? object.attr("items")() : nb::borrow(object),
                             &Arguments::indexed_cell, "cell");
    return {cells.data(), cells.size()};
  }

  // Converts each element. The TypeError for a bad one names it by `noun` and index.
  template <class T>
  const std::vector<T>& each(nb::handle iterable, T (Arguments::*convert)(nb::handle),
                             const std::string& noun = "item") {
    const auto all = std::make_shared<std::vector<T>>();
    arrays_.push_back(all);
    for (const nb::handle item : elements(iterable, "an iterable of " + noun + 's')) {
      try {
        all->push_back((this->*convert)(item));
      } catch (const nb::builtin_exception& misuse) {
        throw nb::type_error((noun + ' ' + std::to_string(all->size()) + ": " + misuse.what()).c_str());
      }
    }
    return *all;
  }

 private:
  static bool is_bytes(nb::handle object) { return PyObject_CheckBuffer(object.ptr()) != 0; }
  static bool is_mapping(nb::handle object) {
    if (nb::isinstance<nb::tuple>(object) || nb::isinstance<nb::list>(object)) return false;
    return nb::isinstance(object, nb::module_::import_("collections.abc").attr("Mapping"));
  }

  [[noreturn]] static void refuse(nb::handle object, const std::string& wanted,
                                  const std::string& detail = "") {
    throw nb::type_error(
        ("expected " + wanted + ", not this " + nb::inst_name(object).c_str() + detail).c_str());
  }

  static nb::tuple elements(nb::handle object, const std::string& shape) {
    if (is_bytes(object) || nb::isinstance<nb::str>(object) || !nb::isinstance<nb::iterable>(object))
      refuse(object, shape);
    return nb::tuple(object);
  }

  // Unpacks `count` elements, or any number if it is 0. Mappings and sets are rejected, as order matters.
  static nb::tuple fields(nb::handle object, std::size_t count, const std::string& shape) {
    if (is_mapping(object) || PyAnySet_Check(object.ptr())) refuse(object, shape);
    nb::tuple all = elements(object, shape);
    if (count > 0 && all.size() != count) refuse(object, shape, " of " + std::to_string(all.size()));
    return all;
  }

  pairlane_bytes json_text(nb::handle object, const std::string& parsed_form) {
    if (!is_bytes(object) && !nb::isinstance<nb::str>(object)) refuse(object, parsed_form + " or its JSON");
    return text_or_bytes(object);
  }

  // None is rapidsnark's null.
  pairlane_bytes inputs(nb::handle object) {
    const bool is_list = nb::isinstance<nb::list>(object) || nb::isinstance<nb::tuple>(object);
    return is_list || object.is_none() ? to_json(object) : json_text(object, "a list");
  }

  pairlane_bytes to_json(nb::handle object) try {
    return text_or_bytes(nb::module_::import_("json").attr("dumps")(object));
  } catch (const nb::python_error& error) {
    if (!error.matches(PyExc_TypeError)) throw;
    throw nb::type_error(nb::str(error.value()).c_str());  // so that each() names its place
  }

  pairlane_bytes scalar(nb::handle object) try {
    return bytes(nb::isinstance<nb::int_>(object) ? object.attr("to_bytes")(32, "big") : nb::borrow(object));
  } catch (const nb::python_error& error) {
    if (!error.matches(PyExc_OverflowError)) throw;
    refuse(object, "a scalar from 0 to 2**256 - 1");
  }

  // One that is negative or too large is its job's error, and no other's.
  static std::uint64_t index(nb::handle object) {
    if (PyIndex_Check(object.ptr()) == 0) refuse(object, "an index");
    const Py_ssize_t clipped = PyNumber_AsSsize_t(object.ptr(), nullptr);
    if (PyErr_Occurred() != nullptr) throw nb::python_error();
    return static_cast<std::uint64_t>(clipped);
  }

  pairlane_indexed_cell indexed_cell(nb::handle object) {
    const nb::tuple two = fields(object, 2, "(index, cell)");
    return {index(two[0]), bytes(two[1])};
  }

  pairlane_msm_term term(nb::handle object) {
    const nb::tuple two = fields(object, 2, "a term (point, scalar)");
    return {point(two[0]), scalar(two[1])};
  }

  pairlane_bls_part part(nb::handle object) {
    const nb::tuple two = fields(object, 2, "(keys, message)");
    const bool is_one_key = is_bytes(two[0]) || nb::isinstance<KeptPoint>(two[0]);
    const auto& keys =
        each(is_one_key ? nb::make_tuple(two[0]) : nb::object(two[0]), &Arguments::point, "key");
    return {keys.data(), keys.size(), bytes(two[1])};
  }

  std::vector<nb::object> objects_;
  std::vector<std::shared_ptr<void>> arrays_;
};

}  // namespace pairlane::python
