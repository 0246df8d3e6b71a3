#include "parsers/log.h"
#include "parsers/parsers.h"
#include "text/text.h"

namespace mitsuite {

Parsed parse_gimp(std::string_view output) {
  const Log log(output, "GIMP");
  // GIMP exits 0 after a script error, and may claim success for a script that it never ran.
  log.refuse_lines_with({"execution error", "calling error"});
  const auto marker =
      words(before(after(output, "MITSUITE-DONE").value_or(""), "\n"));  // images, milliseconds
  if (marker.size() != 2) log.fail_for_lack_of("mark that the script ran to its end");
  return {{{"time", log.positive(marker[1], "the time") / 1000, "s", Direction::lower}},
          to_integer(marker[0]).value_or(0)};
}

}  // namespace mitsuite
