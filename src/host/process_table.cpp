#include "host/process_table.h"

#include <fmt/core.h>

#include "host/files.h"
#include "model/text.h"

namespace mitsuite {

std::optional<ProcessEntry> find_process(pid_t pid) {
  const std::string line = read_if_present(fmt::format("/proc/{}/stat", pid));
  // The program's name, in parentheses, may hold anything.
  const auto fields = words(std::string_view(line).substr(line.rfind(')') + 1));
  constexpr std::size_t start_time_field = 19;
  if (fields.size() <= start_time_field) return std::nullopt;
  const auto field = [&](std::size_t index) { return to_integer(fields[index]).value_or(0); };
  return ProcessEntry{pid, static_cast<pid_t>(field(1)), static_cast<pid_t>(field(3)),
                      field(start_time_field), fields[0] == "Z"};
}

std::vector<ProcessEntry> all_processes() {
  std::vector<ProcessEntry> processes;
  for (const auto& folder : folder_entries("/proc")) {
    const auto pid = to_integer(folder.filename().string());
    if (!pid) continue;
    if (const auto process = find_process(static_cast<pid_t>(*pid))) processes.push_back(*process);
  }
  return processes;
}

}  // namespace mitsuite
