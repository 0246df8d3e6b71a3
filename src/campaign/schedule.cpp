#include "campaign/schedule.h"

#include <algorithm>
#include <map>

namespace mitsuite {
namespace {

// Trials done for each job, by round and configuration.
using TrialCounts = std::map<std::pair<int, std::string>, std::vector<int>>;

TrialCounts count_trials(const Plan& plan, const Journal& journal) {
  TrialCounts counts;
  std::map<std::string, std::vector<int>*> by_visit;
  for (const auto& visit : journal.visits) {
    by_visit[visit.id] = &counts.try_emplace({visit.round, visit.configuration}, plan.jobs.size()).first->second;
  }
  for (const auto& trial : journal.trials) {
    int& done = by_visit.at(trial.visit)->at(trial.job);
    done = std::max(done, trial.number);
  }
  return counts;
}

double job_seconds(const Plan& plan, const Job& job) {
  constexpr double start_and_stop = 0.3;
  const double trial = job.expected_seconds > 0 ? job.expected_seconds : 1;
  return start_and_stop + trial * (plan.trials + (plan.warm_up ? 1 : 0));
}

double visit_count(const Plan& plan) {
  return std::max(1, plan.rounds) * static_cast<double>(plan.configurations.size());
}

}  // namespace

std::vector<std::size_t> round_order(std::size_t count, int round) {
  const std::size_t shift = count > 2 && round > 0 ? (round - 1) / 2 : 0;
  std::vector<std::size_t> order;
  order.reserve(count);
  // 0, 1, n-1, 2, n-2, ...: the first row of a Williams square.
  for (std::size_t i = 0; i < count; ++i) order.push_back(((i % 2 == 1 ? (i + 1) / 2 : count - i / 2) + shift) % count);
  if (round > 0 && round % 2 == 0) std::ranges::reverse(order);
  return order;
}

std::optional<PendingVisit> next_visit(const Plan& plan, const Journal& journal) {
  TrialCounts counts = count_trials(plan, journal);
  for (int round = std::min(1, plan.rounds); round <= plan.rounds; ++round) {
    for (const std::size_t configuration : round_order(plan.configurations.size(), round)) {
      const auto& done =
          counts.try_emplace({round, plan.configurations[configuration].name}, plan.jobs.size()).first->second;
      PendingVisit visit{round, configuration};
      for (std::size_t job = 0; job < plan.jobs.size(); ++job) {
        if (done[job] < plan.trials) visit.assignments.push_back({job, plan.jobs[job], done[job] + 1, plan.trials});
      }
      if (!visit.assignments.empty()) return visit;
    }
  }
  return std::nullopt;
}

double estimated_visit_seconds(const Plan& plan) {
  double seconds = 0;
  for (const auto& job : plan.jobs) seconds += job_seconds(plan, job);
  if (plan.route == "guest") return plan.guest.accelerator == "tcg" ? 20 + 4 * seconds : 5 + seconds;
  return plan.route == "reboot" ? 120 + seconds : seconds;
}

double estimated_seconds(const Plan& plan) { return visit_count(plan) * estimated_visit_seconds(plan); }

double share_done(const Plan& plan, const Journal& journal) {
  double visit = 0;
  for (const auto& job : plan.jobs) visit += job_seconds(plan, job);
  double done = 0;
  for (const auto& trial : journal.trials) done += job_seconds(plan, plan.jobs[trial.job]) / plan.trials;
  return std::min(1.0, done / (visit * visit_count(plan)));
}

}  // namespace mitsuite
