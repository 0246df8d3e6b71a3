#include <fmt/format.h>

#include "parsers/log.h"
#include "parsers/parsers.h"
#include "text/text.h"

namespace mitsuite {

// The analytics profile's script prints "clock,MICROSECONDS", then "query" and the answer for each
// repeat, then the clock again.
Parsed parse_duckdb(std::string_view output, std::string_view right_answer) {
  const Log log(output, "DuckDB");
  log.refuse_lines_with({"Error:"});
  const auto parts = split(output, "clock,");
  if (parts.size() != 3) log.fail_for_lack_of("two readings of the clock");
  auto answers = split(parts[1], "query\n");
  const double microseconds =
      log.positive(parts[2], "the clock") - log.positive(answers.front(), "the clock");
  answers.erase(answers.begin());
  if (answers.empty()) log.fail_for_lack_of("answer");
  for (const auto answer : answers) {
    if (trim(answer) != trim(right_answer)) {
      log.fail(fmt::format("the answer is wrong: it ends '{}', not '{}'", output_tail(answer),
                           output_tail(right_answer)));
    }
  }
  return {
      {{"time", microseconds / 1000 / static_cast<double>(answers.size()), "ms", Direction::lower}},
      std::ssize(answers)};
}

}  // namespace mitsuite
