#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/plan.h"

namespace mitsuite {

inline constexpr int largest_seed = 999'999'999;

inline constexpr int most_cores = 1024;

// One --metric, and the options that describe it.
struct MetricOptions {
  std::string pattern;
  std::optional<std::string> name;
  std::optional<std::string> unit;
  std::optional<Direction> direction;
  bool primary = false;
};

// --command, and the options that go with it. With no parser and no metric, a line is timed.
struct CommandOptions {
  std::vector<std::string> lines;
  std::vector<std::string> names;  // One for each line, or none.
  std::optional<std::string> parser;
  std::vector<MetricOptions> metrics;
  std::optional<std::string> setup;
  std::optional<std::string> teardown;
  std::vector<std::string> variables;  // The names that --env gives.
};

// What the user asks of `run` or `calibrate`. What is absent gets its default in plan_campaign.
struct RunOptions {
  std::optional<std::string> name;  // Of the result.
  std::optional<std::string> machine;

  // What to measure.
  std::vector<std::string> targets;
  std::vector<std::string> settings;  // "PROFILE.OPTION=V,V"
  std::vector<std::string> only;
  std::vector<std::string> skipped;
  bool skip_missing = false;
  std::string encoding;
  CommandOptions command;

  // What to compare.
  RouteKind route = RouteKind::current;
  std::optional<std::string> name_of_this_boot;  // --as
  std::optional<std::string> configurations;     // "A,B"
  std::vector<std::string> definitions;          // "NAME=SETTINGS"
  std::vector<std::string> further_kernels;      // --also-kernel
  bool each_mitigation = false;
  bool each_setting = false;
  bool explain = false;

  // For how long.
  bool quick = false;
  std::optional<int> rounds;
  std::optional<int> trials;
  std::optional<double> duration_seconds;
  std::optional<double> precision_percent;
  std::optional<double> budget_seconds;
  std::optional<double> timeout_seconds;

  // In which order.
  std::optional<double> turn_seconds;  // 0 for "off".
  std::optional<int> seed;

  // On which processors.
  std::optional<int> size_for;           // The cores that the load is made for.
  std::optional<int> stored_load_cores;  // Those of the result that is added to, in its place.
  std::optional<Layout> layout;
  CpuList server_cpus;
  CpuList load_cpus;

  // Where.
  std::optional<std::string> scratch;
  std::optional<LoaderKind> loader;
  bool in_guest = false;
  std::optional<std::string> kernel;
  std::optional<Accelerator> accelerator;
  std::optional<std::string> cpu;
  std::optional<int> cpus;
  std::optional<double> memory_mebibytes;

  bool gives_a_length() const { return rounds || trials || duration_seconds || precision_percent; }
  bool leaves_lengths_to_budget() const { return budget_seconds && !gives_a_length(); }
};

}  // namespace mitsuite
