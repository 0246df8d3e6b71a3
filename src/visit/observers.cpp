#include "visit/observers.h"

#include <cmath>

#include "host/counters.h"
#include "host/machine.h"

namespace mitsuite {
namespace {

class CounterObserver : public TrialObserver {
 public:
  void before_trial() override { at_start_ = read_counters(); }
  void after_trial(Trial& trial) override { trial.counters.merge(counters_since(at_start_)); }

 private:
  Counters at_start_;
};

class UsageObserver : public TrialObserver {
 public:
  void before_trial() override { at_start_ = read_usage(); }
  void after_trial(Trial& trial) override { trial.usage = usage_since(at_start_); }

 private:
  Usage at_start_;
};

class SystemCallObserver : public TrialObserver {
 public:
  explicit SystemCallObserver(Layout layout)
      : cores_(layout == Layout::one_core ? 1 : usable_cores()) {}
  void before_trial() override { at_start_ = counter_.read(); }
  void after_trial(Trial& trial) override {
    const double calls = counter_.read() - at_start_;
    trial.counters[system_call_rate] = std::round(calls / trial.seconds / cores_);
  }

 private:
  int cores_;
  PerfCounter counter_ = count_system_calls();
  double at_start_ = 0;
};

class FreezeObserver : public TrialObserver {
 public:
  explicit FreezeObserver(LocalWorkspace& workspace) : workspace_(workspace) {}

  void before_trial() override { workspace_.take_frozen_program(); }
  void after_trial(Trial& /*trial*/) override {
    const std::string program = workspace_.take_frozen_program();
    if (!program.empty()) throw Failure(program + " was suspended by a signal during the trial");
  }

 private:
  LocalWorkspace& workspace_;
};

}  // namespace

std::unique_ptr<TrialObserver> observe_counters() { return std::make_unique<CounterObserver>(); }

std::unique_ptr<TrialObserver> observe_usage() { return std::make_unique<UsageObserver>(); }

std::unique_ptr<TrialObserver> observe_system_calls(Layout layout) {
  return std::make_unique<SystemCallObserver>(layout);
}

std::unique_ptr<TrialObserver> observe_freezes(LocalWorkspace& workspace) {
  return std::make_unique<FreezeObserver>(workspace);
}

}  // namespace mitsuite
