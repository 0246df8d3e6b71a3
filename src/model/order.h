#pragma once

#include <string>
#include <variant>
#include <vector>

#include "model/plan.h"

// What a campaign sends to the process that serves a visit: one VisitRequest, and then orders. The
// answers are in event.h.
namespace mitsuite {

struct VisitRequest {
  Visit visit;  // Without its state, which is read on arrival.
  Configuration configuration;
  std::size_t configuration_index = 0;        // In Plan::configurations.
  std::vector<std::string> process_settings;  // Protections to turn on through prctl, as "ssbd=on".
  // The per-process protections in which the campaign's sides differ, as "ssbd".
  std::vector<std::string> compared_settings;
  std::optional<State> default_state;  // What a lone switch must change.
  bool explain = false;
  double timeout_seconds = 0;
  std::string data_folder;    // PreparedData::folder.
  std::string scratch;        // The visit makes a folder of its own in here.
  std::string ledger_folder;  // Where the visit lists what it starts and makes.
  // Where the visit notes a --teardown that it still owes. Empty if no job has one, and in a guest,
  // which takes along all that a --setup did.
  std::string teardown_folder;
  bool takes_turns = false;  // It will be paused.
  std::string pause_file;    // On the host, says for how long; see host/own_time.h.
  unsigned uid = 0;
  unsigned gid = 0;
};

// Starts the job unless it is running, and does all else that comes before the trial is timed.
struct PrepareTrial {
  std::size_t job_index = 0;  // In Plan::jobs.
  Job job;
  PreparedJob prepared;
  int number = 0;                              // The trial's, from 1.
  int trials = 0;                              // How many the job has in a visit.
  bool warm_up = true;                         // Unless the job has a rule of its own.
  std::optional<double> most_warm_up_seconds;  // This limits such a rule too.
  std::optional<double> seconds_left;          // For getting ready and for the trial together.
};

// Before a trial in turns: runs it once with no pause. It is reported as a trial, but only to be
// compared with those in turns, and its latencies are kept for the coming one.
struct RunUnpaused {};

// Times the trial that was prepared, and reports it.
struct RunTrial {
  bool in_turns = false;
  // If not 0, the clocks run on through the pauses, and this many sides share their time.
  int sides_sharing_the_clock = 0;
};

struct StopJob {};

// Is answered with a ClockReading.
struct ReadClock {};

using Order = std::variant<PrepareTrial, RunUnpaused, RunTrial, StopJob, ReadClock>;

}  // namespace mitsuite
