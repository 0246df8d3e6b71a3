#include "analysis/activity.h"

#include "model/text.h"

namespace mitsuite {

Counters activity_in(const Result& result, const std::vector<const Sample*>& samples) {
  Counters sums;
  double core_seconds = 0;
  int counting_passes = 0;
  for (const Sample* sample : samples) {
    for (const auto& trial : sample->trials) {
      if (trial.counters.empty()) continue;
      core_seconds +=
          trial.seconds * to_number(result.visits[sample->visit].fact(fact::cores)).value_or(1);
      counting_passes += trial.counters.contains(system_call_rate) ? 1 : 0;
      for (const auto& [name, value] : trial.counters) sums[name] += value;
    }
  }
  Counters activity;
  if (core_seconds <= 0) return activity;
  if (counting_passes > 0) activity["system_calls"] = sums[system_call_rate] / counting_passes;
  for (const char* name : {"context_switches", "page_faults", "interrupts"})
    activity[name] = sums[name] / core_seconds;
  for (const std::string name : {"user", "system", "steal"})
    activity[name + "_share"] = sums[name + "_seconds"] / core_seconds;
  return activity;
}

}  // namespace mitsuite
