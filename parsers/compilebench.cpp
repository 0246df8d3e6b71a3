#include "model/text.h"
#include "parsers/log.h"
#include "parsers/parsers.h"

namespace mitsuite {

Parsed parse_compilebench(std::string_view output) {
  const Log log(output, "compilebench");
  log.refuse_lines_with({"Traceback", "Error:"});
  Parsed parsed;
  // The original spells it "intial".
  for (const std::string phase :
       {"initial create", "intial create", "compile", "read compiled tree"}) {
    const auto rest = log.find(phase + " total runs");
    if (!rest) continue;
    const auto fields = words(*rest);  // 10 avg 26.60 MB/s
    if (fields.size() < 4 || fields[3] != "MB/s") log.fail("a line is cut: " + output_tail(*rest));
    parsed.readings.push_back(
        {replace_all(phase, "intial", "initial"), log.positive(fields[2], phase), "MB/s"});
  }
  if (parsed.readings.empty()) log.fail_for_lack_of("'total runs' line");
  return parsed;
}

}  // namespace mitsuite
