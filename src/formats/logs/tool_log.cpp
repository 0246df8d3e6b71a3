#include "formats/logs/tool_log.h"

#include <fmt/format.h>

#include <algorithm>

#include "formats/text/file.h"
#include "model/errors.h"
#include "text/text.h"

namespace mitsuite {
namespace {

// Two names could then become one, so such a log must be text after all.
bool has_garbled_name(const ToolLog& log) {
  return std::ranges::any_of(log.runs, [](const Parsed& run) {
    return std::ranges::any_of(run.readings, [](const Reading& reading) {
      return contains(valid_text(reading.name), "\uFFFD");
    });
  });
}

}  // namespace

std::string ToolLog::name_of_run(std::size_t index) const {
  return runs.size() == 1 ? path : fmt::format("run {} of {}", index + 1, path);
}

std::vector<std::string> ToolLog::warnings() const {
  std::vector<std::string> all;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    for (const std::string& warning : runs[i].warnings)
      all.push_back(name_of_run(i) + ": " + warning);
  }
  return all;
}

std::vector<ToolLog> read_tool_logs(const std::string& tool, const std::vector<std::string>& paths,
                                    const std::string& encoding) {
  std::vector<ToolLog> logs;
  std::vector<std::string> failures;
  for (const std::string& path : paths) {
    const std::string text = read_program_output(path == "-" ? "/dev/stdin" : path, encoding);
    try {
      logs.push_back({.path = path, .runs = parsers().at(tool)(text), .text = text});
      if (has_garbled_name(logs.back())) decode_text(text, path);
    } catch (const Failure& error) {
      if (contains(text, std::string(1, '\0'))) decode_text(text, path);  // It names that cause.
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
