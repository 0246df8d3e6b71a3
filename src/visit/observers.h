#pragma once

#include <memory>

#include "model/visit.h"
#include "visit/idle_use.h"
#include "visit/local_workspace.h"

namespace mitsuite {

// Watches a trial from within its visit.
class TrialObserver {
 public:
  virtual ~TrialObserver() = default;
  virtual void before_trial() = 0;
  // The trial has its readings, its seconds and the workload's own counters. This adds what was
  // seen, or throws Failure if that leaves the trial no score.
  virtual void after_trial(Trial& trial) = 0;
};

using TrialObservers = std::vector<std::unique_ptr<TrialObserver>>;

// The whole machine's counters.
std::unique_ptr<TrialObserver> observe_counters();
// Trial::usage, for the check of turns.
std::unique_ptr<TrialObserver> observe_usage();
// For --explain. It sees only programs that start after it is made, and slows the whole machine.
// Throws Failure if system calls cannot be counted.
std::unique_ptr<TrialObserver> observe_system_calls(Layout layout);
// Fails a trial in which someone else stopped one of its programs for a while.
std::unique_ptr<TrialObserver> observe_freezes(LocalWorkspace& workspace);
// The processor time of the servers and of the load, and the reading that follows from it. Fails a
// trial whose server differs from this process in one of the per-process `protections`, or was
// named by the user and did none of the work.
std::unique_ptr<TrialObserver> observe_servers(LocalWorkspace& workspace,
                                               std::vector<std::string> protections,
                                               IdleCores idle);

}  // namespace mitsuite
