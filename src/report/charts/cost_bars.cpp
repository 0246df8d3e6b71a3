#include "report/charts/cost_bars.h"

#include <fmt/format.h>

#include <algorithm>

#include "report/circumstances.h"
#include "report/finding_text.h"
#include "text/text.h"

namespace mitsuite::charts {

Figure figure_of(const Estimate& estimate, Wording wording) {
  const auto percent = [&](double relative) {
    return 100 * (wording == Wording::latency ? 1 / relative - 1 : 1 - relative);
  };
  Figure figure{.value = percent(estimate.relative)};
  if (estimate.replicated() && estimate.interval)
    figure.interval = {percent(estimate.interval->high), percent(estimate.interval->low)};
  return figure;
}

Bar cost_bar(std::string name, const Estimate& estimate, Wording wording) {
  Bar bar{.name = std::move(name),
          .figure = figure_of(estimate, wording),
          .value = wording == Wording::latency ? figure_text(estimate.relative, wording)
                                               : cost_or_gain_text(estimate.relative),
          .is_unclear = estimate.verdict() == Verdict::inconclusive};
  if (bar.is_unclear) bar.value = "unclear";
  if (bar.figure.interval) bar.doubt = "(" + cost_interval_text(estimate, wording) + ")";
  return bar;
}

std::string cost_axis_title(const std::string& baseline, Wording wording) {
  const bool is_latency = wording == Wording::latency;
  if (baseline == "off")
    return fmt::format("{} the protections (less is better)",
                       is_latency ? "Latency added by" : "Speed lost to");
  return fmt::format("{} against '{}' (less is better)",
                     is_latency ? "Rise in latency" : "Speed lost", shorten(baseline, 30));
}

std::string score_axis_title(const Test& test) {
  return fmt::format("{} ({} is better)", test.unit.empty() ? "Score" : shorten(test.unit, 40),
                     direction_word(test.direction));
}

std::string processor_of(const Comparison& comparison, const Pairing& pairing) {
  std::string name = comparison.result->visits[pairing.visits.front()].fact(fact::processor);
  for (const char* filler : {"(R)", "(TM)", " CPU", " Processor"})
    name = replace_all(name, filler, "");
  return name == pairing.machine ? "" : name;
}

void rank_bars(BarChart& chart, const std::string& things) {
  std::vector<Bar>& bars = chart.bars;
  std::ranges::stable_sort(bars, std::greater(), [](const Bar& bar) { return bar.figure.value; });
  if (bars.size() <= most_bars) return;
  chart.frame.notes.push_back(
      fmt::format("These are the {} of {} {} that lose most.", most_bars, bars.size(), things));
  bars.resize(most_bars);
}

std::vector<std::string> caveats_of(const Comparison& comparison) {
  std::vector<std::string> caveats;
  const auto any_current = [&](const auto& has) {
    return std::ranges::any_of(comparison.pairings,
                               [&](const Pairing& one) { return !one.superseded && has(one); });
  };
  if (any_current([](const Pairing& one) { return one.emulated; }))
    caveats.emplace_back("Emulated figures do not show what real hardware pays.");
  if (has_quick_visits(comparison)) caveats.emplace_back("This is only a quick first look.");
  if (any_current([](const Pairing& one) { return !one.missing_tests.empty(); }))
    caveats.emplace_back("Some tests failed or did not run, and are missing.");
  std::vector<std::string> topics = warning_topics(comparison);
  std::erase(topics, finding::emulated.topic);
  std::erase(topics, finding::single_visit.topic);
  if (!topics.empty())
    caveats.push_back(fmt::format("The full report has warnings: {}.", join(topics)));
  return caveats;
}

void add_notes(BarChart& chart, const std::vector<std::string>& caveats) {
  const auto with_interval = std::ranges::count_if(
      chart.bars, [](const Bar& bar) { return bar.figure.interval.has_value(); });
  std::vector<std::string>& notes = chart.frame.notes;
  notes.emplace_back(with_interval > 0 ? "Lines and brackets give 95% intervals."
                                       : "Each figure was measured only once, so it has no "
                                         "interval and may be a few points off.");
  for (Bar& bar : chart.bars) {
    if (with_interval > 0 && !bar.figure.interval) bar.doubt = "(measured once)";
  }
  notes.insert(notes.end(), caveats.begin(), caveats.end());
}

}  // namespace mitsuite::charts
