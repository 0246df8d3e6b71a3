#include "routes/reboot/caps.h"

#include <fmt/format.h>

#include <algorithm>

#include "text/text.h"

namespace mitsuite {
namespace {

int most_planned_visits(const Plan& plan) {
  constexpr int precision_rounds = 100;
  const int rounds = std::max({1, plan.rounds, plan.precision_percent > 0 ? precision_rounds : 0});
  return rounds * static_cast<int>(plan.configurations.size());
}

double generous_trial_seconds(const Plan& plan, const Job& job) {
  if (plan.timeout_seconds > 0) return plan.timeout_seconds;
  return job.expected_seconds > 0 ? 20 + 4 * job.expected_seconds : 3600;
}

double generous_visit_seconds(const Plan& plan) {
  constexpr double boot_seconds = 1200;
  const int runs = plan.trials + 2;  // With the start and the warm-up.
  const int slowness = is_emulated(plan) ? 10 : 1;
  double seconds = boot_seconds;
  for (const auto& job : plan.jobs) seconds += generous_trial_seconds(plan, job) * runs * slowness;
  return seconds;
}

}  // namespace

int boot_limit(const Plan& plan) { return 2 * most_planned_visits(plan) + 2; }

std::chrono::seconds time_limit(const Plan& plan) {
  const double visit = generous_visit_seconds(plan);
  const double round = visit * static_cast<double>(plan.configurations.size());
  double seconds = visit * most_planned_visits(plan);
  if (plan.budget_seconds > 0) seconds = std::min(seconds, plan.budget_seconds + 2 * round);
  // The trials of such a plan are not known ahead, and only a round that has gone wrong overruns.
  if (fills_budget(plan)) seconds = 2 * plan.budget_seconds + 3600;
  constexpr double ten_years = 10 * 365 * 86400.0;  // systemd ignores a limit that overflows.
  return std::chrono::seconds(static_cast<std::int64_t>(std::min(seconds, ten_years)));
}

std::string safety_caps_text(const Plan& plan) {
  const std::chrono::seconds longest = time_limit(plan) + time_to_end;
  return fmt::format(
      "Even if things go wrong, the run ends within {} boots into its configurations and "
      "about {}.",
      boot_limit(plan), describe_seconds(static_cast<double>(longest.count())));
}

}  // namespace mitsuite
