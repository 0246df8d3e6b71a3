#include "text/units.h"

#include <map>
#include <string>
#include <vector>

#include "text/text.h"

namespace mitsuite {
namespace {

enum class Quantity { unknown, time, work };

// One side of a unit's slash: "ms" is 0.001 of "second".
struct UnitTerm {
  Quantity quantity = Quantity::unknown;
  std::string base;
  double factor = 1;
};

using UnitTable = std::map<std::string, UnitTerm, std::less<>>;

void add_spellings(UnitTable& table, std::string_view spellings, const UnitTerm& term) {
  for (const auto spelling : words(spellings)) table.emplace(spelling, term);
}

void add_times(UnitTable& table) {
  const std::map<std::string_view, double> seconds_in = {
      {"ns nsec nsecs nanosecond nanoseconds", 1e-9},
      {"us \u00B5s \u03BCs usec usecs microsecond microseconds", 1e-6},
      {"ms msec msecs millisecond milliseconds", 1e-3},
      {"s sec secs second seconds", 1},
      {"min mins minute minutes", 60},
      {"h hr hrs hour hours", 3600},
      {"day days", 86400}};
  for (const auto& [spellings, seconds] : seconds_in) {
    add_spellings(table, spellings,
                  {.quantity = Quantity::time, .base = "second", .factor = seconds});
  }
}

// Things of which more in a second is always a gain. Errors, faults and retries are not among them.
void add_work(UnitTable& table) {
  for (const std::string_view spellings : {"operation operations op ops",
                                           "request requests req reqs",
                                           "transaction transactions tx txn txns trans",
                                           "query queries",
                                           "iteration iterations it iter",
                                           "message messages msg msgs",
                                           "event events",
                                           "call calls",
                                           "syscall syscalls",
                                           "io ios",
                                           "frame frames",
                                           "file files",
                                           "row rows",
                                           "record records",
                                           "item items",
                                           "job jobs",
                                           "task tasks",
                                           "packet packets",
                                           "connection connections conn",
                                           "read reads",
                                           "write writes",
                                           "insert inserts",
                                           "commit commits",
                                           "lookup lookups",
                                           "image images",
                                           "token tokens",
                                           "sample samples",
                                           "hash hashes",
                                           "loop loops",
                                           "run runs",
                                           "build builds",
                                           "flop flops"}) {
    const std::string base(words(spellings).front());
    add_spellings(table, spellings, {.quantity = Quantity::work, .base = base});
  }
  add_spellings(table, "kops", {.quantity = Quantity::work, .base = "operation", .factor = 1e3});
  add_spellings(table, "mops", {.quantity = Quantity::work, .base = "operation", .factor = 1e6});
  add_spellings(table, "kreq", {.quantity = Quantity::work, .base = "request", .factor = 1e3});
  add_spellings(table, "mflop", {.quantity = Quantity::work, .base = "flop", .factor = 1e6});
  add_spellings(table, "gflop", {.quantity = Quantity::work, .base = "flop", .factor = 1e9});
}

// Letter case tells bits from bytes, so the short forms are listed in the case that they need.
void add_data(UnitTable& table) {
  const std::map<std::string_view, double> bytes_in = {{"B byte bytes", 1},
                                                       {"kB KB kbyte kbytes kilobytes", 1e3},
                                                       {"MB mbyte mbytes megabytes", 1e6},
                                                       {"GB gbyte gbytes gigabytes", 1e9},
                                                       {"TB", 1e12},
                                                       {"kib", 0x1p10},
                                                       {"mib", 0x1p20},
                                                       {"gib", 0x1p30},
                                                       {"bit bits", 0.125},
                                                       {"Kb kbit kbits", 125},
                                                       {"Mb mbit mbits megabits", 125e3},
                                                       {"Gb gbit gbits gigabits", 125e6}};
  for (const auto& [spellings, bytes] : bytes_in)
    add_spellings(table, spellings, {.quantity = Quantity::work, .base = "byte", .factor = bytes});
  // These may be bits or bytes: they have a direction, but convert to nothing else.
  for (const char* unclear : {"kb", "mb", "gb"})
    add_spellings(table, unclear, {.quantity = Quantity::work, .base = unclear});
}

UnitTerm read_unit_term(const std::string& text) {
  static const UnitTable known = [] {
    UnitTable table;
    add_times(table);
    add_work(table);
    add_data(table);
    return table;
  }();
  for (const auto& spelling : {text, lower(text)}) {
    if (const auto found = known.find(spelling); found != known.end()) return found->second;
  }
  // "Points" is "points", but "MW" is not "mW".
  constexpr std::size_t longest_symbol = 3;
  return {.base = text.size() > longest_symbol ? lower(text) : text};
}

// "requests/s" for "rps".
std::string expand_abbreviation(const std::string& unit) {
  static const std::map<std::string, std::string> rates = {
      {"tps", "transactions/s"}, {"tpm", "transactions/min"},
      {"qps", "queries/s"},      {"rps", "requests/s"},
      {"iops", "io/s"},          {"fps", "frames/s"},
      {"pps", "packets/s"},      {"mflops", "mflop/s"},
      {"gflops", "gflop/s"},     {"kbps", "kbit/s"},
      {"mbps", "mbit/s"},        {"gbps", "gbit/s"},
      {"KBps", "kB/s"},          {"MBps", "MB/s"},
      {"GBps", "GB/s"}};
  // In capitals these may be bits or bytes: rates, but of no known size.
  if (unit == "KBPS" || unit == "MBPS" || unit == "GBPS") return lower(unit.substr(0, 2)) + "/s";
  for (const auto& spelling : {unit, lower(unit)}) {
    if (const auto found = rates.find(spelling); found != rates.end()) return found->second;
  }
  return unit;
}

// The terms between a unit's slashes. There is at least one.
std::vector<UnitTerm> read_unit(std::string_view unit) {
  std::vector<std::string> parts;
  for (const auto word : words(unit)) parts.emplace_back(lower(word) == "per" ? "/" : word);
  const std::string text = expand_abbreviation(join(parts, " "));
  std::vector<UnitTerm> terms;
  for (const auto part : split(text, "/")) terms.push_back(read_unit_term(std::string(trim(part))));
  return terms;
}

}  // namespace

Direction direction_of_unit(std::string_view unit) {
  std::vector<Quantity> shape;
  for (const auto& term : read_unit(unit)) shape.push_back(term.quantity);
  if (shape == std::vector{Quantity::time}) return Direction::lower;
  if (shape == std::vector{Quantity::time, Quantity::work}) return Direction::lower;
  if (shape == std::vector{Quantity::work, Quantity::time}) return Direction::higher;
  return Direction::none;
}

bool is_count_per_second(std::string_view unit) {
  const auto terms = read_unit(unit);
  if (terms.size() != 2 || terms[1].base != "second" || terms[1].factor != 1) return false;
  const UnitTerm& work = terms[0];
  const bool is_data = work.base == "byte" || (work.base.size() == 2 && work.base.ends_with('b'));
  return work.quantity != Quantity::time && work.factor == 1 && !is_data;
}

std::optional<double> conversion_factor(std::string_view from, std::string_view to) {
  const auto from_terms = read_unit(from);
  const auto to_terms = read_unit(to);
  if (from_terms.size() != to_terms.size()) return std::nullopt;
  double factor = 1;
  for (std::size_t i = 0; i < from_terms.size(); ++i) {
    if (from_terms[i].base != to_terms[i].base) return std::nullopt;
    const double ratio = from_terms[i].factor / to_terms[i].factor;
    factor = i == 0 ? ratio : factor / ratio;
  }
  return factor;
}

}  // namespace mitsuite
