#include <fmt/core.h>

#include "model/text.h"
#include "parsers/log.h"
#include "parsers/parsers.h"

namespace mitsuite {

Parsed parse_osbench(std::string_view output) {
  const Log log(output, "osbench");
  log.refuse_lines_with({"Error:", "*** "});
  Parsed parsed;
  for (const auto line : log.lines()) {
    const auto fields = words(line);  // 23.131371 us / thread
    if (fields.size() != 4 || fields[2] != "/" || (fields[1] != "us" && fields[1] != "ns"))
      continue;
    for (const auto& earlier : parsed.readings) {
      if (earlier.name == fields[3])
        log.fail("the output holds several runs; give each as a file of its own");
    }
    parsed.readings.push_back({std::string(fields[3]), log.positive(fields[0], "the time"),
                               fmt::format("{}/{}", fields[1], fields[3]), Direction::lower});
  }
  if (parsed.readings.empty()) log.fail_for_lack_of("time per operation");
  return parsed;
}

}  // namespace mitsuite
