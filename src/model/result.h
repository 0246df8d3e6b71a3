#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/boxed.h"
#include "model/compact_map.h"
#include "model/omission.h"
#include "model/run.h"
#include "model/visit.h"

namespace mitsuite {

// One trial as one test saw it: a value, or the reason for having none.
struct Outcome {
  std::string id;  // Unique within its sample, so that a trial met twice counts once.
  std::optional<double> value;
  std::string error;
  double seconds = 0;
  CompactMap<double> counters;   // See Counters.
  CompactMap<std::string> work;  // See WorkIdentity.

  bool operator==(const Outcome&) const = default;
};

// Another program's Entry element, word for word.
struct ForeignEntry {
  std::string value, raw, json;

  bool operator==(const ForeignEntry&) const = default;
};

// One test's trials in one visit.
struct Sample {
  std::size_t visit = 0;  // In Result::visits.
  std::vector<Outcome> trials;
  std::optional<double> stated;  // A Phoronix file's own Value, which need not be the mean.
  Boxed<ForeignEntry> foreign;

  std::vector<double> values() const;
  // Why trials failed, each reason once.
  std::vector<std::string> errors() const;
  // The stated value, else the arithmetic mean of the valid trials.
  std::optional<double> score() const;
  bool operator==(const Sample&) const = default;
};

// The geometric mean of the visits' scores. Where one is zero or less, which only a foreign file
// has, the plain mean.
std::optional<double> configuration_score(const std::vector<const Sample*>& samples);

// The children of a Phoronix Result element.
struct PhoronixHeading {
  std::string identifier, title, app_version, description, proportion, display_format, annotation,
      parent;

  bool operator==(const PhoronixHeading&) const = default;
};

// One metric of a job.
struct Test {
  std::string profile;
  std::string name;  // For people. What it says of the test is in the other fields too.
  std::string arguments;
  std::string unit;
  Direction direction = Direction::none;
  bool primary = true;
  TextMap options;
  PhoronixHeading heading;
  int repeat = 0;  // A foreign file may hold one test several times for one system.
  std::vector<Sample> samples;
  bool forbids_sharing = false;  // As its profile said when it ran.
  WorkloadKind kind = WorkloadKind::application;
  std::string job;  // The name of the job that it is a figure of.
  ReadingRole role = ReadingRole::score;
  std::optional<Layout> layout;  // Unknown unless mitsuite measured it.
  std::string checks;            // See Job::checks.

  Test without_samples() const;
  // Samples are pooled only between tests of one key.
  std::string key() const;
  // The same for all tests of one job.
  std::string job_key() const { return profile + '\n' + arguments + '\n' + job; }
  // False for line graphs, pass/fail results and the like.
  bool has_scores() const {
    return heading.display_format.empty() || heading.display_format == "BAR_GRAPH";
  }
  // Of a service file or a --command.
  bool is_users_own() const {
    return profile == command_profile || profile.starts_with(service_profile_prefix);
  }
  bool is_latency() const {
    return role == ReadingRole::latency || role == ReadingRole::p99 ||
           role == ReadingRole::average_latency;
  }
  bool operator==(const Test&) const = default;
};

// The key of Result::foreign_header that holds people's notes, as in Phoronix.
inline constexpr const char* notes_element = "Notes";

// Any number of visits, with their raw trials. Statistics are computed on reading.
struct Result {
  std::string title;
  std::string description;
  TextMap foreign_header;  // Further children of a foreign Generated element.
  std::string baseline;
  std::vector<Visit> visits;
  std::vector<Test> tests;
  std::vector<Omission> omissions;
  std::vector<Run> runs;  // In the order in which they were added. See find_runs().

  bool operator==(const Result&) const = default;
};

// A name for each test, longer than its own where two tests share one.
std::vector<std::string> distinct_names(const std::vector<Test>& tests);

}  // namespace mitsuite
