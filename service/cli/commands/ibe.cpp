#include "pairlane/ibe.hpp"

#include <sys/prctl.h>
#include <unistd.h>

#include "service/cli/commands/commands.hpp"
#include "service/cli/commands/key_files.hpp"
#include "service/cli/output/output.hpp"

namespace pairlane::service {
namespace {

constexpr const char* kIbeExamples =
    R"(This is the scheme of Scott's paper, for study. It has about 80 bits of security,
and none against chosen ciphertexts. No key ever goes to a daemon.

Example:
  pairlane ibe setup --master master.key --params params.bin
  pairlane ibe extract --master master.key --identity alice --key alice.key
  echo 00c0ffee | pairlane ibe encrypt --params params.bin --identity alice > sent
  pairlane ibe decrypt --key alice.key sent)";

struct Flags {
  std::string master, parameters, key;  // paths
  std::string identity;
  std::string file = "-";
  std::string backend = "auto";
  unsigned threads = 0;
  bool as_json = false;
};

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

// Each line is one token. Errors never quote it, or part of a message would end up among the ciphertexts.
Outcome transform(const Flags& flags, const std::string& noun, unsigned threads,
                  const std::function<std::vector<Answer>(std::span<const Record>)>& apply) {
  const auto read = [&](const Line& line, Records& jobs) -> std::optional<Error> {
    if (line.token_count() != 1)
      return Error{ErrorCode::bad_input, "the line has " + std::to_string(line.token_count()) +
                                             " tokens, but a " + noun + " is one"};
    jobs.add(0, line.token(0));
    jobs.close();
    return std::nullopt;
  };
  return answer_lines(
      flags.file,
      {"a line of hex: a " + noun, Syntax::hex, read, "the " + noun + " is not whole bytes in hex"},
      {[&](Records& jobs) { return jobs.answer(apply); }, threads}, flags.as_json);
}

void create_master_key(const Flags& flags) {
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

void create_private_key(const Flags& flags) {
  begin();
  create_key_file(flags.key,
                  load<ibe::MasterKey>(flags.master, Readers::owner).extract(flags.identity).encode(),
                  Readers::owner);
}

Outcome encrypt_lines(const Flags& flags) {
  begin();
  const auto parameters = load<ibe::Parameters>(flags.parameters, Readers::anyone);
  return transform(flags, "message", 1, [&](std::span<const Record> jobs) {
    std::vector<Answer> answers;
    for (const Record job : jobs) answers.emplace_back(parameters.encrypt(flags.identity, job[0].bytes));
    return answers;
  });
}

Outcome decrypt_lines(const Flags& flags) {
  begin();
  require_backend(Curve::tate512_scott, flags.backend);
  const auto key = load<ibe::PrivateKey>(flags.key, Readers::owner);
  const Engine engine({.threads = flags.threads, .backend = flags.backend, .warn = note});
  return transform(flags, "ciphertext", engine.threads(), [&](std::span<const Record> jobs) {
    std::vector<Bytes> ciphertexts;
    for (const Record job : jobs) ciphertexts.push_back(job[0].bytes);
    std::vector<Answer> answers;
    for (const Result<SecretBytes>& message : key.decrypt(engine, ciphertexts))
      answers.push_back(message.ok() ? Answer(copy_of(message.value())) : message.error());
    return answers;
  });
}

}  // namespace

void add_ibe(CLI::App& parent, Outcome& outcome) {
  const auto flags = std::make_shared<Flags>();
  CLI::App& ibe =
      add_group(parent, "ibe", "Identity-based encryption on tate512-scott, for study", kIbeExamples);
  const auto add_path = [](CLI::App& command, const char* flag, std::string& path, const char* help) {
    add_text(command, flag, "FILE", path, help).required();
  };
  const auto add_identity_text = [&](CLI::App& command) {
    add_text(command, "--identity", "TEXT", flags->identity, "Whose key it is, byte for byte").required();
  };
  const auto add_lines = [&](CLI::App& command, const std::string& plural) {
    add_option(command, "FILE", "", flags->file, plural + " in hex, one a line (default -: standard input)");
    add_switch(command, "--json", flags->as_json, "Print each answer as a JSON object");
  };

  CLI::App& setup = add_command(ibe, "setup", "Make a master key and its public parameters", {},
                                [flags] { create_master_key(*flags); });
  add_path(setup, "--master", flags->master, "The master key, to be created");
  add_path(setup, "--params", flags->parameters, "The public parameters, to be created");

  CLI::App& extract = add_command(ibe, "extract", "Make the private key of an identity", {},
                                  [flags] { create_private_key(*flags); });
  add_path(extract, "--master", flags->master, "The master key");
  add_identity_text(extract);
  add_path(extract, "--key", flags->key, "The private key, to be created");

  CLI::App& encrypt = add_command(ibe, "encrypt", "Encrypt each line to an identity", {},
                                  [&outcome, flags] { outcome = encrypt_lines(*flags); });
  add_path(encrypt, "--params", flags->parameters, "The public parameters");
  add_identity_text(encrypt);
  add_lines(encrypt, "Messages");

  CLI::App& decrypt = add_command(ibe, "decrypt", "Decrypt each line, across lanes and cores", {},
                                  [&outcome, flags] { outcome = decrypt_lines(*flags); });
  add_path(decrypt, "--key", flags->key, "The private key");
  add_option(decrypt, "--backend", "NAME", flags->backend, "Default auto; see 'pairlane backends'");
  add_threads(decrypt, flags->threads);
  add_lines(decrypt, "Ciphertexts");
}

}  // namespace pairlane::service
