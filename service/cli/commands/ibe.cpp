#include "service/cli/commands/ibe.hpp"

#include <sys/prctl.h>
#include <unistd.h>

#include <stdexcept>

#include "batch/api/names.hpp"
#include "batch/support/text.hpp"
#include "pairlane/ibe.hpp"
#include "service/cli/commands/key_files.hpp"
#include "service/cli/output/output.hpp"
#include "service/cli/pipeline/lines.hpp"

namespace pairlane::service {
namespace {

// No core file may hold a key.
void begin() {
  prctl(PR_SET_DUMPABLE, 0);
  note("this scheme is for study: about 80 bits of security, and none against chosen ciphertexts");
}

template <class T>
T load(const std::string& path, Readers readers) {
  const KeyFile file = read_key_file(path);
  Result<T> decoded = T::decode(file.content);
  if (!decoded.ok()) throw std::runtime_error("cannot use " + quote(path) + ": " + decoded.error().message);
  if (readers == Readers::owner && file.readers != readers)
    throw std::runtime_error(quote(path) +
                             " is open to other users, and a secret key must not be; see chmod 600");
  return std::move(decoded).value();
}

// A line is one token. Messages may be short, so no line is taken for a title.
Outcome transform(const IbeFlags& flags, const char* noun, unsigned threads,
                  const std::function<std::vector<Answer>(std::span<const Bytes>)>& apply) {
  const auto find_error = [noun](const Line& line) -> std::optional<Error> {
    // The parser's own words quote the line, and would put part of a message among the ciphertexts.
    if (line.error && line.error->code == ErrorCode::bad_input)
      return Error{ErrorCode::bad_input, std::string("the ") + noun + " is not whole bytes in hex"};
    if (line.error) return line.error;
    if (line.token_count() == 1) return std::nullopt;
    return Error{ErrorCode::bad_input,
                 "the line has " + std::to_string(line.token_count()) + " tokens, but a " + noun + " is one"};
  };
  const auto solve = [&](std::span<const Line* const> lines) {
    std::vector<Bytes> tokens;
    for (const Line* line : lines) tokens.push_back(line->token(0));
    return apply(tokens);
  };
  Input input(flags.file);
  return answer_lines(input, flags.format,
                      {.what_a_job_is = std::string("a line of hex: a ") + noun,
                       .skips_titles = false,
                       .find_error = find_error,
                       .solve = solve,
                       .threads_per_chunk = threads,
                       .chunks_at_once = 1});
}

}  // namespace

void ibe_setup(const IbeFlags& flags) {
  begin();
  if (flags.master == flags.parameters)
    throw std::invalid_argument("--master and --params must be two files");
  const ibe::MasterKey master = ibe::MasterKey::generate();
  const std::vector<std::uint8_t> parameters = master.parameters().encode();
  create_key_file(flags.master, master.encode(), Readers::owner);
  try {
    create_key_file(flags.parameters, parameters, Readers::anyone);
  } catch (const std::runtime_error&) {
    unlink(flags.master.c_str());
    throw;
  }
}

void ibe_extract(const IbeFlags& flags) {
  begin();
  create_key_file(flags.key,
                  load<ibe::MasterKey>(flags.master, Readers::owner).extract(flags.identity).encode(),
                  Readers::owner);
}

Outcome ibe_encrypt(const IbeFlags& flags) {
  begin();
  const auto parameters = load<ibe::Parameters>(flags.parameters, Readers::anyone);
  return transform(flags, "message", 1, [&](std::span<const Bytes> messages) {
    std::vector<Answer> answers;
    for (const Bytes message : messages) answers.emplace_back(parameters.encrypt(flags.identity, message));
    return answers;
  });
}

Outcome ibe_decrypt(const IbeFlags& flags) {
  begin();
  require_backend(Curve::tate512_scott, flags.backend);
  const auto key = load<ibe::PrivateKey>(flags.key, Readers::owner);
  const Engine engine({.threads = flags.threads, .backend = flags.backend, .warn = note});
  return transform(flags, "ciphertext", engine.threads(), [&](std::span<const Bytes> ciphertexts) {
    std::vector<Answer> answers;
    for (const Result<SecretBytes>& message : key.decrypt(engine, ciphertexts)) {
      answers.push_back(message.ok() ? Answer(GtBytes(message.value().begin(), message.value().end()))
                                     : message.error());
    }
    return answers;
  });
}

}  // namespace pairlane::service
