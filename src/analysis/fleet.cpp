#include "analysis/fleet.h"

#include <algorithm>
#include <cmath>

namespace mitsuite {
namespace {

// Whether the server's time is counted in this row's place.
bool is_displaced(const Pairing& pairing, const Row& row) {
  const JobLimit* limit = limit_of(pairing.limits, row.test);
  return limit != nullptr && limit->is_by_server_cpu() && row.test == limit->job.main_test;
}

}  // namespace

// Machines are measured independently, so their margins add as squares. Each margin carries the
// t factor of its own few rounds, which makes the result a little too wide and never too narrow.
Estimate mean_estimate(const std::vector<MachineEstimate>& members) {
  if (members.size() == 1) return *members.front().estimate;
  const auto count = static_cast<double>(members.size());
  Estimate mean{.basis = Basis::rounds, .replicates = members.front().estimate->replicates};
  double log_relative = 0;
  double squared_margins = 0;
  double squared_loss_margins = 0;  // Larger where an interval allows for a second figure.
  bool all_replicated = true;
  for (const auto& [machine, estimate] : members) {
    log_relative += std::log(estimate->relative) / count;
    if (!estimate->replicated() || !estimate->interval) {
      all_replicated = false;
      continue;
    }
    squared_margins += std::pow(estimate->margin(), 2);
    squared_loss_margins += std::pow(std::log(estimate->relative / estimate->interval->low), 2);
    if (estimate->basis == Basis::visits) mean.basis = Basis::visits;
    mean.replicates = std::min(mean.replicates, estimate->replicates);
    mean.most_replicates =
        std::max({mean.most_replicates, estimate->most_replicates, estimate->replicates});
  }
  if (!all_replicated) return {.relative = std::exp(log_relative)};
  mean.relative = std::exp(log_relative);
  mean.interval = {.low = std::exp(log_relative - std::sqrt(squared_loss_margins) / count),
                   .high = std::exp(log_relative + std::sqrt(squared_margins) / count)};
  return mean;
}

FleetFigure average_machines(const std::vector<MachineEstimate>& members,
                             const std::string& configuration, bool emulated) {
  const auto [worst, best] = std::ranges::minmax(
      members, {}, [](const MachineEstimate& member) { return member.estimate->relative; });
  return {.configuration = configuration,
          .emulated = emulated,
          .machines = members.size(),
          .estimate = mean_estimate(members),
          .range = {.low = worst.estimate->relative, .high = best.estimate->relative},
          .worst_machine = std::string(worst.machine),
          .best_machine = std::string(best.machine)};
}

std::vector<TestFigure> figures_by_test(const std::vector<const Pairing*>& pairings) {
  struct Members {
    std::vector<MachineEstimate> estimates;
    bool primary = false;
  };
  std::map<std::pair<std::string, bool>, std::map<std::size_t, Members>> kinds;
  for (const Pairing* pairing : pairings) {
    auto& by_test = kinds[{pairing->configuration, pairing->emulated}];
    for (const Row& row : pairing->rows) {
      const MachineEstimate estimate{.machine = pairing->machine, .estimate = &row.estimate};
      if (row.counted_as != row.test) by_test[row.test].estimates.push_back(estimate);
      if (is_displaced(*pairing, row)) continue;
      Members& members = by_test[row.counted_as];
      members.estimates.push_back(estimate);
      members.primary = members.primary || row.primary;
    }
  }
  std::vector<TestFigure> figures;
  for (const auto& [kind, by_test] : kinds) {
    const auto& [configuration, emulated] = kind;
    for (const auto& [test, members] : by_test)
      figures.push_back({.test = test,
                         .figure = average_machines(members.estimates, configuration, emulated),
                         .primary = members.primary});
  }
  return figures;
}

}  // namespace mitsuite
