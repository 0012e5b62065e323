// Jobs on random blobs, under Ethereum's setup. In a sample, an index is a token of one byte.
#include "batch/samples/makers.hpp"
#include "batch/support/hex.hpp"

namespace pairlane::detail {
namespace {

using kzg::kCellsPerExtBlob;

class BlobSampler : public Sampler {
 public:
  BlobSampler(const Engine& engine, const Recipe& recipe) : engine_(engine), recipe_(recipe) {}

  // A job that ends with a proof becomes false, and no other can.
  void shift(Sample& sample, int offset) const override {
    if (recipe_.protocol->answer_bytes == nullptr)
      shift_point(recipe_.curve, Group::g1, Form::compressed, sample.back(), offset);
  }

  [[nodiscard]] Parameters parameters(Weights weights) const override {
    return parameters_of(*recipe_.protocol, SetupPoints::ethereum(), weights);
  }

  void add_job(const Sample& sample, Records& jobs) const override {
    for (size_t k = 0; k < sample.size(); ++k) {
      const auto field = static_cast<unsigned>(k % recipe_.protocol->job_fields.size());
      sample[k].size() == 1 ? jobs.add_index(field, sample[k].front()) : jobs.add(field, sample[k]);
    }
    jobs.close();
  }

  void append_line(const Sample& sample, std::string& text) const override {
    for (const ByteVector& token : sample) {
      if (token.size() == 1) text += std::to_string(token.front());
      if (token.size() != 1) append_hex(text, token);
      text += &token == &sample.back() ? '\n' : ' ';
    }
  }

 protected:
  [[nodiscard]] std::vector<ByteVector> blobs(std::uint64_t first, size_t count) const {
    std::vector<ByteVector> all(count);
    for (ByteVector& blob : all) {
      for (Draws draws(recipe_, first++); blob.size() < kzg::kBytesPerBlob;)
        std::ranges::copy(draws.scalar().encode(), std::back_inserter(blob));
    }
    return all;
  }

  static std::vector<BytesView> views_of(const std::vector<ByteVector>& blobs) {
    return {blobs.begin(), blobs.end()};
  }

  [[nodiscard]] const Engine& engine() const { return engine_; }
  [[nodiscard]] const Recipe& recipe() const { return recipe_; }

 private:
  const Engine& engine_;
  Recipe recipe_;
};

// BLOB, and then whichever of Z, COMMITMENT and PROOF the protocol has.
class Blobs : public BlobSampler {
 public:
  using BlobSampler::BlobSampler;

  [[nodiscard]] std::vector<Sample> make(std::uint64_t first, size_t count) const override {
    const auto has = [&](std::string_view field) {
      return std::ranges::count(recipe().protocol->job_fields, field) > 0;
    };
    const std::vector<ByteVector> all = blobs(first, count);
    std::vector<Sample> samples(count);
    for (size_t k = 0; k < count; ++k) {
      samples[k] = {all[k]};
      if (has("z")) samples[k].push_back(to_token(Draws(recipe(), ~(first + k)).scalar()));
    }
    if (has("commitment")) append(samples, kzg::blob_to_kzg_commitment(engine(), views_of(all)));
    if (has("proof")) {
      std::vector<kzg::CommittedBlob> jobs(count);
      for (size_t k = 0; k < count; ++k) jobs[k] = {samples[k][0], samples[k][1]};
      append(samples, kzg::compute_blob_kzg_proof(engine(), jobs));
    }
    return samples;
  }

 private:
  static void append(std::vector<Sample>& samples, const std::vector<Result<kzg::Proof>>& points) {
    for (size_t k = 0; k < samples.size(); ++k) samples[k].push_back(copy_of(points[k].value()));
  }
};

// COMMITMENT INDEX CELL PROOF, blob after blob.
class Cells : public BlobSampler {
 public:
  using BlobSampler::BlobSampler;

  [[nodiscard]] std::vector<Sample> make(std::uint64_t first, size_t count) const override {
    const size_t skipped = first % kCellsPerExtBlob;
    const std::vector<ByteVector> all =
        blobs(first / kCellsPerExtBlob, divide_up(skipped + count, kCellsPerExtBlob));
    const auto commitments = kzg::blob_to_kzg_commitment(engine(), views_of(all));
    const auto extended = kzg::compute_cells_and_kzg_proofs(engine(), views_of(all));
    std::vector<Sample> samples;
    for (size_t k = skipped; k < skipped + count; ++k) {
      const auto& [cells, proofs] = extended[k / kCellsPerExtBlob].value();
      const auto index = static_cast<std::uint8_t>(k % kCellsPerExtBlob);
      samples.push_back({copy_of(commitments[k / kCellsPerExtBlob].value()),
                         {index},
                         copy_of(cells[index]),
                         copy_of(proofs[index])});
    }
    return samples;
  }
};

// INDEX CELL, for a random half of a blob's cells.
class Recoveries : public BlobSampler {
 public:
  using BlobSampler::BlobSampler;

  [[nodiscard]] std::vector<Sample> make(std::uint64_t first, size_t count) const override {
    const std::vector<ByteVector> all = blobs(first, count);
    std::vector<Sample> samples;
    for (const auto& cells : kzg::compute_cells(engine(), views_of(all))) {
      Draws draws(recipe(), ~first++);
      Sample& sample = samples.emplace_back();
      // Knuth's selection sampling.
      for (size_t index = 0, wanted = kCellsPerExtBlob / 2; wanted > 0; ++index) {
        if (draws.word() % (kCellsPerExtBlob - index) >= wanted) continue;
        sample.insert(sample.end(), {{static_cast<std::uint8_t>(index)}, copy_of(cells.value()[index])});
        --wanted;
      }
    }
    return samples;
  }
};

}  // namespace

std::unique_ptr<Sampler> sample_blobs(const Engine& engine, const Recipe& recipe) {
  return std::make_unique<Blobs>(engine, recipe);
}

std::unique_ptr<Sampler> sample_cells(const Engine& engine, const Recipe& recipe) {
  return std::make_unique<Cells>(engine, recipe);
}

std::unique_ptr<Sampler> sample_recoveries(const Engine& engine, const Recipe& recipe) {
  return std::make_unique<Recoveries>(engine, recipe);
}

}  // namespace pairlane::detail
