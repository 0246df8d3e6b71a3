#include "report/charts/comparison_charts.h"

#include <fmt/format.h>

#include <algorithm>

#include "report/answers.h"
#include "report/charts/cost_bars.h"
#include "report/circumstances.h"
#include "report/settings_text.h"
#include "report/sides_text.h"
#include "text/text.h"

namespace mitsuite::charts {
namespace {

std::string title_of(const Comparison& comparison, const std::string& ending) {
  if (!comparison.caption.title.empty()) return comparison.caption.title;
  return subject_of(*comparison.result, leading_pairings(comparison)).title + ending;
}

std::string average_text(const FleetFigure& figure) {
  const Estimate& cost = figure.estimate;
  return fmt::format("Overall: {}{}.", finding_text(cost),
                     cost.replicated() ? " (" + cost_interval_text(cost) + ")" : "");
}

Frame overview_frame(const Comparison& comparison, const std::string& title,
                     const FleetFigure& average) {
  const std::vector<const Pairing*> pairings = leading_pairings(comparison);
  const std::string place =
      pairings.size() == 1
          ? machine_subtitle(comparison, *pairings.front())
          : fmt::format("Each bar is the mean of up to {} machines.", pairings.size());
  return {.title = title,
          .subtitle = place + " " + average_text(average),
          .axis_title = cost_axis_title(pairings.front()->baseline)};
}

Bar fleet_bar(const Comparison& comparison, std::size_t test, const FleetFigure& figure) {
  Bar bar = cost_bar(comparison.test_names[test], figure.estimate);
  if (figure.machines > 1) bar.remark = "by machine: " + machine_range_text(figure.range);
  return bar;
}

Bar setting_bar(const SettingRow& row) {
  const Estimate& estimate = row.figure->estimate;
  Bar bar{.name = row.name,
          .figure = figure_of(estimate),
          .value = gain_text(estimate),
          .group = "no weaker than default",
          .is_unclear = estimate.verdict() == Verdict::inconclusive};
  auto& [value, interval] = bar.figure;
  value = -value;
  if (interval) {
    interval = {-interval->high, -interval->low};
    bar.doubt = "(" + gain_interval_text(estimate) + ")";
  }
  if (!row.states_known) bar.group = "protections unknown";
  if (!row.effects.weakenings.empty()) {
    bar.group = "weaker than default";
    const std::size_t cves = row.effects.cves().size();
    bar.detail = cves == 0 ? "opens a hole" : "opens " + counted(cves, "CVE");
    if (row.is_as_open_as_off && row.name != "off") bar.detail += ", as off does";
  }
  return bar;
}

BarChart settings_chart(const Comparison& comparison, const std::vector<SettingRow>& rows) {
  const std::vector<const Pairing*> pairings = leading_pairings(comparison);
  BarChart chart{
      .frame = {
          .title = comparison.caption.title.empty() ? settings_title : comparison.caption.title,
          .subtitle = pairings.size() == 1
                          ? machine_subtitle(comparison, *pairings.front())
                          : "Each bar is the mean of the machines that have that setting.",
          .axis_title = "Change of speed against 'default' (more is faster)"}};
  for (const SettingRow& row : rows) {
    if (row.figure != nullptr) chart.bars.push_back(setting_bar(row));
  }
  add_notes(chart, caveats_of(comparison));
  return chart;
}

}  // namespace

MachineBars::MachineBars(const Comparison& comparison) : comparison_(comparison) {
  for (const Pairing& pairing : comparison.pairings) {
    if (pairing.superseded || pairing.attributed) continue;
    pairings_.push_back(&pairing);
    const Pairing& first = *pairings_.front();
    has_several_machines_ = has_several_machines_ || pairing.machine != first.machine;
    has_several_configurations_ =
        has_several_configurations_ || pairing.configuration != first.configuration;
  }
}

std::string MachineBars::things() const {
  if (has_several_machines_ && has_several_configurations_) return "comparisons";
  return has_several_machines_ ? "machines" : "configurations";
}

Bar MachineBars::label(Bar bar, const Pairing& pairing) const {
  bar.name = has_several_machines_ ? pairing.machine : pairing.configuration;
  if (has_several_machines_ && has_several_configurations_)
    bar.name += ": " + pairing.configuration;
  bar.name = marked_name(bar.name, pairing.emulated);
  if (!has_several_machines_) return bar;
  bar.detail = processor_of(comparison_, pairing);
  const std::string vendor = comparison_.result->visits[pairing.visits.front()].fact(fact::vendor);
  bar.group = vendor.empty() ? "other" : vendor;
  if (has_several_configurations_) bar.group = pairing.configuration;
  return bar;
}

std::string MachineBars::subtitle() const {
  const Pairing& first = *pairings_.front();
  if (!has_several_machines_) return machine_subtitle(comparison_, first);
  if (!has_several_configurations_ && first.configuration == "default" && first.baseline == "off")
    return "Each machine with its default protections, against itself with them off.";
  const std::string side =
      has_several_configurations_ ? "" : fmt::format(" under '{}',", first.configuration);
  return fmt::format("Each machine{} against itself under '{}'.", side, comparison_.baseline);
}

std::string machine_subtitle(const Comparison& comparison, const Pairing& pairing) {
  const std::string hardware = machine_text(comparison.result->visits[pairing.visits.front()]);
  const std::string dates = dates_text(*comparison.result, {&pairing});
  return fmt::format("{}{}{}.", marked_name(pairing.machine, pairing.emulated),
                     hardware.empty() ? "" : ": " + hardware, dates.empty() ? "" : ". " + dates);
}

std::optional<BarChart> machines_chart(const Comparison& comparison) {
  const MachineBars machines(comparison);
  BarChart chart;
  std::set<std::set<std::size_t>> sets_of_tests;
  for (const Pairing* pairing : machines.pairings()) {
    if (!pairing->summary) continue;
    chart.bars.push_back(machines.label(cost_bar("", *pairing->summary), *pairing));
    if (sets_of_tests.size() < 2) sets_of_tests.insert(pairing->measured_work());
  }
  if (chart.bars.size() < 2 || !comparison.overview) return std::nullopt;
  chart.frame = {
      .title = title_of(comparison, machines.has_several_machines() ? " on each machine" : ""),
      .subtitle = machines.subtitle(),
      .axis_title = cost_axis_title(comparison.baseline)};
  chart.frame.subtitle +=
      sets_of_tests.size() == 1
          ? fmt::format(" Each bar is the mean of {}.",
                        counted(sets_of_tests.begin()->size(), "test"))
          : " They did not all run the same tests, so compare the bars with care.";
  if (machines.things() == "machines")
    chart.frame.subtitle += " " + average_text(comparison.overview->overall);
  rank_bars(chart, machines.things());
  add_notes(chart, caveats_of(comparison));
  return chart;
}

std::optional<BarChart> services_chart(const Comparison& comparison) {
  if (!comparison.overview) return std::nullopt;
  const Overview& overview = *comparison.overview;
  const bool has_applications = overview.kind == WorkloadKind::application;
  BarChart chart{overview_frame(
      comparison, title_of(comparison, has_applications ? ", by service" : ", by microbenchmark"),
      overview.overall)};
  for (const ServiceFigure& service : overview.services) {
    Bar& bar = chart.bars.emplace_back(fleet_bar(comparison, service.test, service.cost));
    if (service.is_latency && !bar.is_unclear)
      bar.remark = "latency " + figure_text(service.cost.estimate.relative, Wording::latency);
  }
  rank_bars(chart, "tests");
  add_notes(chart, caveats_of(comparison));
  return chart;
}

std::optional<BarChart> microbenchmarks_chart(const Comparison& comparison) {
  if (!comparison.overview || !comparison.overview->microbenchmarks) return std::nullopt;
  BarChart chart{
      overview_frame(comparison, "Microbenchmarks", *comparison.overview->microbenchmarks)};
  chart.frame.notes = {"These single out what the protections slow. No service loses as much."};
  for (const auto& [test, figure, primary] : comparison.overview->microbenchmark_tests)
    chart.bars.push_back(fleet_bar(comparison, test, figure));
  rank_bars(chart, "microbenchmarks");
  add_notes(chart, caveats_of(comparison));
  return chart;
}

std::optional<Chart> main_chart(const Comparison& comparison) {
  if (const auto rows = setting_rows(comparison); is_about_settings(comparison, rows))
    return settings_chart(comparison, rows);
  std::optional<BarChart> chart;
  if (MachineBars(comparison).has_several_machines()) chart = machines_chart(comparison);
  if (!chart) chart = services_chart(comparison);
  return chart;
}

}  // namespace mitsuite::charts
