// Times signatures under validated keys, multi-scalar multiplications and key tables, through the public API.
// It makes each workload, and writes it to FILE for the peers. bench/README.md has the commands.
#include <iostream>
#include <random>

#include "batch/api/names.hpp"
#include "bench/runners/runner.hpp"
#include "pairlane/pairlane.hpp"

namespace pairlane::bench {
namespace {

using Arguments = std::vector<std::string>;

constexpr Curve kBls = Curve::bls12_381;

const Engine& engine() {
  static const Engine one_thread({.threads = 1});
  return one_thread;
}

std::uint64_t random_word() {
  static std::mt19937_64 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the same workload each time
  return random();
}

Token random_bytes(std::size_t count) {
  Token bytes(count);
  for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(random_word());
  return bytes;
}

Token compressed(const auto& point) { return point.encode(Encoding::standard, Form::compressed); }

void append_valid(bls::KeyTable& table, std::span<const Token> keys) {
  if (!table.append(engine(), std::vector<Bytes>(keys.begin(), keys.end())).empty())
    throw std::logic_error("a key was refused");
}

// A row is MESSAGE SIGNATURE KEY...
void time_signatures(const Arguments& arguments) {
  const std::size_t batch = std::stoul(arguments.at(3));
  const std::size_t keys = std::stoul(arguments.at(4));
  const std::size_t to_a_message = std::stoul(arguments.at(5));
  std::vector<Row> rows(std::stoul(arguments.at(2)));
  bls::KeyTable table;
  std::vector<bls::Item> items;
  for (std::size_t job = 0; job < rows.size(); ++job) {
    Row& row = rows[job] = {job % to_a_message == 0 ? random_bytes(32) : rows[job - 1].front(), {}};
    bls::Signed part{{}, row[0]};
    std::uint64_t sum = 0;
    for (std::size_t k = 0; k < keys; ++k) {
      const std::uint64_t secret = random_word() / keys;
      row.push_back(compressed(G1::generator(kBls).multiply(secret)));
      part.keys.push_back(table[table.size() + k]);
      sum += secret;
    }
    append_valid(table, std::span(row).subspan(2));
    const Bytes message = row[0];
    const G2 hash =
        bls::hash_to_g2(engine(), {&message, 1}, "BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_").front();
    row[1] = compressed(hash.multiply(sum));
    items.emplace_back(std::vector{part}, row[1]);
  }
  write_rows(arguments.at(1), rows);

  std::vector<bool> verdicts(items.size());
  const auto pass = [&] {
    for (std::size_t next = 0; next < items.size();) {
      for (const Result<bool>& verdict : bls::verify(engine(), std::span(items).subspan(next, batch)))
        verdicts[next++] = verdict.value();
    }
  };
  serve(items.size(), pass, [&](std::size_t job) { return verdicts[job] ? "true" : "false"; });
}

// A row is POINT SCALAR [POINT SCALAR ...]. All rows have the same points.
template <Group kGroup>
void time_msm(const Arguments& arguments) {
  const Curve curve = parse_curve(arguments.at(3));
  const std::string& call = arguments.at(6);
  std::vector<Point<kGroup>> points;
  while (points.size() < std::stoul(arguments.at(5)))
    points.push_back(Point<kGroup>::generator(curve).multiply(random_word()));
  std::vector<Row> rows(std::stoul(arguments.at(2)));
  std::vector<std::vector<Scalar>> scalars(rows.size());
  for (std::size_t job = 0; job < rows.size(); ++job) {
    for (const Point<kGroup>& point : points) {
      const auto scalar = scalars[job].emplace_back(Scalar::reduce(curve, random_bytes(48))).encode();
      rows[job].insert(rows[job].end(), {point.encode(), {scalar.begin(), scalar.end()}});
    }
  }
  write_rows(arguments.at(1), rows);

  std::optional<FixedBases<kGroup>> bases;
  if (call == "fixed") bases.emplace(engine(), curve, points);
  std::vector<Point<kGroup>> sums;
  const auto pass = [&] {
    sums.clear();
    for (const std::vector<Scalar>& own : scalars) {
      if (call == "multiply") {
        sums.push_back(points.front().multiply(own.front()));
      } else {
        sums.push_back(bases ? bases->msm(engine(), own) : msm(engine(), curve, points, own));
      }
    }
  };
  serve(rows.size(), pass, [&](std::size_t job) { return to_hex(sums[job].encode()); });
}

Row make_keys(std::size_t count) {
  Row keys;
  while (keys.size() < count) keys.push_back(compressed(G1::generator(kBls).multiply(random_word())));
  return keys;
}

// There is one row, of keys.
void time_validation(const Arguments& arguments) {
  const Row keys = make_keys(std::stoul(arguments.at(2)));
  write_rows(arguments.at(1), {&keys, 1});
  const std::vector<Bytes> views(keys.begin(), keys.end());
  bool are_valid = false;
  serve(
      1, [&] { are_valid = bls::KeyTable().append(engine(), views).empty(); },
      [&](std::size_t /*job*/) { return are_valid ? "true" : "false"; });
}

// A table does not look for equal keys, so they may repeat.
void save_table(const Arguments& arguments) {
  const std::size_t count = std::stoul(arguments.at(2));
  const Row keys = make_keys(std::min<std::size_t>(count, 16384));
  bls::KeyTable table;
  while (table.size() < count)
    append_valid(table, std::span(keys).first(std::min(keys.size(), count - table.size())));
  table.save(arguments.at(1));
}

void run(const Arguments& arguments) {
  const std::string& command = arguments.at(0);
  if (command == "signatures") return time_signatures(arguments);
  if (command == "msm")
    return arguments.at(4) == "g1" ? time_msm<Group::g1>(arguments) : time_msm<Group::g2>(arguments);
  if (command == "keys") return time_validation(arguments);
  if (command == "save") return save_table(arguments);
  if (command != "load") throw std::invalid_argument("there is no command " + command);
  std::cout << bls::KeyTable::load_trusted(arguments.at(1)).value().size() << '\n';
}

}  // namespace
}  // namespace pairlane::bench

int main(int argc, char** argv) try {
  pairlane::bench::run({argv + 1, argv + argc});
} catch (const std::exception& error) {
  std::cerr << "runner-points: " << error.what() << '\n';
  return 2;
}
