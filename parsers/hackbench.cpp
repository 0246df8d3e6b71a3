#include "parsers/parsed.h"
#include "parsers/runs.h"

namespace mitsuite {

Parsed parse_hackbench(std::string_view output) {
  const Log log(output, "hackbench");
  // After SIGTERM it exits 0 with a short time.
  log.refuse_lines_with(
      {"(error:", "Signal ", "longjmp", "threads to terminate", "children started"});
  const std::string_view time = log.require("Time:");
  Parsed parsed{.readings = {{"time", log.positive(time, "the time"), "s", Direction::lower}}};
  log.require_decimals(time, 3);
  add_setting(parsed, "mode", log.capture(R"(^Running in (\w+) mode)"));
  // The first hackbench printed "Running with 10*40 (== 400) tasks."
  add_setting(parsed, "groups", log.capture(R"(^Running .*with (\d+)(?: groups|\*))"));
  add_setting(parsed, "descriptors", log.capture(R"(^Running .* (\d+) file descriptors)"));
  add_setting(parsed, "messages", log.capture(R"(^Each sender will pass (\d+) messages)"));
  add_setting(parsed, "payload", log.capture(R"(^Each sender will pass .* of (\d+ bytes))"));
  return parsed;
}

std::vector<Parsed> parse_hackbench_runs(std::string_view output) {
  return parse_each_run(
      output, {R"(^Running (?:in \w+ mode|with \d+\*))", "^Each sender will pass", "^Time:"},
      parse_hackbench);
}

}  // namespace mitsuite
