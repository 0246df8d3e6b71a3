#include "campaign/passes.h"

#include <algorithm>
#include <map>

#include "campaign/pacing.h"
#include "runners/registry.h"

namespace mitsuite {

std::vector<std::vector<PendingJob>> pass_groups(const Plan& plan,
                                                 const std::vector<PendingJob>& jobs,
                                                 const Resources& room) {
  // Each is a process of ours, with its descriptors.
  constexpr std::size_t most_members = 64;
  const auto has_one_trial = [](const PendingJob& job) { return job.trial_numbers.size() == 1; };
  const bool is_one_pass = std::ranges::all_of(jobs, has_one_trial);
  std::vector<std::vector<PendingJob>> groups;
  std::optional<std::size_t> open_group;
  Resources held;
  for (const auto& job : jobs) {
    const Needs needs = runner_for(plan.jobs[job.index]).needs(plan.jobs[job.index]);
    if (is_one_pass || !needs.self_contained || is_tied_to_one_path(needs)) {
      groups.push_back({job});
      continue;
    }
    const bool fits = open_group && groups[*open_group].size() < most_members &&
                      held.memory_bytes + needs.memory_bytes <= room.memory_bytes &&
                      held.disk_bytes + needs.disk_bytes <= room.disk_bytes &&
                      held.threads + needs.threads <= room.threads;
    if (!fits) {
      open_group = groups.size();
      groups.emplace_back();
      held = {};
    }
    groups[open_group.value()].push_back(job);
    held.memory_bytes += needs.memory_bytes;
    held.disk_bytes += needs.disk_bytes;
    held.threads += needs.threads;
  }
  return groups;
}

std::vector<PassStep> pass_order(const std::vector<PendingJob>& group) {
  std::multimap<double, PassStep> by_moment;
  for (std::size_t member = 0; member < group.size(); ++member) {
    const std::vector<int>& numbers = group[member].trial_numbers;
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      const double moment = (static_cast<double>(i) + 0.5) / static_cast<double>(numbers.size());
      by_moment.emplace(moment, PassStep{.member = member, .trial_number = numbers[i]});
    }
  }
  std::vector<PassStep> order;
  order.reserve(by_moment.size());
  for (const auto& [moment, step] : by_moment) order.push_back(step);
  return order;
}

}  // namespace mitsuite
