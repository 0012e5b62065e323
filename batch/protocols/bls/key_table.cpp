#include "pairlane/key_table.hpp"

#include <bit>

#include "batch/points/subgroup.hpp"
#include "batch/protocols/bls/key_store.hpp"
#include "batch/protocols/fields.hpp"
#include "batch/support/text.hpp"

namespace pairlane {
namespace detail {

KeyStore::KeyStore(Group key_group)
    : curve(spec_of(Curve::bls12_381)),
      group(key_group),
      words_(curve.point_words(group)),
      infinity_(words_) {
  require_group(group);
}

void KeyStore::resize(size_t size) {
  while (blocks_.size() * kBlockKeys < size)
    blocks_.push_back(std::make_unique_for_overwrite<Word[]>(kBlockKeys * words_));
  size_ = size;
}

Error KeyStore::explain(size_t index, const std::string& subject) const {
  return {ErrorCode::bad_input,
          subject + " has the index " + std::to_string(index) +
              (index < size_ ? ", where its table refused a key"
                             : ", and its table has " + counted(size_, "key")),
          {},
          group};
}

namespace {

// A table serves calls with weights of 128 bits, and may be made by any number of calls below 2^32.
constexpr unsigned kBatchTestBits = 160;

std::map<size_t, Error> fill(const Context& context, const KeyStore& store, size_t first,
                             std::span<const Bytes> keys) {
  std::vector<PointState> points(keys.size());
  std::ranges::transform(keys, points.begin(), PointState::from_bytes);
  require_compressed(store.curve, store.group, points);
  Arena arena;
  validate(context, store.group, Encoding::standard, points, arena, kBatchTestBits);

  std::map<size_t, Error> errors;
  for (size_t index = first; const PointState& point : points) {
    if (point.error() != DecodeError::none) {
      errors.emplace(index, diagnose_compressed(context, store.group, point, "the key"));
    } else if (is_infinity(store.curve, point.point)) {
      errors.emplace(index, Error{ErrorCode::bad_input, "the key is infinity", {}, store.group});
    }
    const PointRef kept = point.is_in_subgroup() ? point.point : store.key(store.size());
    std::ranges::copy(words_of(store.curve, kept), store.slot(index++));
  }
  return errors;
}

Result<std::vector<bls::KeyView>> select_bits(Bytes bits, size_t count, const auto& key_at) {
  const size_t bytes = divide_up(count, 8);
  if (bits.size() != bytes || (count % 8 != 0 && bits.back() >> count % 8 != 0)) {
    const bool is_bitlist = bits.size() == count / 8 + 1 && bits.back() >> count % 8 == 1;
    const std::string cause = bits.size() != bytes ? "has " + counted(bits.size(), "byte") + ", not the " +
                                                         std::to_string(bytes) + " of "
                                                   : "has a bit set beyond its ";
    return Error{bits.size() != bytes ? ErrorCode::bad_length : ErrorCode::bad_encoding,
                 "the bitfield " + cause + counted(count, "key") +
                     (is_bitlist ? "; if it is an SSZ Bitlist, remove its closing bit" : "")};
  }
  std::vector<bls::KeyView> keys;
  for (size_t k = 0; k < bytes; ++k) {
    for (unsigned rest = bits[k]; rest != 0; rest &= rest - 1)
      keys.push_back(key_at(8 * k + static_cast<size_t>(std::countr_zero(rest))));
  }
  return keys;
}

}  // namespace
}  // namespace detail

namespace bls {

KeyTable::KeyTable(Group group) : store_(std::make_unique<detail::KeyStore>(group)) {}
KeyTable::KeyTable(KeyTable&& other) noexcept = default;
KeyTable& KeyTable::operator=(KeyTable&& other) noexcept = default;
KeyTable::~KeyTable() = default;

std::map<std::size_t, Error> KeyTable::append(const Engine& engine, std::span<const Bytes> keys) {
  const detail::Context context = detail::Access::context(engine, store_->curve);
  const std::size_t first = size();
  std::vector<std::map<std::size_t, Error>> errors(context.count_batches(keys.size()));
  store_->resize(first + keys.size());
  try {
    context.run_apart(errors.size(), [&](const detail::Context& own, std::size_t k) {
      const std::span<const Bytes> some = detail::part_of(keys, k, errors.size());
      errors[k] =
          detail::fill(own, *store_, first + static_cast<std::size_t>(some.data() - keys.data()), some);
    });
  } catch (...) {
    store_->resize(first);
    throw;
  }
  for (auto& some : std::span(errors).subspan(1)) errors.front().merge(some);
  return std::move(errors.front());
}

std::size_t KeyTable::size() const { return store_->size(); }
Group KeyTable::group() const { return store_->group; }

KeyView KeyTable::operator[](std::size_t index) const& {
  return KeyView(detail::StoredKey{store_.get(), index});
}

Result<std::vector<KeyView>> KeyTable::select(Bytes bits) const& {
  return detail::select_bits(bits, size(), [this](std::size_t k) { return (*this)[k]; });
}

Result<std::vector<KeyView>> KeyTable::select(Bytes bits, std::span<const std::uint32_t> committee) const& {
  return detail::select_bits(bits, committee.size(), [&](std::size_t k) { return (*this)[committee[k]]; });
}

}  // namespace bls
}  // namespace pairlane
