#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "report/html/markup.h"
#include "report/phrases.h"
#include "text/text.h"

namespace mitsuite::html {
namespace {

// One scale for the whole report, so that bars can be compared with each other. Intervals may run
// past its ends.
class BarScale {
 public:
  explicit BarScale(const Comparison& comparison) {
    for (const auto& pairing : comparison.pairings) {
      for (const auto& row : pairing.rows) {
        const double relative = row.estimate.relative;
        const Interval reach = row.estimate.interval.value_or(Interval{relative, relative});
        low_ = std::min(low_, std::max(reach.low, relative - 0.15));
        high_ = std::max(high_, std::min(reach.high, relative + 0.15));
      }
    }
    low_ = std::max(0.0, std::floor(low_ * 20) / 20);
    high_ = std::min(3.0, std::ceil(high_ * 20) / 20);
  }

  double percent(double relative) const {
    return 100 * (std::clamp(relative, low_, high_) - low_) / (high_ - low_);
  }

  std::string box(const std::string& classes, double from, double to) const {
    return track_box(classes, percent(from) / 100, percent(to) / 100);
  }

  std::string track(const Estimate& estimate) const {
    std::string text = box("fill", estimate.relative, 1) + box("one", 1, 1);
    if (const auto& interval = estimate.interval) {
      text += box(whisker_classes(interval->low<low_, interval->high> high_), interval->low,
                  interval->high);
    }
    return text;
  }

  std::string axis() const {
    std::string text = R"(<div class="bar axis" aria-hidden=true><span></span><div class=track>)";
    for (const double mark : {low_, 1.0, high_}) {
      const bool crowded = mark != 1 && std::abs(percent(mark) - percent(1)) < 12;
      text += fmt::format(R"(<span style="left:{:.1f}%">{}</span>)", percent(mark),
                          crowded ? "" : fmt::format("{:g}", mark));
    }
    return text + "</div><span></span></div>\n";
  }

 private:
  double low_ = 0.95;
  double high_ = 1.05;
};

std::string raw_trials(const Result& result, const Test& test,
                       const std::set<std::string>& machines) {
  Table trials{"lllrl", {"machine", "configuration", "visit", "score", "trials"}};
  for (const auto& sample : test.samples) {
    const Visit& visit = result.visits[sample.visit];
    if (!machines.contains(visit.versioned_machine())) continue;
    std::vector<std::string> values;
    values.reserve(sample.trials.size());
    for (const auto& trial : sample.trials)
      values.push_back(trial.value ? fmt::format("{:.6g}", *trial.value)
                                   : "failed: " + trial.error);
    const auto score = sample.score();
    trials.lines.push_back(
        {{visit.versioned_machine(), visit.configuration,
          visit.round > 0 ? fmt::format("round {}", visit.round) : visit.id.substr(0, 8),
          score ? score_text(*score) : "", join(values)}});
  }
  return "<details><summary>Raw trials</summary>" + table(trials) + "</details>";
}

}  // namespace

std::string test_bars(const Comparison& comparison, const RowsByTest& rows) {
  const BarScale scale(comparison);
  const auto names = pairing_names(comparison);
  std::set<std::string> machines;
  for (const std::size_t index : detailed_pairings(comparison))
    machines.insert(comparison.pairings[index].machine);
  const std::string legend = fmt::format(
      "<p class=faint>Speed relative to {}, which is the line at 1; left of it is slower. Whiskers "
      "are 95% intervals. Hatched bars have no firm verdict.</p>\n",
      escaped(comparison.baseline));
  auto next = rows.begin();
  const auto [markup, note] = excerpt(rows.size(), [&](std::size_t /*unused*/) {
    const auto& [index, cells] = *next++;
    const Test& test = comparison.result->tests[index];
    const Wording wording = wording_of(test);
    std::string text = fmt::format(
        "<div class=test id=test-{}><h3>{} <span class=faint>{}{}{} is better</span></h3>\n", index,
        escaped(comparison.test_names[index]), escaped(test.unit), test.unit.empty() ? "" : ", ",
        direction_word(test.direction));
    for (const auto& [pairing, row] : cells) {
      const Estimate& estimate = row->estimate;
      const std::string interval = estimate.interval
                                       ? fmt::format(" ({:.3f} to {:.3f})", estimate.interval->low,
                                                     std::min(estimate.interval->high, 999.0))
                                       : "";
      text += fmt::format(
          R"(<div class="bar {0}" title="{1} against {2}; {3}"><span>{4}</span><div class=track>{5}</div><span><b>{6:.3f}</b>{7} {8}</span></div>)",
          name_of(estimate.verdict()), score_text(row->score), score_text(row->baseline_score),
          basis_text(estimate), escaped(names[pairing]), scale.track(estimate), estimate.relative,
          interval, verdict_text(estimate, wording));
    }
    return text + scale.axis() + raw_trials(*comparison.result, test, machines) + "</div>\n";
  });
  return legend + only_the_costliest_note(comparison) + markup + note;
}

}  // namespace mitsuite::html
