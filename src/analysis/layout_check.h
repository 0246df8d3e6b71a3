#pragma once

#include <optional>

#include "analysis/limits.h"

// One core leaves out what happens between cores, so a budgeted suite repeats its servers on the
// whole machine. Those jobs give the cost only if they clearly pay more.
namespace mitsuite {

// The cost of the same servers in each layout.
struct LayoutCheck {
  Estimate one_core;
  Estimate whole_machine;

  bool whole_machine_pays_more() const { return clearly_costs_more(whole_machine, one_core); }
};

// Nothing unless some job has a cost in both layouts.
std::optional<LayoutCheck> check_layouts(const Result& result, const JobLimits& limits,
                                         const SideSamples& side, const SideSamples& baseline);

// Sets JobLimit::is_counted and usual_test for the jobs that ran in both.
void count_one_layout(const Result& result, JobLimits& limits, const SideSamples& side,
                      const SideSamples& baseline);

}  // namespace mitsuite
