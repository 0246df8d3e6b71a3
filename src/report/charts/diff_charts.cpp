#include "report/charts/diff_charts.h"

#include <fmt/format.h>

#include <algorithm>

#include "report/answers.h"
#include "report/change_text.h"
#include "report/charts/cost_bars.h"

namespace mitsuite::charts {
namespace {

struct NamedShift {
  std::string name;
  std::string detail;
  const Shift* shift = nullptr;
};

// Each takes the shifts with the worst first, and has no bars if none has its figure.
BarChart before_and_after_chart(const Diff& diff, Frame frame,
                                const std::vector<NamedShift>& shifts) {
  BarChart chart{std::move(frame)};
  chart.frame.axis_title = cost_axis_title(diff.costs.baseline);
  for (const auto& [name, detail, shift] : shifts) {
    if (!shift->cost) continue;
    if (chart.bars.size() == most_bars) {
      chart.frame.notes.push_back(fmt::format("These are the {} of {} that changed for the worst.",
                                              most_bars / 2, shifts.size()));
      break;
    }
    Bar before = cost_bar(name, shift->cost->before);
    before.detail = detail;
    before.group = "before";
    Bar after = cost_bar("", shift->cost->after);
    after.group = "after";
    const Verdict verdict = shift->cost->change.verdict();
    if (verdict == Verdict::slower || verdict == Verdict::faster)
      after.remark = "clearly " + change_verdict_text(shift->cost->change);
    chart.bars.insert(chart.bars.end(), {before, after});
  }
  return chart;
}

BarChart speed_change_chart(Frame frame, const std::vector<NamedShift>& shifts) {
  BarChart chart{std::move(frame)};
  chart.frame.axis_title = "Speed lost since before (less is better)";
  for (const auto& [name, detail, shift] : shifts) {
    if (!shift->speed) continue;
    chart.bars.push_back(cost_bar(name, *shift->speed));
    chart.bars.back().detail = detail;
  }
  rank_bars(chart, "comparisons");
  return chart;
}

}  // namespace

std::vector<Chart> overview_charts(const Diff& diff) {
  std::vector<NamedShift> shifts;
  shifts.reserve(diff.tests.size());
  for (const auto& [test, shift] : diff.tests)
    shifts.push_back({diff.costs.test_names[test], "", &shift});
  const auto frame = [&, headline = diff_answers(diff).headline](const char* title) {
    const std::string& own = diff.costs.caption.title;
    return Frame{.title = own.empty() ? title : own, .subtitle = headline};
  };
  std::vector<Chart> all;
  for (BarChart chart :
       {before_and_after_chart(diff, frame("What the protections cost, before and after"), shifts),
        speed_change_chart(frame("How the speed changed"), shifts)}) {
    add_notes(chart, caveats_of(diff.costs));
    if (!chart.bars.empty()) all.emplace_back(std::move(chart));
  }
  return all;
}

std::optional<Chart> main_chart(const Diff& diff) {
  const std::vector<Chart> all = overview_charts(diff);
  if (all.empty()) return std::nullopt;
  return is_only_slower(diff.overall) ? all.back() : all.front();
}

std::vector<NamedChart> chart_of_each_test(const Diff& diff) {
  std::map<std::size_t, std::vector<NamedShift>> by_test;
  for (const Change& change : diff.changes()) {
    const Pairing& after = diff.costs.pairings[change.after];
    const std::string name =
        marked_name(change.machine + ": " + after.configuration, after.emulated);
    for (const Change::TestChange& row : change.rows)
      by_test[row.test].push_back({name, processor_of(diff.costs, after), &row.shift});
  }
  const std::vector<std::string> caveats = caveats_of(diff.costs);
  std::vector<NamedChart> all;
  for (auto& [test, shifts] : by_test) {
    std::ranges::stable_sort(shifts, {}, [](const NamedShift& one) { return one.shift->worst(); });
    const std::string& name = diff.costs.test_names[test];
    BarChart chart = before_and_after_chart(diff, {name, "The cost, before and after."}, shifts);
    if (chart.bars.empty()) chart = speed_change_chart({name, "How the speed changed."}, shifts);
    add_notes(chart, caveats);
    if (!chart.bars.empty()) all.push_back({name, std::move(chart)});
  }
  return all;
}

}  // namespace mitsuite::charts
