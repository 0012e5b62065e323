#include "service/cli/input/job_lines.hpp"

#include <cctype>

#include "batch/support/text.hpp"

namespace pairlane::service {
namespace {

Error wrong_count(std::size_t tokens, const std::string& job) {
  return {ErrorCode::bad_input, "the line has " + counted(tokens, "token") + ", but a job is " + job};
}

// Two leading empty cells may be a missing pair. A single one cannot have held a pair, so it is allowed.
std::optional<Error> find_missing_first_pair(const Line& line) {
  if (line.empty_first_cells < 2) return std::nullopt;
  return Error{ErrorCode::bad_input, "the line starts with " + std::to_string(line.empty_first_cells) +
                                         " empty cells, so a pair may be missing; if none is, remove them"};
}

// The tokens are the protocol's fields, as many times over as it takes.
std::optional<Error> add_tokens(const Protocol& protocol, const Line& line, Records& jobs) {
  const auto field_of = [&](std::size_t token) {
    return static_cast<unsigned>(token % protocol.job_fields.size());
  };
  const auto is_index = [&](std::size_t token) { return protocol.job_fields[field_of(token)] == "index"; };
  for (std::size_t k = 0; k < line.token_count(); ++k) {
    if (is_index(k) && !line.indices.contains(k))
      return Error{ErrorCode::bad_input,
                   "token " + std::to_string(k + 1) + " must be a cell's index, in decimal with no 0x"};
  }
  for (std::size_t k = 0; k < line.token_count(); ++k)
    is_index(k) ? jobs.add_index(field_of(k), line.indices.at(k)) : jobs.add(field_of(k), line.token(k));
  jobs.close();
  return std::nullopt;
}

}  // namespace

std::optional<Error> read_pairs(const Parameters& parameters, const Line& line, Records& jobs) {
  const std::size_t tokens = line.token_count();
  if (tokens > 1 && tokens % 2 == 1)
    return Error{ErrorCode::bad_input,
                 "the line has " + std::to_string(tokens) + " tokens, but each pair is two: G1, then G2"};
  if (auto error = find_missing_first_pair(line);
      error && tokens > 1 && parameters.protocol != &detail::kPair)
    return error;

  std::vector<Pair> pairs;
  pairs.reserve(tokens / 2);
  for (std::size_t k = 0; k + 1 < tokens; k += 2) pairs.push_back({line.token(k), line.token(k + 1)});
  add_job(parameters, tokens == 1 ? Job::packed(line.token(0)) : Job(pairs), jobs);
  return std::nullopt;
}

template <Group kGroup>
std::optional<Error> read_terms(const Parameters& parameters, const Line& line, Records& jobs) {
  const std::size_t tokens = line.token_count();
  if (tokens > 1 && tokens % 2 == 1) return wrong_count(tokens, kMsmJob);
  if (auto error = find_missing_first_pair(line); error && tokens > 1) return error;

  std::vector<MsmTerm<kGroup>> terms;
  terms.reserve(tokens / 2);
  for (std::size_t k = 0; k + 1 < tokens; k += 2) terms.push_back({line.token(k), line.token(k + 1)});
  add_job(parameters, tokens == 1 ? MsmJob<kGroup>::packed(line.token(0)) : MsmJob<kGroup>(terms), jobs);
  return std::nullopt;
}

template std::optional<Error> read_terms<Group::g1>(const Parameters&, const Line&, Records&);
template std::optional<Error> read_terms<Group::g2>(const Parameters&, const Line&, Records&);

std::optional<Error> read_signature(const Parameters& parameters, const Line& line, Records& jobs) {
  const std::size_t cells = line.token_count() - line.joined.size();
  if (cells < 3 || cells % 2 == 0) return wrong_count(cells, kSignatureJob);
  for (std::size_t k = 0; k < line.joined.size(); ++k) {
    const std::size_t cell = line.joined[k] - k - 1;
    if (cell % 2 == 1 || cell == cells - 1)
      return Error{ErrorCode::bad_input,
                   std::string("'+' joins keys, not ") + (cell % 2 == 1 ? "messages" : "signatures")};
  }
  if (auto error = find_missing_first_pair(line)) return error;

  bls::Item item({}, line.token(line.token_count() - 1));
  auto joined = line.joined.begin();
  for (std::size_t next = 0; next + 1 < line.token_count();) {
    bls::Signed& part = item.parts.emplace_back(bls::Signed{{line.token(next++)}, {}});
    for (; joined != line.joined.end() && *joined == next; ++joined)
      part.keys.emplace_back(line.token(next++));
    part.message = line.token(next++);
  }
  add_job(parameters, item, jobs);
  return std::nullopt;
}

std::optional<Error> read_opening(const Parameters& parameters, const Line& line, Records& jobs) {
  if (line.token_count() != 1 && line.token_count() != 4) return wrong_count(line.token_count(), kOpeningJob);
  if (line.token_count() > 1) return read_tokens(parameters, line, jobs);
  const Result<kzg::Opening> opening = detail::read_calldata(line.token(0));
  if (!opening.ok()) return opening.error();
  add_job(parameters, opening.value(), jobs);
  return std::nullopt;
}

std::optional<Error> read_some_cells(const Parameters& parameters, const Line& line, Records& jobs) {
  if (line.token_count() % 2 == 1) return wrong_count(line.token_count(), kRecoveryJob);
  return add_tokens(*parameters.protocol, line, jobs);
}

std::optional<Error> read_tokens(const Parameters& parameters, const Line& line, Records& jobs) {
  if (line.token_count() != parameters.protocol->job_fields.size())
    return wrong_count(line.token_count(), describe_tokens(*parameters.protocol));
  return add_tokens(*parameters.protocol, line, jobs);
}

std::string describe_tokens(const Protocol& protocol) {
  std::string names = join(protocol.job_fields, {}, " ");
  for (char& letter : names) letter = static_cast<char>(std::toupper(letter));
  return names;
}

}  // namespace pairlane::service
