#include "service/cli/commands/claim_lines.hpp"

#include "batch/support/text.hpp"

namespace pairlane::service {
namespace {

Error wrong_count(std::size_t tokens, const std::string& job) {
  return {ErrorCode::bad_input, "the line has " + counted(tokens, "token") + ", but a job is " + job};
}

}  // namespace

std::optional<Error> find_signature_error(const Line& line) {
  if (line.error) return line.error;
  const std::size_t cells = line.token_count() - line.joined.size();
  if (cells < 3 || cells % 2 == 0) return wrong_count(cells, kSignatureJob);
  for (std::size_t k = 0; k < line.joined.size(); ++k) {
    const std::size_t cell = line.joined[k] - k - 1;
    if (cell % 2 == 1 || cell == cells - 1)
      return Error{ErrorCode::bad_input,
                   std::string("'+' joins keys, not ") + (cell % 2 == 1 ? "messages" : "signatures")};
  }
  return find_missing_first_pair(line);
}

bls::Item to_signature(const Line& line) {
  bls::Item item({}, line.token(line.token_count() - 1));
  auto joined = line.joined.begin();
  for (std::size_t next = 0; next + 1 < line.token_count();) {
    bls::Signed& part = item.parts.emplace_back(bls::Signed{{line.token(next++)}, {}});
    for (; joined != line.joined.end() && *joined == next; ++joined)
      part.keys.emplace_back(line.token(next++));
    part.message = line.token(next++);
  }
  return item;
}

std::optional<Error> find_opening_error(const Line& line) {
  return line.error || line.token_count() == 4 ? line.error : wrong_count(line.token_count(), kOpeningJob);
}

kzg::Opening to_opening(const Line& line) {
  return {line.token(0), line.token(1), line.token(2), line.token(3)};
}

}  // namespace pairlane::service
