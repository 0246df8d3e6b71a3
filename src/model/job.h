#pragma once

#include <array>
#include <cctype>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/cpu_list.h"
#include "model/reading.h"
#include "model/service.h"

namespace mitsuite {

using TextMap = std::map<std::string, std::string>;

// The runner of service files and --command.
inline constexpr const char* command_runner_name = "command";

// In place of a number, for an option that follows the machine's cores.
inline constexpr const char* automatic_size = "auto";

// Applications answer what the protections cost, and microbenchmarks explain why.
enum class WorkloadKind { application, microbenchmark };
constexpr auto enum_names(WorkloadKind /*unused*/) {
  return std::array{"application", "microbenchmark"};
}

// Where a job's server and its load run. On one core, each works off a whole batch of requests
// before the other runs, so none of the noise of crossing between cores gets in.
enum class Layout { one_core, whole_machine };
constexpr auto enum_names(Layout /*unused*/) { return std::array{"one-core", "whole-machine"}; }

// The processors that a job's load is made for. It is the same on every side.
struct Placement {
  int cores = 0;        // Thread counts follow this; 0 if unknown.
  CpuList server_cpus;  // Both are empty unless the job is pinned.
  CpuList load_cpus;
  Layout layout = Layout::whole_machine;

  bool is_pinned() const { return !server_cpus.empty(); }
  bool is_on_one_core() const { return layout == Layout::one_core; }
};

// A Phoronix profile that another extends.
struct BaseProfile {
  std::string name;
  std::string folder;
  std::vector<TextMap> downloads;
  bool is_installed = true;  // Or it only lends its definitions.

  // Where scripts find its files: TEST_VIDEO_SAMPLE for video-sample.
  std::string folder_variable() const {
    std::string variable = "TEST_";
    for (const unsigned char letter : name)
      variable += std::isalnum(letter) != 0 ? static_cast<char>(std::toupper(letter)) : '_';
    return variable;
  }
};

// What a Phoronix profile says beyond its options. Maps are keyed by the names of its XML
// elements.
struct PhoronixScripts {
  std::string executable;
  std::string chosen_arguments;  // The options' share of Job::arguments.
  std::vector<TextMap> result_rules;
  std::vector<TextMap> downloads;
  std::vector<std::string> programs;  // Those that it depends on.
  bool timed = false;                 // Its wall time is a result.
  bool needs_root = false;
  bool forbids_sharing = false;  // Its licence does not let results be published.
  double megabytes = 0;
  std::vector<BaseProfile> bases;  // In the order of installing.
};

// A profile with every option fixed.
struct Job {
  std::string profile;
  std::string version;
  std::string title;
  std::string name;
  std::string runner;
  std::string folder;  // The profile's folder.
  TextMap options;
  std::string arguments;  // Every option in one line. Jobs that differ here are never pooled.
  std::string unit;       // Of the main reading.
  Direction direction = Direction::none;
  double expected_seconds = 0;  // One trial on ordinary hardware; 0 if unknown.
  TextMap environment;          // For the user's own command. It is no part of a result.
  PhoronixScripts scripts;
  // On an emulated processor: one trial, and starting and stopping the job. 0 if unknown.
  double emulated_seconds = 0;
  double emulated_start_seconds = 0;
  std::optional<Service> service;          // For a user's own workload.
  TextMap files;                           // The content of the files that options name, by option.
  std::vector<std::string> sized_options;  // Those that were "auto", and now hold a number.
  Placement placement;
  WorkloadKind kind = WorkloadKind::application;
  // The name of a job on one core that this one repeats on the whole machine, to check it.
  std::string checks;
  // As a probe on this machine found them; 0 if there was none.
  double probed_seconds = 0;
  double probed_start_seconds = 0;
  TextMap smaller_options;  // What makes a trial less work, for a slow machine. Not stored.

  const std::string& option(const std::string& id) const { return options.at(id); }
  std::int64_t number(const std::string& id) const { return std::stoll(option(id)); }
  // For options that older plans, and users' copies of a profile, may lack.
  std::string option_or(const std::string& id, const std::string& usual) const {
    return options.contains(id) ? option(id) : usual;
  }
  std::int64_t number_or(const std::string& id, std::int64_t usual) const {
    return options.contains(id) ? number(id) : usual;
  }
  // That changes the work, so it makes another test.
  void move_to_one_core() {
    if (!placement.is_on_one_core()) arguments += " layout=one-core";
    placement.layout = Layout::one_core;
  }
  std::string file(const std::string& id) const { return files.contains(id) ? files.at(id) : ""; }
};

}  // namespace mitsuite
