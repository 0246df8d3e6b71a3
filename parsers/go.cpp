#include <algorithm>
#include <set>

#include "parsers/log.h"
#include "parsers/pattern.h"
#include "parsers/runs.h"
#include "text/names.h"
#include "text/text.h"

namespace mitsuite {
namespace {

struct GoResult {
  std::string package;
  std::string benchmark;
  double nanoseconds = 0;
};

void refuse_failed_go_test(const Log& log) {
  const std::string_view sign =
      log.capture(R"(^((?:--- FAIL|FAIL\b|panic:|fatal error:|signal:|exit status \d).*))");
  if (!sign.empty()) log.fail("the run was broken: " + output_tail(sign));
}

// What a benchmark prints may come between its name and its figures.
std::vector<GoResult> go_results(const Log& log) {
  const Pattern name(R"(^(Benchmark(?:[^a-z\s]\S*)?)(?:\s|$))");
  const Pattern time(R"((?:^|\s)\d+\s+(\S+) ns/op)");
  std::vector<GoResult> results;
  GoResult next;
  bool awaits_verdict = false;  // An excerpt has neither the heading nor the verdict.
  for (const auto line : log.lines()) {
    if (line.starts_with("goos:")) {
      if (awaits_verdict) log.fail("a run ends without PASS, so it was cut short");
      awaits_verdict = true;
    }
    if (line == "PASS") awaits_verdict = false;
    if (line.starts_with("pkg:")) next.package = tidy_name(after(line, ":").value_or(""));
    if (const auto found = name.capture(line)) next.benchmark = tidy_name(*found);
    const auto figure = time.capture(line);
    if (!figure || next.benchmark.empty()) continue;
    next.nanoseconds = log.positive(*figure, "the time of " + next.benchmark);
    results.push_back(next);
    next.benchmark.clear();
  }
  if (results.empty()) log.fail_for_lack_of("benchmark with a time in ns/op");
  if (awaits_verdict) log.fail_for_lack_of("PASS");
  return results;
}

}  // namespace

std::vector<Parsed> parse_go_runs(std::string_view output) {
  const Log log(output, "go");
  refuse_failed_go_test(log);
  const std::vector<GoResult> results = go_results(log);
  std::map<std::string, std::set<std::string>> packages_with;
  for (const auto& result : results) packages_with[result.benchmark].insert(result.package);
  std::vector<Parsed> parts;
  for (const auto& [package, benchmark, nanoseconds] : results) {
    const std::string name =
        packages_with[benchmark].size() > 1 ? package + "." + benchmark : benchmark;
    parts.push_back({.readings = {{name, nanoseconds, "ns/op", Direction::lower}}});
  }
  return group_repetitions(parts);
}

}  // namespace mitsuite
