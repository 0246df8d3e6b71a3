#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace mitsuite {

using TextMap = std::map<std::string, std::string>;

// Which way is better. Tests with no direction are shown but never compared.
enum class Direction { none, higher, lower };

// One number that a trial gave.
struct Reading {
  std::string name;  // Empty for a job's main reading; else it is appended to the job's name.
  double value = 0;
  std::string unit;
  Direction direction = Direction::higher;
  bool primary = true;  // Only primary tests enter a summary.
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
  double megabytes = 0;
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

  const std::string& option(const std::string& id) const { return options.at(id); }
  std::int64_t number(const std::string& id) const { return std::stoll(option(id)); }
};

}  // namespace mitsuite
