#pragma once

#include "parsers/load_tools.h"

// The summary of hey, whose layout oha shares.
namespace mitsuite {

struct HeySummary {
  RequestTally tally;
  std::int64_t aborted = 0;  // Under way when oha's -z ended the run, which is no error.

  void add_error(std::string_view cause, std::int64_t count);
  // The rate of either tool counts them all.
  std::int64_t sent() const { return tally.answered() + tally.errors + aborted; }
};

HeySummary read_hey_summary(const Log& log);
// The rate and the latencies. Fails if the summary is cut short.
Parsed hey_summary_run(const Log& log, const HeySummary& summary);

}  // namespace mitsuite
