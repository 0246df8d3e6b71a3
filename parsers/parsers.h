#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "model/job.h"

// One pure function per tool: its output becomes readings, or a Failure that says why the run is
// invalid.
namespace mitsuite {

struct Parsed {
  std::vector<Reading> readings;  // The main one first.
  std::int64_t operations = 0;    // How much work the tool says it did; 0 if it does not say.
  std::int64_t bytes = 0;         // Received in all, where the tool gives it exactly.
};

Parsed parse_ab(std::string_view output);
Parsed parse_compilebench(std::string_view output);
Parsed parse_duckdb(std::string_view output, std::string_view right_answer);
Parsed parse_gimp(std::string_view output);
Parsed parse_hackbench(std::string_view output);
Parsed parse_osbench(
    std::string_view output);  // Also for the syscall profile, which prints the same shape.
Parsed parse_pgbench(std::string_view output);
Parsed parse_redis(std::string_view output);
Parsed parse_sysbench(std::string_view output);
Parsed parse_wrk(std::string_view output);

using Parser = Parsed (*)(std::string_view);

// The tools of `parse` and `import`.
inline const std::map<std::string, Parser>& parsers() {
  static const std::map<std::string, Parser> table = {
      {"ab", parse_ab},
      {"compilebench", parse_compilebench},
      {"hackbench", parse_hackbench},
      {"osbench", parse_osbench},
      {"pgbench", parse_pgbench},
      {"redis", parse_redis},
      {"sysbench", parse_sysbench},
      {"wrk", parse_wrk},
  };
  return table;
}

}  // namespace mitsuite
