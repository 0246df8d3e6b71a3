#pragma once

#include <string>
#include <vector>

#include "formats/logs/tool_log.h"
#include "model/result.h"

// Files the runs in a tool's logs under the right tests of a result.
namespace mitsuite {

struct LogImport {
  std::string tool;
  std::string test_name;
  Visit visit;  // Its id is made from the trials.
  std::vector<ToolLog> logs;
};

struct ImportOutcome {
  std::size_t added_trials = 0;
  std::vector<std::string> messages;
};

// Adds one visit with a trial for each run, except those of a log that this machine and
// configuration already have: the same text, or its start. Runs whose settings differ are different
// tests.
ImportOutcome import_logs(Result& result, const LogImport& request);

}  // namespace mitsuite
