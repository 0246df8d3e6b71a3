#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "model/job.h"

namespace mitsuite {

struct Choice {
  std::string name;
  std::string value;
  std::string unit;                    // Replaces the profile's, if not empty.
  double seconds = 0;                  // Likewise its estimated time.
  std::optional<std::string> content;  // Of the file that it names.
};

struct Option {
  struct Range {
    std::int64_t min, max;
  };

  std::string id;
  std::string display_name;
  std::string prefix, postfix;  // Around the value, as an argument of a Phoronix profile.
  bool is_path = false;
  std::vector<Choice> menu;    // Empty for free text.
  std::optional<Range> range;  // Any whole number in it is allowed.
  std::vector<Choice> defaults;
  std::vector<Choice> quick;  // What --quick narrows it to, if anything.
  bool in_name = false;       // Its choice always stands in the job's name.
  double per_second = 0;      // How much of it fills a second of trial; --duration sets it by this.
  double time_power = 0;      // Trial time grows with this power of it.
  double slow_divisor = 0;    // In a budget, a slow machine gets its value divided by this.

  double per_core = 0;      // If not 0, it also takes "auto", which is this much for each core.
  bool sizes_load = false;  // Whoever chooses it has a load of their own, for the whole machine.
  std::vector<Choice> one_core;  // Its defaults in that layout, if they are others.
  bool is_file = false;          // It also takes the name of a text file.
  // At its default it is no part of a job's identity, so results from before it existed still pool.
  bool omits_default = false;
  std::string replaces;  // Another option, which has no meaning once this one is set.

  // By value or by name. A file is looked for from `folder`. Throws InputError.
  Choice choose(const std::string& text, const std::filesystem::path& folder = {},
                const std::string& encoding = {}) const;
  bool is_default(const Choice& choice) const;
  // What "auto" stands for. It is never below the default.
  std::int64_t size_for(int cores) const;
};

// About an element that has no effect here, or another than it seems to have.
struct ProfileNote {
  std::string place;  // "FILE:LINE"
  std::string text;
};

// A workload's folder: test-definition.xml in the Phoronix format, and options.xml for what that
// cannot say.
struct Profile {
  std::string name;
  std::string version;
  std::string title;
  std::string description;
  std::string runner;
  std::string runner_place;  // "FILE:LINE" of the element that names it.
  std::filesystem::path folder;
  std::string unit;
  Direction direction = Direction::none;
  WorkloadKind kind = WorkloadKind::application;
  double estimated_seconds = 0;
  std::vector<Option> options;
  // From this many cores on, the options that take "auto" have it by default. 0 for never.
  double auto_from_cores = 0;
  Layout layout = Layout::whole_machine;  // By default, and unless its load is sized.
  // Under emulation, a trial takes `factor` times as long plus `extra_seconds`. 0 if unknown.
  struct Emulation {
    double factor = 0;
    double extra_seconds = 0;
    double start_seconds = 0;  // To start and stop a job.
  };
  Emulation emulation;

  // For a Phoronix profile, which has an install.sh:
  PhoronixScripts scripts;
  std::string subtitle, first_arguments, last_arguments;
  std::vector<ProfileNote> notes;

  std::optional<Service> service;  // For a service file.

  bool is_phoronix() const { return runner == "phoronix"; }

  // Throws InputError with the nearest id.
  const Option& option(const std::string& id) const;
};

// The folder of the profile that the one in `near` extends. Throws InputError.
using FindBase = std::function<std::filesystem::path(const std::string& name,
                                                     const std::filesystem::path& near)>;

// Throws InputError with file, line and cause.
Profile read_profile(const std::filesystem::path& folder, const FindBase& find_base = {});

}  // namespace mitsuite
