#include "import/tool_log.h"

#include <fmt/format.h>

#include "input/file.h"
#include "model/errors.h"
#include "model/text.h"

namespace mitsuite {

std::string ToolLog::name_of_run(std::size_t index) const {
  return runs.size() == 1 ? path : fmt::format("run {} of {}", index + 1, path);
}

std::vector<std::string> ToolLog::warnings() const {
  std::vector<std::string> all;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    for (const std::string& text : runs[i].warnings) all.push_back(name_of_run(i) + ": " + text);
  }
  return all;
}

std::vector<ToolLog> read_tool_logs(const std::string& tool,
                                    const std::vector<std::string>& paths) {
  std::vector<ToolLog> logs;
  std::vector<std::string> failures;
  for (const std::string& path : paths) {
    const std::string text = read_pasted_text(path == "-" ? "/dev/stdin" : path);
    try {
      logs.push_back({.path = path, .runs = parsers().at(tool)(text)});
    } catch (const Failure& error) {
      const auto other_tool = recognize_tool(text);
      failures.push_back(
          other_tool ? fmt::format("{} is the output of {}, not of {}", path, *other_tool, tool)
                     : path + ": " + error.what());
    }
  }
  if (!failures.empty()) throw Failure(join(failures, "\n  "));
  return logs;
}

}  // namespace mitsuite
