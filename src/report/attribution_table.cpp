#include "report/attribution_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "report/phrases.h"
#include "text/text.h"

namespace mitsuite {
namespace {

// The share of a cost that may be noise would be noise too.
std::string share_text(const Attribution::TestCosts& costs, const Estimate& part) {
  const auto share = costs.share_of(part);
  if (!share || part.verdict() != Verdict::slower) return {};
  return fmt::format("{}%", std::lround(100 * *share));
}

std::string switch_label(const LoneSwitch& lone) {
  return lone.within.empty() ? lone.name : lone.name + " (within " + lone.within + ")";
}

Table attribution_table(const Comparison& comparison, const Attribution& attribution) {
  Table table{"lrlrl", {"test and switch", "cost", "95% interval", "share", "verdict"}};
  for (const auto& costs : attribution.tests) {
    const auto add = [&](const std::string& name, const Estimate& estimate, bool is_whole) {
      table.lines.push_back(
          {{name, cost_text(estimate.relative), cost_range_text(estimate.interval),
            is_whole ? "" : share_text(costs, estimate), verdict_text(estimate)},
           is_whole ? Table::Tone::strong : tone_of(estimate)});
    };
    add(comparison.test_names[costs.test] + ", in all", costs.total, true);
    std::multimap<double, std::pair<const LoneSwitch*, Estimate>> by_cost;
    for (std::size_t i = 0; i < costs.switches.size(); ++i) {
      if (const auto& part = costs.switches[i])
        by_cost.insert({part->relative, {&attribution.switches[i].lone, *part}});
    }
    for (const auto& [relative, part] : by_cost)
      add("- " + switch_label(*part.first), part.second, false);
    if (costs.unexplained) add("- unexplained", *costs.unexplained, false);
  }
  return table;
}

}  // namespace

Page attribution_page(const Comparison& comparison) {
  if (comparison.attributions.empty()) return {};
  Page page;
  for (const Attribution& one : comparison.attributions) {
    page.emplace_back(
        Heading{marked_name(one.machine + ": what each protection costs each test", one.emulated)});
    page.emplace_back(attribution_table(comparison, one));
  }
  page.emplace_back(
      Paragraph{"Each of these costs compares default with a boot that lacks only that protection. "
                "Protections overlap, so the parts need not add up to the whole."});
  return page;
}

}  // namespace mitsuite
