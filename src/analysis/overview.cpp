#include "analysis/overview.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <set>

#include "analysis/fleet.h"
#include "analysis/services.h"

namespace mitsuite {
namespace {

bool is_current(const Pairing& pairing) { return !pairing.attributed && !pairing.superseded; }

// A machine that ran only microbenchmarks is not averaged with those that have applications.
WorkloadKind leading_kind(const Comparison& comparison) {
  const bool has_applications = std::ranges::any_of(comparison.pairings, [](const Pairing& one) {
    return is_current(one) && one.summary_kind == WorkloadKind::application;
  });
  return has_applications ? WorkloadKind::application : WorkloadKind::microbenchmark;
}

std::vector<FleetFigure> overall_figures(const Comparison& comparison, WorkloadKind tests) {
  std::map<std::pair<std::string, bool>, std::vector<MachineEstimate>> kinds;
  for (const Pairing& pairing : comparison.pairings) {
    const auto& summary =
        pairing.summary_kind == tests ? pairing.summary : pairing.microbenchmarks.summary;
    if (!summary || !is_current(pairing)) continue;
    kinds[{pairing.configuration, pairing.emulated}].push_back(
        {.machine = pairing.machine, .estimate = &*summary});
  }
  std::vector<FleetFigure> figures;
  figures.reserve(kinds.size());
  for (const auto& [kind, members] : kinds)
    figures.push_back(average_machines(members, kind.first, kind.second));
  std::ranges::stable_sort(figures, {}, [](const FleetFigure& figure) {
    return std::pair(figure.emulated, figure.configuration != "default");
  });
  return figures;
}

template <typename Figure>
void sort_by_cost(std::vector<Figure>& figures) {
  std::ranges::stable_sort(figures, {},
                           [](const Figure& one) { return one.figure.estimate.relative; });
}

std::vector<SettingFigure> setting_figures(const Comparison& comparison, const Overview& overview) {
  struct Members {
    std::deque<Estimate> estimates;
    std::vector<MachineEstimate> machines;
    std::vector<std::pair<std::size_t, std::size_t>> visits;
  };
  std::map<std::string, Members> by_name;
  for (const Pairing& pairing : comparison.pairings) {
    if (pairing.superseded || !pairing.summary || pairing.summary_kind != overview.kind ||
        pairing.emulated != overview.overall.emulated)
      continue;
    const auto add = [&](const std::string& name, const Estimate& estimate, std::size_t usual,
                         std::size_t own) {
      Members& members = by_name[name];
      members.machines.push_back({pairing.machine, &members.estimates.emplace_back(estimate)});
      members.visits.emplace_back(usual, own);
    };
    const std::size_t visit = pairing.visits.front();
    const std::size_t baseline_visit = pairing.baseline_visits.front();
    if (pairing.baseline == "default") {
      add(pairing.configuration, *pairing.summary, baseline_visit, visit);
    } else if (pairing.configuration == "default") {
      add(pairing.baseline, pairing.summary->inverse(), visit, baseline_visit);
    } else if (pairing.against_default) {
      add(pairing.configuration, *pairing.against_default, pairing.default_visit, visit);
    }
  }
  if (by_name.size() == 1 && by_name.contains("off")) return {};
  std::vector<SettingFigure> figures;
  figures.reserve(by_name.size());
  for (auto& [name, members] : by_name) {
    figures.push_back(
        {.figure = average_machines(members.machines, name, overview.overall.emulated),
         .visits = std::move(members.visits)});
  }
  return figures;
}

// Against the machines that run the same test, since roles alone set overall costs apart.
void add_outliers_of_test(std::size_t test, const std::vector<MachineEstimate>& members,
                          std::vector<Outlier>& outliers) {
  constexpr std::size_t fewest_machines = 5;
  constexpr double least_gap = 0.03;
  constexpr double deviations = 6;  // Median deviations: about four standard ones.
  if (members.size() < fewest_machines) return;
  std::vector<double> values(members.size());
  std::ranges::transform(members, values.begin(),
                         [](const MachineEstimate& member) { return member.estimate->relative; });
  const double median = median_of(values);
  for (double& value : values) value = std::abs(value - median);
  const double limit = median - std::max(least_gap, deviations * median_of(values));
  for (const auto& [machine, estimate] : members) {
    const bool may_be_noise = estimate->interval && estimate->interval->high >= median - least_gap;
    if (estimate->relative >= limit || may_be_noise) continue;
    outliers.push_back({.machine = std::string(machine),
                        .test = test,
                        .relative = estimate->relative,
                        .median_relative = median});
  }
}

using PrimaryRows = std::map<std::size_t, std::vector<MachineEstimate>>;  // By test.

PrimaryRows primary_rows(const Comparison& comparison, const std::vector<std::size_t>& pairings) {
  PrimaryRows rows;
  for (const std::size_t index : pairings) {
    const Pairing& pairing = comparison.pairings[index];
    for (const Row& row : pairing.rows) {
      if (row.summarized)
        rows[row.counted_as].push_back({.machine = pairing.machine, .estimate = &row.estimate});
    }
  }
  return rows;
}

std::vector<Outlier> find_outliers(const PrimaryRows& rows) {
  std::vector<Outlier> all;
  for (const auto& [test, members] : rows) add_outliers_of_test(test, members, all);
  std::ranges::stable_sort(all, {},
                           [](const Outlier& one) { return one.relative - one.median_relative; });
  std::vector<Outlier> outliers;
  std::set<std::string> named;
  for (const Outlier& outlier : all) {
    if (!named.contains(outlier.machine)) outliers.push_back(outlier);
    named.insert(outlier.machine);
  }
  return outliers;
}

// Tossed coins meet these limits in under one run of 40.
std::optional<Agreement> find_agreement(const PrimaryRows& rows) {
  constexpr std::size_t fewest_tests = 8;
  std::size_t tests = 0;
  std::size_t slower = 0;
  std::size_t faster = 0;
  for (const auto& [test, members] : rows) {
    for (const auto& [machine, estimate] : members) {
      if (estimate->replicated()) continue;
      ++tests;
      slower += estimate->relative < 1 ? 1 : 0;
      faster += estimate->relative > 1 ? 1 : 0;
    }
  }
  const std::size_t agreeing = std::max(slower, faster);
  if (tests < fewest_tests || 10 * agreeing < 9 * tests) return std::nullopt;
  return Agreement{.agreeing = agreeing, .tests = tests, .slower = slower > faster};
}

std::optional<LayoutCheck> average_layout_checks(const Comparison& comparison,
                                                 const std::vector<std::size_t>& pairings) {
  std::vector<MachineEstimate> one_core;
  std::vector<MachineEstimate> whole_machine;
  for (const std::size_t index : pairings) {
    const auto& check = comparison.pairings[index].layout_check;
    if (!check) continue;
    one_core.push_back({.estimate = &check->one_core});
    whole_machine.push_back({.estimate = &check->whole_machine});
  }
  if (one_core.empty()) return std::nullopt;
  return LayoutCheck{.one_core = mean_estimate(one_core),
                     .whole_machine = mean_estimate(whole_machine)};
}

// Enough for ±1%, but no more than halves the widest interval: noise can ask for thousands.
std::optional<MoreRounds> advise_rounds(const Comparison& comparison, const Overview& overview) {
  constexpr int first_rounds = 6;
  std::vector<const Estimate*> estimates;
  for (const Pairing& pairing : comparison.pairings) {
    if (!is_current(pairing)) continue;
    for (const Row& row : pairing.rows) {
      if (row.summarized) estimates.push_back(&row.estimate);
    }
  }
  for (const SettingFigure& one : overview.settings) {
    if (one.figure.machines == 1) estimates.push_back(&one.figure.estimate);
  }
  if (!std::ranges::all_of(estimates, &Estimate::replicated)) return MoreRounds{first_rounds};
  std::erase_if(estimates, [](const Estimate* estimate) { return !estimate->rounds_needed(); });
  if (estimates.empty()) return std::nullopt;
  const Estimate& widest = *std::ranges::max(estimates, {}, &Estimate::spread);
  const std::size_t wanted = widest.rounds_needed().value_or(0) - widest.replicates;
  const std::size_t more = std::min({wanted, 3 * widest.replicates, std::size_t{most_rounds}});
  const int even = static_cast<int>(more + more % 2);  // So that the order stays balanced.
  const double rounds = static_cast<double>(widest.replicates) + even;
  const double margin = t_quantile(rounds - 1) * widest.spread / std::sqrt(rounds);
  return MoreRounds{.rounds = even, .margin_percent = 100 * margin};
}

}  // namespace

std::optional<Overview> make_overview(const Comparison& comparison) {
  const WorkloadKind kind = leading_kind(comparison);
  const std::vector<FleetFigure> figures = overall_figures(comparison, kind);
  if (figures.empty()) return std::nullopt;
  Overview overview{
      .overall = figures.front(), .others = {figures.begin() + 1, figures.end()}, .kind = kind};
  const auto is_of_overall = [&](const auto& other) {
    return other.configuration == overview.overall.configuration &&
           other.emulated == overview.overall.emulated;
  };
  for (std::size_t i = 0; i < comparison.pairings.size(); ++i) {
    const Pairing& pairing = comparison.pairings[i];
    if (is_of_overall(pairing) && pairing.summary && is_current(pairing) &&
        pairing.summary_kind == kind)
      overview.pairings.push_back(i);
  }
  for (const TestFigure& one : comparison.by_test) {
    if (!is_of_overall(one.figure) || !one.primary) continue;
    const bool leads = comparison.result->tests[one.test].kind == kind;
    (leads ? overview.tests : overview.microbenchmark_tests).push_back(one);
  }
  sort_by_cost(overview.tests);
  sort_by_cost(overview.microbenchmark_tests);
  overview.services = find_services(comparison, overview.pairings);
  if (kind == WorkloadKind::application) {
    for (const FleetFigure& figure : overall_figures(comparison, WorkloadKind::microbenchmark)) {
      if (is_of_overall(figure)) overview.microbenchmarks = figure;
    }
  }
  overview.settings = setting_figures(comparison, overview);
  const PrimaryRows rows = primary_rows(comparison, overview.pairings);
  overview.outliers = find_outliers(rows);
  overview.layout_check = average_layout_checks(comparison, overview.pairings);
  overview.agreement = find_agreement(rows);
  overview.more_rounds = advise_rounds(comparison, overview);
  return overview;
}

}  // namespace mitsuite
