#include "parsers/parsed.h"
#include "parsers/runs.h"
#include "text/text.h"

namespace mitsuite {

Parsed parse_compilebench(std::string_view output) {
  const Log log(output, "compilebench");
  log.refuse_lines_with({"Traceback", "Error:"});
  if (log.stops_in_number()) log.fail_as_cut(log.lines().back());
  Parsed parsed;
  // The original spells it "intial".
  for (const std::string phase :
       {"initial create", "intial create", "compile", "read compiled tree"}) {
    const auto rest = log.find(phase + " total runs");
    if (!rest) continue;
    const auto fields = words(*rest);  // 10 avg 26.60 MB/s
    if (fields.size() < 4 || fields[3] != "MB/s") log.fail_as_cut(*rest);
    parsed.readings.push_back(
        {replace_all(phase, "intial", "initial"), log.positive(fields[2], phase), "MB/s"});
  }
  if (parsed.readings.empty()) log.fail_for_lack_of("'total runs' line");
  add_setting(parsed, "initial-dirs", log.capture(R"(^intial create total runs (\d+))"));
  add_setting(parsed, "runs", log.capture(R"(^using working directory .* dirs (\d+) runs)"));
  return parsed;
}

std::vector<Parsed> parse_compilebench_runs(std::string_view output) {
  return parse_each_run(
      output,
      {"^using working directory", "^run complete:", "^ini?tial create total runs",
       "^compile total runs", "^read compiled tree total runs"},
      parse_compilebench);
}

}  // namespace mitsuite
