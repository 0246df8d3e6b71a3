#pragma once

#include <string>
#include <vector>

#include "import/tool_log.h"
#include "model/result.h"

// Tells the runs that a result lacks from those that it has, so that importing again adds nothing.
namespace mitsuite {

// Whether `import` made this test from the logs of this tool.
bool is_imported(const Result& result, const Test& test, const std::string& tool);

struct ImportedRun {
  std::string source;
  std::string id;
  Parsed parsed;  // With names and settings as they are stored.
};

struct NewRuns {
  std::vector<ImportedRun> runs;
  std::vector<std::string> copies;  // The sources of those that are left out.
  // The sources of new runs that the result has under another label, each with that label.
  std::vector<std::pair<std::string, std::string>> under_other_labels;
};

// A run is known by its readings, among the trials of the machine and configuration in `label`.
NewRuns find_new_runs(const Result& result, const Job& job, const std::string& label,
                      const std::vector<ToolLog>& logs);

}  // namespace mitsuite
