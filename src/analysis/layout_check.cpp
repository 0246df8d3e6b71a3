#include "analysis/layout_check.h"

#include <algorithm>

namespace mitsuite {
namespace {

// Both are indexes into JobLimits.
struct CheckedJob {
  std::size_t one_core = 0;
  std::size_t whole_machine = 0;
};

std::vector<CheckedJob> find_checked_jobs(const Result& result, const JobLimits& limits) {
  std::vector<CheckedJob> found;
  for (std::size_t check = 0; check < limits.size(); ++check) {
    const Test& test = result.tests[limits[check].job.main_test];
    if (test.checks.empty() || limits[check].cost.leading.empty()) continue;
    const auto checked = std::ranges::find_if(limits, [&](const JobLimit& one) {
      const Test& other = result.tests[one.job.main_test];
      return other.job == test.checks && other.profile == test.profile &&
             other.layout == Layout::one_core && !one.cost.leading.empty();
    });
    if (checked != limits.end())
      found.push_back(
          {.one_core = static_cast<std::size_t>(checked - limits.begin()), .whole_machine = check});
  }
  return found;
}

}  // namespace

std::optional<LayoutCheck> check_layouts(const Result& result, const JobLimits& limits,
                                         const SideSamples& side, const SideSamples& baseline) {
  const std::vector<CheckedJob> jobs = find_checked_jobs(result, limits);
  if (jobs.empty()) return std::nullopt;
  const auto cost_in = [&](std::size_t CheckedJob::* layout) {
    std::vector<std::size_t> tests;
    for (const CheckedJob& job : jobs)
      std::ranges::copy(limits[job.*layout].cost.leading, std::back_inserter(tests));
    return cost_of_tests(result, tests, side, baseline);
  };
  return LayoutCheck{.one_core = cost_in(&CheckedJob::one_core),
                     .whole_machine = cost_in(&CheckedJob::whole_machine)};
}

void count_one_layout(const Result& result, JobLimits& limits, const SideSamples& side,
                      const SideSamples& baseline) {
  const auto check = check_layouts(result, limits, side, baseline);
  if (!check) return;
  for (const CheckedJob& job : find_checked_jobs(result, limits)) {
    limits[check->whole_machine_pays_more() ? job.one_core : job.whole_machine].is_counted = false;
    limits[job.whole_machine].usual_test = limits[job.one_core].usual_test;
  }
}

}  // namespace mitsuite
