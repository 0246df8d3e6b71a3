#include <fmt/format.h>

#include <algorithm>

#include "parsers/parsed.h"
#include "parsers/runs.h"
#include "text/text.h"

namespace mitsuite {
namespace {

// The last word names the test, so a cut there would make up another test.
bool is_cut_operation(std::string_view word) {
  return std::ranges::any_of(
      std::initializer_list<std::string_view>{"alloc", "file", "process", "program", "thread"},
      [&](std::string_view whole) { return whole != word && whole.starts_with(word); });
}

// The output of one of OSBench's programs.
Parsed parse_osbench_program(std::string_view output) {
  const Log log(output, "osbench");
  log.refuse_lines_with({"Error:", "*** "});
  if (log.stops_in_number()) log.fail_as_cut(log.lines().back());
  for (const auto line : log.lines()) {
    const auto fields = words(line);  // 23.131371 us / thread
    if (fields.size() != 4 || fields[2] != "/") continue;
    if (fields[1] != "us" && fields[1] != "ns") continue;
    if (is_cut_operation(fields[3])) log.fail_as_cut(line);
    return {.readings = {{.name = std::string(fields[3]),
                          .value = log.positive(fields[0], "the time"),
                          .unit = fmt::format("{}/{}", fields[1], fields[3]),
                          .direction = Direction::lower}}};
  }
  log.fail_for_lack_of("time per operation");
}

}  // namespace

std::vector<Parsed> parse_osbench_runs(std::string_view output) {
  return group_into_runs(
      parse_each_run(output, {"^Benchmark:", R"(^\S+\s+[un]s\s+/)"}, parse_osbench_program));
}

Parsed parse_osbench(std::string_view output) {
  return only_run(parse_osbench_runs(output), "osbench");
}

}  // namespace mitsuite
