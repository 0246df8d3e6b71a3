#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "runners/runner.h"

// What jobs need of the machine, checked before anything runs.
namespace mitsuite {

std::vector<Tool> tools_for(const std::vector<Job>& jobs);
std::vector<Tool> missing_among(const std::vector<Tool>& tools);
// The commands that install these tools.
std::vector<std::string> install_commands(const std::vector<Tool>& tools);
// "missing: wrk, nginx. Install with: ..."
std::string describe_missing(const std::vector<Tool>& tools);

// Keyed "TOOL version", as facts of a visit.
TextMap tool_versions(const std::vector<Job>& jobs);

struct Resources {
  std::uint64_t disk_bytes = 0;  // All prepared data, and the largest job's copy.
  std::uint64_t memory_bytes = 0;
  std::uint64_t open_files = 0;
  std::uint64_t threads = 0;
};
Resources resources_for(const std::vector<Job>& jobs);

// Why these resources are not available here; empty if they are.
std::vector<std::string> shortages(const Resources& resources,
                                   const std::filesystem::path& scratch);

// What new jobs can have here now, with some memory left for the page cache.
Resources room_for_jobs(const std::filesystem::path& scratch);

// For how many of these there is memory and disk space at once, beside data that they share; at
// least 1.
int copies_that_fit(const Resources& each, const std::filesystem::path& scratch,
                    std::uint64_t shared_disk_bytes = 0);

}  // namespace mitsuite
