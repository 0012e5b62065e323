#include "batch/samples/sampler.hpp"

#include <stdexcept>

#include "batch/samples/makers.hpp"
#include "batch/support/hex.hpp"
#include "core/codec/codec.hpp"

namespace pairlane::detail {
namespace {

// A kind has no default, so a protocol that is left out does not compile.
constexpr std::array<SampleKind, kProtocols.size()> kKinds{{
    {kPair, "pair", 1, sample_pairs},
    {kProduct, "pair", 2, sample_pairs},
    {kCheck, "pair", 2, sample_pairs},
    {kBls, "message", 1, sample_bls},
    {kGroth16, "input", 2, sample_groth16},
    {kKzg, "", 1, sample_kzg},
    {kMsm, "term", 128, sample_msm},
    {kBlob, "", 1, sample_blobs, 64},
    {kCell, "", 1, sample_cells, 4},
    {kBlobCommit, "", 1, sample_blobs, 256},
    {kBlobProve, "", 1, sample_blobs, 256},
    {kBlobOpen, "", 1, sample_blobs, 256},
    {kBlobCells, "", 1, sample_blobs, 512},
    {kBlobRecover, "", 1, sample_recoveries, 512},
}};

template <Group kGroup>
ByteVector shifted(Curve curve, Form form, Bytes encoded, int offset) {
  Point<kGroup> point = Point<kGroup>::decode(curve, encoded).value();
  const Point<kGroup> step = offset > 0 ? Point<kGroup>::generator(curve) : -Point<kGroup>::generator(curve);
  for (int left = std::abs(offset); left > 0; --left) point = point + step;
  return point.encode(Encoding::standard, form);
}

}  // namespace

// Compares names and not addresses, as the command and its plug-in each have a copy of the table.
const SampleKind& sample_kind(const Protocol& protocol) {
  for (const SampleKind& kind : kKinds) {
    if (kind.protocol.name == protocol.name) return kind;
  }
  throw std::logic_error("the protocol is not in the table");
}

void Sampler::append_line(const Sample& sample, std::string& text) const {
  for (const ByteVector& token : sample) {
    append_hex(text, token);
    text += &token == &sample.back() ? '\n' : ' ';
  }
}

void PointTokens::compute() const {
  const size_t words = context_.curve.point_words(group_);
  std::vector<Word> points(tokens_.size() * words);
  std::vector<SumOfMultiples> sums(tokens_.size());
  for (size_t k = 0; k < sums.size(); ++k) sums[k] = {tokens_[k].second, &points[k * words]};
  sum_multiples_var(context_, group_, sums);

  const core::PointCodec codec(context_.curve, group_, Encoding::standard);
  for (size_t k = 0; k < sums.size(); ++k) {
    ByteVector& token = *tokens_[k].first;
    token.resize(codec.size(form_));
    codec.encode(sums[k].out, form_, token.data());
  }
}

void shift_point(Curve curve, Group group, Form form, ByteVector& point, int offset) {
  if (offset != 0)
    point = (group == Group::g1 ? shifted<Group::g1> : shifted<Group::g2>)(curve, form, point, offset);
}

}  // namespace pairlane::detail
