#include "batch/protocols/records.hpp"

#include <algorithm>
#include <stdexcept>

namespace pairlane::detail {

void Records::own() {
  ByteVector all;
  all.reserve(count_bytes(fields_));
  for (Field& field : fields_)
    field.bytes = {all.insert(all.end(), field.bytes.begin(), field.bytes.end()), field.bytes.size()};
  kept_.clear();
  keep(std::move(all));
}

void Records::close(Error error) {
  set_error(size(), std::move(error));
  close();
}

Record Records::operator[](std::size_t job) const {
  return Record(fields_).first(ends_[job]).subspan(job == 0 ? 0 : ends_[job - 1]);
}

const Error* Records::error(std::size_t job) const {
  const auto found = errors_.find(job);
  return found != errors_.end() ? &found->second : nullptr;
}

std::vector<Answer> Records::answer(
    const std::function<std::vector<Answer>(std::span<const Record>)>& run) const {
  std::vector<Record> valid;
  for (std::size_t job = 0; job < size(); ++job) {
    if (error(job) == nullptr) valid.push_back((*this)[job]);
  }
  std::vector<Answer> computed = valid.empty() ? std::vector<Answer>() : run(valid);
  if (computed.size() != valid.size()) throw std::logic_error("the answers are not one for each job");
  if (errors_.empty()) return computed;

  std::vector<Answer> answers(size());
  auto next = computed.begin();
  for (std::size_t job = 0; job < size(); ++job)
    answers[job] = error(job) != nullptr ? *error(job) : std::move(*next++);
  return answers;
}

std::size_t count_bytes(Record record) {
  std::size_t bytes = 0;
  for (const Field& field : record) bytes += field.bytes.size();
  return bytes;
}

std::vector<Answer> to_answers(const std::vector<Result<bool>>& verdicts) {
  std::vector<Answer> answers(verdicts.size());
  std::ranges::transform(verdicts, answers.begin(), [](const Result<bool>& verdict) {
    return verdict.ok() ? Answer(verdict.value()) : verdict.error();
  });
  return answers;
}

}  // namespace pairlane::detail
