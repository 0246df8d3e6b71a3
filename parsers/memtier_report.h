#pragma once

#include <map>
#include <string>

#include "parsers/log.h"
#include "parsers/parsers.h"

// What both the text and the JSON of memtier_benchmark say, and the run that follows from it.
namespace mitsuite {

struct MemtierReport {
  using Row = std::map<std::string, double>;  // By column: "Ops/sec", "Avg.", "p99" and so on.

  Row totals;
  std::map<std::string, double> rates;  // By command, such as "Gets".
  TextMap plan;                         // "Threads", "Seconds" and so on.
  TextMap configuration;                // Of --show-config.
  std::int64_t operations = 0;          // Of all runs; 0 if unknown.
  double runs = 1;
  double progress_rate = 0;  // The last average of the progress lines; 0 if unknown.
};

Parsed memtier_run(MemtierReport report, const Log& log);

}  // namespace mitsuite
