#pragma once

#include <string>
#include <vector>

#include "import/tool_log.h"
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

// Adds one visit with a trial for each run that the result does not have yet. Runs whose settings
// differ become different tests. A run joins a test whose settings are only partly known if nothing
// speaks against that, with a warning here and, through the visits' facts, in `compare`.
ImportOutcome import_logs(Result& result, const LogImport& request);

}  // namespace mitsuite
