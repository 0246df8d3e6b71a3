#include "visit/requirements.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "host/distribution.h"
#include "host/machine.h"
#include "host/process.h"
#include "host/programs.h"
#include "model/visit.h"
#include "runners/registry.h"
#include "runners/support.h"
#include "text/text.h"

namespace mitsuite {

std::vector<Tool> tools_for(const std::vector<Job>& jobs) {
  std::vector<Tool> tools;
  for (const auto& job : jobs) {
    for (const auto& tool : runner_for(job).needs(job).tools) {
      if (std::ranges::count(tools, tool.programs, &Tool::programs) == 0) tools.push_back(tool);
    }
  }
  return tools;
}

std::vector<Tool> missing_among(const std::vector<Tool>& tools) {
  std::vector<Tool> missing = tools;
  std::erase_if(missing, [](const Tool& tool) { return locate_tool(tool).has_value(); });
  return missing;
}

std::vector<std::string> install_commands(const std::vector<Tool>& tools) {
  std::vector<std::string> packages;
  std::set<std::string> others;
  for (const auto& tool : tools) {
    if (!tool.package.empty()) packages.push_back(tool.package);
    if (!tool.how_to_get.empty()) others.insert(tool.how_to_get);
  }
  std::vector<std::string> commands = install_advice(packages, this_family());
  commands.insert(commands.end(), others.begin(), others.end());
  return commands;
}

std::string describe_missing(const std::vector<Tool>& tools) {
  std::vector<std::string> names;
  names.reserve(tools.size());
  for (const auto& tool : tools) names.push_back(tool.programs.front());
  const auto commands = install_commands(tools);
  return "not installed: " + join(names) +
         (commands.empty() ? "" : ". To install:\n  " + join(commands, "\n  "));
}

TextMap tool_versions(const std::vector<Job>& jobs) {
  TextMap versions;
  for (const auto& tool : tools_for(jobs)) {
    if (tool.version_flag.empty()) continue;
    Output output;  // The exit status does not count: wrk -v ends with 1.
    try {
      run_into(output, {{installed_program(tool), tool.version_flag}, {}, "/"},
               {workload_account()}, Deadline(10));
    } catch (const Failure&) {
      continue;  // The job's own trials will say what is wrong with the tool.
    }
    const std::string text = output.text();
    const std::string_view line =
        trim(before(before(before(trim(text), "\n"), " Copyright"), " sha="));
    if (!line.empty())
      versions[tool.programs.front() + fact::version_suffix] = shorten(
          valid_text(line.substr(line.starts_with('/') ? before(line, " ").rfind('/') + 1 : 0)),
          120);
  }
  return versions;
}

Resources resources_for(const std::vector<Job>& jobs) {
  Resources resources;
  std::map<std::string, std::uint64_t> prepared;
  for (const auto& job : jobs) {
    const Needs needs = runner_for(job).needs(job);
    if (!needs.data.empty()) prepared[job.folder + needs.data] = needs.disk_bytes;
    resources.disk_bytes = std::max(resources.disk_bytes, needs.disk_bytes);
    resources.memory_bytes = std::max(resources.memory_bytes, needs.memory_bytes);
    resources.open_files = std::max(resources.open_files, needs.open_files);
    resources.threads = std::max(resources.threads, needs.threads);
  }
  for (const auto& [data, bytes] : prepared) resources.disk_bytes += bytes;
  return resources;
}

Resources room_for_jobs(const fs::path& scratch) {
  return {.disk_bytes = free_bytes(scratch),
          .memory_bytes = available_memory_bytes() / 4 * 3,
          .threads = raise_thread_limit()};
}

int copies_that_fit(const Resources& each, const fs::path& scratch,
                    std::uint64_t shared_disk_bytes) {
  constexpr std::uint64_t plenty = 1000;
  const auto copies = [&](std::uint64_t room, std::uint64_t need) {
    return std::clamp<std::uint64_t>(room / std::max<std::uint64_t>(need, 1), 1, plenty);
  };
  const std::uint64_t space = std::max(free_bytes(scratch), shared_disk_bytes) - shared_disk_bytes;
  return static_cast<int>(
      std::min({copies(available_memory_bytes(), each.memory_bytes), copies(space, each.disk_bytes),
                copies(raise_thread_limit(), each.threads)}));
}

std::vector<std::string> shortages(const Resources& resources, const fs::path& scratch) {
  if (::access(scratch.c_str(), W_OK | X_OK) != 0 || !fs::is_directory(scratch)) {
    return {fmt::format(
        "the scratch folder {} is not a folder that can be written; choose one with --scratch",
        scratch.string())};
  }
  std::vector<std::string> found;
  if (const auto closed = closed_folder(scratch, workload_account())) {
    found.push_back(
        fmt::format("workloads run as 'nobody', who cannot enter {0}; run `chmod o+x {0}` or "
                    "choose another --scratch",
                    shell_quote(closed->string())));
  }
  if (const auto space = free_bytes(scratch); space < resources.disk_bytes) {
    found.push_back(
        fmt::format("the jobs need {} of free disk space, and {} has {}; choose another --scratch",
                    describe_bytes(resources.disk_bytes), scratch.string(), describe_bytes(space)));
  }
  if (memory_bytes() < resources.memory_bytes) {
    found.push_back(fmt::format("the jobs need {} of memory, and this machine has {}",
                                describe_bytes(resources.memory_bytes),
                                describe_bytes(memory_bytes())));
  }
  if (const auto limit = raise_open_file_limit(); limit < resources.open_files) {
    found.push_back(fmt::format(
        "the jobs need {0} open files, and the limit is {1}; raise it with `ulimit -Hn {0}`",
        resources.open_files, limit));
  }
  if (const auto limit = raise_thread_limit(); limit < resources.threads) {
    found.push_back(fmt::format(
        "the jobs need {0} threads, and the limit is {1}; raise `ulimit -Hu`, or the sysctls "
        "kernel.threads-max and kernel.pid_max",
        resources.threads, limit));
  }
  return found;
}

}  // namespace mitsuite
