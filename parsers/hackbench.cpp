#include "model/text.h"
#include "parsers/log.h"
#include "parsers/parsers.h"

namespace mitsuite {

Parsed parse_hackbench(std::string_view output) {
  const Log log(output, "hackbench");
  // After SIGTERM it exits 0 with a short time.
  log.refuse_lines_with(
      {"(error:", "Signal ", "longjmp", "threads to terminate", "children started"});
  return {{{"time", log.positive(log.require("Time:"), "the time"), "s", Direction::lower}}};
}

}  // namespace mitsuite
