#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/visit.h"

namespace mitsuite {

// Empty and zero fields are chosen by the guest route before the plan is stored.
struct GuestSettings {
  std::string kernel;
  std::string accelerator;
  std::string cpu;
  int cpus = 0;
  std::uint64_t memory_bytes = 0;
};

// All that one `run` decided. It is stored, so that `resume` continues the very same campaign.
struct Plan {
  std::string campaign;
  std::string machine;
  std::string route;
  std::vector<Configuration> configurations;  // The first is the baseline.
  std::vector<Job> jobs;
  int rounds = 0;  // 0: a single visit, outside rounds.
  int trials = 0;
  bool warm_up = true;
  double timeout_seconds = 0;  // For one trial; 0 derives it from the job.
  std::string scratch;         // The folder in which scratch folders are made.
  GuestSettings guest;
  std::string repeat_command;  // Shown to one who reboots by hand.
  double precision_percent =
      0;  // If not 0, `rounds` is a first stage, and tests that are too wide get more.
  double budget_seconds = 0;  // If not 0, no round starts that would end past it.
  bool explain = false;
  bool each_mitigation = false;
  std::optional<State> default_state;  // What a lone switch must change.
  std::string loader;                  // For the reboot route.
  bool in_guest = false;
  unsigned uid = 0;  // Who asked: their own commands run as them.
  unsigned gid = 0;
};

// A job's share of one visit.
struct Assignment {
  std::size_t index = 0;  // In Plan::jobs.
  Job job;
  int first_trial = 1;
  int last_trial = 0;
  std::string
      data;  // The prepared folder that it starts from, within the scratch folder; may be empty.
  std::string failure;  // Why it could not be prepared.
};

// All that the visit code needs. A guest receives it as JSON.
struct VisitRequest {
  Visit visit;  // Without its state, which is read on arrival.
  Configuration configuration;
  std::vector<Assignment> assignments;
  bool warm_up = true;
  double timeout_seconds = 0;
  std::string scratch;
  unsigned uid = 0;
  unsigned gid = 0;
  bool explain = false;
  std::optional<State> default_state;
};

}  // namespace mitsuite
