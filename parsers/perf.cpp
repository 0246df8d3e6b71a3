#include <algorithm>

#include "parsers/parsed.h"
#include "parsers/pattern.h"
#include "parsers/runs.h"
#include "text/text.h"

namespace mitsuite {
namespace {

// A line in which `perf bench` gives a result.
struct PerfFigure {
  const char* pattern;
  const char* unit;
  Direction direction;
  double factor = 1;
};

// The first that is found counts: a time for each operation has more digits than the total.
constexpr std::array<PerfFigure, 9> perf_figures = {{
    {R"(^(\S+) usecs/op$)", "us/op", Direction::lower},
    {R"(^Total time: (\S+) \[sec\]$)", "s", Direction::lower},
    {R"(^Averaged (\S+) operations/sec )", "ops/s", Direction::higher},
    {R"(^Averaged (\S+) ADD operations )", "operations", Direction::higher},
    {R"(^(?:Wokeup|Requeued|Avg per-thread latency) .* in (\S+) ms )", "ms", Direction::lower},
    // perf picks the unit by the value, and means powers of 1024.
    {R"(^(\S+) GB/sec$)", "MiB/s", Direction::higher, 1024},
    {R"(^(\S+) MB/sec$)", "MiB/s", Direction::higher},
    {R"(^(\S+) KB/sec$)", "MiB/s", Direction::higher, 1.0 / 1024},
    {R"(^(\S+) cycles/byte$)", "cycles/byte", Direction::lower},
}};

// The lines of one benchmark, or of one function of a memory benchmark.
struct PerfSection {
  std::string name;
  std::string text;
};

std::vector<PerfSection> perf_sections(const Log& log) {
  const Pattern heading(R"(^# Running '?([\w/-]+)'? benchmark)");
  const Pattern function(R"(^# function '([\w-]+)')");
  std::vector<PerfSection> sections;
  std::string benchmark;
  for (const auto line : log.lines()) {
    if (const auto name = heading.capture(line)) {
      benchmark = *name;
      sections.push_back({.name = benchmark});
    } else if (sections.empty()) {
      continue;
    } else if (const auto variant = function.capture(line)) {
      if (sections.back().name == benchmark) sections.pop_back();
      sections.push_back({.name = benchmark + " " + std::string(*variant)});
    } else {
      sections.back().text.append(line).append("\n");
    }
  }
  return sections;
}

// What it says about its work, without process ids and addresses.
std::string perf_work(const Log& log) {
  std::vector<std::string> parts;
  for (const auto remark : log.all("# ")) parts.emplace_back(before(remark, " ..."));
  const auto summary = after(log.find("Run summary").value_or(""), "]:");
  if (summary) parts.emplace_back(before(*summary, " ("));
  if (summary && contains(*summary, "),")) parts.emplace_back(*after(*summary, "),"));
  return join(parts);
}

Parsed read_perf_section(const PerfSection& section) {
  const Log log(section.text, "perf bench " + section.name);
  // These print the total first, so that one alone shows a cut.
  if (log.has_line("^# Executed") && !log.has_line("ops/sec$"))
    log.fail_for_lack_of("ops/sec line");
  for (const PerfFigure& figure : perf_figures) {
    const std::string_view number = log.capture(figure.pattern);
    if (number.empty()) continue;
    const double value = figure.factor * log.positive(number, "the result");
    Parsed parsed{.readings = {{section.name, value, figure.unit, figure.direction}}};
    add_setting(parsed, section.name, perf_work(log));
    return parsed;
  }
  log.fail_for_lack_of("result that mitsuite knows");
}

}  // namespace

std::vector<Parsed> parse_perf_runs(std::string_view output) {
  const Log log(output, "perf");
  log.refuse_lines_with({"SENDER: ", "SERVER: ", "CLIENT: ", "perf: ", "Segmentation fault"});
  std::vector<Parsed> parts;
  for (const PerfSection& section : perf_sections(log)) parts.push_back(read_perf_section(section));
  if (parts.empty()) log.fail_for_lack_of("line '# Running ... benchmark' of `perf bench`");
  return group_repetitions(parts);
}

}  // namespace mitsuite
