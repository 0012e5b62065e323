#include "core/codec/codec.hpp"

#include <algorithm>
#include <cstring>

namespace pairlane::core {
namespace {

// What the flags of a point say.
struct Marks {
  bool compressed, infinity, larger;
};

// ZCash's flags are a bit each. gnark's two bits are a number, which is 0 for any uncompressed point.
// arkworks has no flag for compression, and marks the larger y in both forms.
constexpr unsigned kZcashCompressed = 0x80;
constexpr unsigned kZcashLarger = 0x20;
constexpr unsigned kGnarkSmaller = 0x80;
constexpr unsigned kGnarkLarger = 0xc0;
constexpr unsigned kArkworksLarger = 0x80;
constexpr unsigned kInfinity = 0x40;

constexpr size_t kEip2537ElementBytes = 64;

Word big_endian(Word word) {
  return std::endian::native == std::endian::big ? word : __builtin_bswap64(word);
}

void read_element(const CurveDescription& curve, const std::uint8_t* bytes, Word* words) {
  size_t left = curve.element_bytes;
  for (; left >= sizeof(Word); left -= sizeof(Word)) {
    Word word = 0;
    std::memcpy(&word, bytes + left - sizeof(Word), sizeof(Word));
    *words++ = big_endian(word);
  }
  if (left > 0) *words = 0;
  for (size_t i = 0; i < left; ++i) *words = *words << 8 | bytes[i];
}

// For an element that fills its words.
void reverse_bytes(const CurveDescription& curve, Word* words) {
  std::reverse(words, words + curve.element_words);
  for (Word& word : std::span(words, curve.element_words)) word = __builtin_bswap64(word);
}

void write_element(const CurveDescription& curve, const Word* words, std::uint8_t* bytes) {
  size_t left = curve.element_bytes;
  for (; left >= sizeof(Word); left -= sizeof(Word)) {
    const Word word = big_endian(*words++);
    std::memcpy(bytes + left - sizeof(Word), &word, sizeof(Word));
  }
  for (size_t i = 0; i < left; ++i) bytes[left - 1 - i] = static_cast<std::uint8_t>(*words >> (8 * i));
}

Flags flags_of(const CurveDescription& curve, Encoding encoding) {
  if (encoding == Encoding::eip2537) return Flags::none;
  if (curve.zcash_flags) return Flags::zcash;
  if (encoding == Encoding::standard) return Flags::none;
  return encoding == Encoding::gnark ? Flags::gnark : Flags::arkworks;
}

unsigned flag_mask(Flags flags) { return flags == Flags::zcash ? 0xe0 : 0xc0; }

Marks read_marks(Flags flags, unsigned bits, bool compressed) {
  if (flags == Flags::gnark) return {bits != 0, bits == kInfinity, bits == kGnarkLarger};
  if (flags == Flags::arkworks) return {compressed, (bits & kInfinity) != 0, (bits & kArkworksLarger) != 0};
  return {(bits & kZcashCompressed) != 0, (bits & kInfinity) != 0, (bits & kZcashLarger) != 0};
}

// The last two are masks, so that nothing branches on the point.
Word write_marks(Flags flags, bool compressed, Word infinity, Word larger) {
  if (flags == Flags::arkworks) return (kInfinity & infinity) | (kArkworksLarger & larger);
  if (flags == Flags::gnark)
    return compressed ? (kInfinity & infinity) | (kGnarkSmaller & ~infinity) | (kGnarkLarger & larger) : 0;
  return (kInfinity & infinity) | (compressed ? kZcashCompressed | (kZcashLarger & larger) : 0);
}

DecodeError check_marks(Flags flags, Marks marks, bool compressed, bool rest_is_zero) {
  if (marks.compressed != compressed)
    return compressed ? DecodeError::compression_flag_clear : DecodeError::compression_flag_set;
  if (marks.infinity)
    return rest_is_zero && !marks.larger ? DecodeError::none : DecodeError::infinity_with_other_bits;
  if (compressed || flags == Flags::gnark) return DecodeError::none;
  if (marks.larger && flags == Flags::zcash) return DecodeError::sign_flag_set;
  return rest_is_zero ? DecodeError::zero_without_infinity_flag : DecodeError::none;
}

}  // namespace

PointCodec::PointCodec(const CurveDescription& curve, Group group, Encoding encoding)
    : curve_(curve),
      parts_(curve.coordinate_parts(group)),
      padding_(encoding == Encoding::eip2537 ? kEip2537ElementBytes - curve.element_bytes : 0),
      flags_(flags_of(curve, encoding)),
      real_part_first_(encoding == Encoding::eip2537 || little_endian()) {}

size_t PointCodec::size(Form form) const {
  if (form == Form::uncompressed) return 2 * parts_ * element_size();
  return form == Form::compressed && flags_ != Flags::none ? parts_ * element_size() : 0;
}

size_t PointCodec::word_offset(size_t index) const {
  return (real_part_first_ ? index : index ^ (parts_ - 1)) * curve_.element_words;
}

Decoded PointCodec::decode(Bytes bytes, Word* point) const {
  const bool compressed = flags_ != Flags::none && bytes.size() == size(Form::compressed);
  if (!compressed && bytes.size() != size(Form::uncompressed)) return {DecodeError::length};

  const size_t elements = compressed ? parts_ : 2 * parts_;
  const size_t words = 2 * parts_ * curve_.element_words;
  std::fill_n(point, words, 0);
  unsigned padding = 0;
  for (size_t k = 0; k < elements; ++k) {
    const Bytes element = bytes.subspan(k * element_size(), element_size());
    for (const std::uint8_t byte : element.first(padding_)) padding |= byte;
    read_element(curve_, &element[padding_], point + word_offset(k));
    if (little_endian()) reverse_bytes(curve_, point + word_offset(k));
  }
  if (padding != 0) return {DecodeError::padding};

  Marks marks{};
  if (flags_ != Flags::none) {
    const unsigned mask = flag_mask(flags_);
    marks = read_marks(flags_, (little_endian() ? bytes.back() : bytes.front()) & mask, compressed);
    const size_t flagged = word_offset(little_endian() ? elements - 1 : 0);
    point[flagged + curve_.element_words - 1] &= ~(Word{mask} << (curve_.element_bytes - 1) % 8 * 8);
    const DecodeError error = check_marks(flags_, marks, compressed, all_zero(point, words));
    if (error != DecodeError::none) return {error};
  }
  if (!curve_.are_canonical(point, elements)) return {DecodeError::not_canonical};
  if (!compressed || marks.infinity) return {};
  return {DecodeError::none, marks.larger ? MissingY::larger : MissingY::smaller};
}

void PointCodec::encode(const Word* point, Form form, std::uint8_t* out) const {
  std::fill_n(out, size(form), 0);
  for (size_t k = 0; k < size(form) / element_size(); ++k) {
    std::uint8_t* const element = out + k * element_size() + padding_;
    write_element(curve_, point + word_offset(k), element);
    if (little_endian()) std::reverse(element, element + curve_.element_bytes);
  }
  if (flags_ == Flags::none) return;
  const size_t coordinate_words = parts_ * curve_.element_words;
  const Word marks =
      write_marks(flags_, form == Form::compressed, mask_of(all_zero(point, 2 * coordinate_words)),
                  mask_of(curve_.is_larger(point + coordinate_words, parts_)));
  out[little_endian() ? size(form) - 1 : 0] |= static_cast<std::uint8_t>(marks);
}

DecodeError decode_gt(const CurveDescription& curve, Bytes bytes, Word* value) {
  if (bytes.size() != curve.gt_parts * curve.element_bytes) return DecodeError::length;
  for (size_t k = 0; k < curve.gt_parts; ++k) {
    read_element(curve, &bytes[(curve.gt_parts - 1 - k) * curve.element_bytes],
                 value + k * curve.element_words);
  }
  return curve.are_canonical(value, curve.gt_parts) ? DecodeError::none : DecodeError::not_canonical;
}

void encode_gt(const CurveDescription& curve, const Word* value, std::uint8_t* out) {
  for (size_t k = 0; k < curve.gt_parts; ++k) {
    write_element(curve, value + k * curve.element_words,
                  out + (curve.gt_parts - 1 - k) * curve.element_bytes);
  }
}

}  // namespace pairlane::core
