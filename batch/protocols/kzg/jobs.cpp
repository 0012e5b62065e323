// What the jobs on blobs and cells share.
#include "batch/protocols/kzg/blobs.hpp"
#include "batch/support/text.hpp"

namespace pairlane::detail {

MaybeError check_length(Bytes bytes, size_t length, std::string_view subject) {
  if (bytes.size() == length) return std::nullopt;
  return Error{ErrorCode::bad_length, std::string(subject) + " has " + counted(bytes.size(), "byte") +
                                          ", not " + std::to_string(length)};
}

MaybeError check_index(int index) {
  if (index >= 0 && index < static_cast<int>(kExtendedRows)) return std::nullopt;
  return Error{ErrorCode::bad_input,
               "the cell's index is not from 0 to " + std::to_string(kExtendedRows - 1)};
}

MaybeError read_elements(const CurveSpec& curve, Bytes bytes, Scalars out, std::string_view subject) {
  if (MaybeError error = check_length(bytes, out.size() * kScalarBytes, subject)) return error;
  const Scalar256& r = curve.scalars->value;
  for (size_t i = 0; i < out.size(); ++i) {
    out[i] = from_big_endian(&bytes[i * kScalarBytes]);
    if (out[i].word[3] < r.word[3] || out[i] < r) continue;
    return diagnose_scalar(bytes.first(kScalarBytes),
                           "field element " + std::to_string(i) + " of " + std::string(subject));
  }
  return std::nullopt;
}

// Eight fill the lanes of every step, and share the memory traffic of the tables.
std::vector<Answer> answer_in_groups(
    const Context& context, Jobs jobs,
    const std::function<void(const Context&, Jobs, std::span<Answer>)>& work) {
  constexpr size_t kMostInGroup = 8;
  std::vector<Answer> answers(jobs.size());
  const size_t teams = jobs.size() < context.threads() ? 1 : context.threads();
  const size_t groups = teams * divide_up(jobs.size(), teams * kMostInGroup);
  const auto run = [&](const Context& own, size_t k) {
    work(own, part_of(jobs, k, groups), part_of(std::span(answers), k, groups));
  };
  if (teams > 1) context.run_apart(groups, run);
  for (size_t k = 0; teams == 1 && k < groups; ++k) run(context, k);
  return answers;
}

}  // namespace pairlane::detail
