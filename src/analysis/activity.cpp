#include "analysis/activity.h"

#include <algorithm>

#include "text/text.h"

namespace mitsuite {

Counters activity_in(const Result& result, const Test& test,
                     const std::vector<const Sample*>& samples) {
  CompactMap<double> sums;
  double core_seconds = 0;
  int counting_passes = 0;
  for (const Sample* sample : samples) {
    for (const auto& trial : sample->trials) {
      if (trial.counters.empty()) continue;
      const double cores = to_number(result.visits[sample->visit].fact(fact::cores)).value_or(1);
      core_seconds += trial.seconds * (test.layout == Layout::one_core ? 1 : cores);
      counting_passes += trial.counters.contains(system_call_rate) ? 1 : 0;
      sums += trial.counters;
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

std::optional<SystemCallFinding> explain_by_system_calls(const Pairing& pairing) {
  std::vector<const Row*> rows;
  for (const Row& row : pairing.rows) {
    if (row.primary && row.activity.contains("system_calls")) rows.push_back(&row);
  }
  if (rows.empty()) return std::nullopt;
  const auto calls_of = [](const Row* row) { return row->activity.at("system_calls"); };
  std::ranges::stable_sort(rows, {}, calls_of);
  std::size_t pairs = 0;
  std::size_t pairs_in_order = 0;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (std::size_t busier = i + 1; busier < rows.size(); ++busier) {
      ++pairs;
      pairs_in_order += rows[busier]->estimate.relative < rows[i]->estimate.relative ? 1 : 0;
    }
  }
  const Row& busiest = *rows.back();
  SystemCallFinding finding{.busiest = &busiest, .calmest = rows.front(), .tests = rows.size()};
  if (busiest.estimate.verdict() != Verdict::slower || calls_of(&busiest) <= 0) return finding;
  finding.costs_follow_calls = pairs > 0 && 4 * pairs_in_order >= 3 * pairs;
  finding.seconds_per_call = (busiest.estimate.slowdown() - 1) / calls_of(&busiest);
  return finding;
}

}  // namespace mitsuite
