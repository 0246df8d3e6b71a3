#pragma once

#include "parsers/parsers.h"

// A tool's saved output, as `parse` and `import` read it.
namespace mitsuite {

// A file with the output of one or more runs.
struct ToolLog {
  std::string path;
  std::vector<Parsed> runs;
  std::string text;

  // "FILE", or "run 2 of FILE" if there are several.
  std::string name_of_run(std::size_t index) const;
  // Those of all runs, each after the run's name.
  std::vector<std::string> warnings() const;
};

// Throws a Failure that names every file with a broken run.
std::vector<ToolLog> read_tool_logs(const std::string& tool, const std::vector<std::string>& paths,
                                    const std::string& encoding);

}  // namespace mitsuite
