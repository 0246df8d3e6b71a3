#include "report/switch_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "protection/switches.h"
#include "report/phrases.h"
#include "text/text.h"

namespace mitsuite {
namespace {

// Shaded where the cost may be noise.
std::string bar_text(const Estimate& estimate, double largest_percent) {
  constexpr double longest = 16;
  const double share = std::max(0.0, estimate.cost_percent()) / std::max(1.0, largest_percent);
  std::string bar;
  for (long i = 0; i < std::lround(longest * share); ++i)
    bar += estimate.verdict() == Verdict::slower ? "█" : "░";
  return bar;
}

// The share of a cost that may be noise would be noise too.
std::string share_text(const Attribution::TestCosts& costs, const Estimate& part) {
  const auto share = costs.share_of(part);
  if (!share || part.verdict() != Verdict::slower) return {};
  return fmt::format("{}%", std::lround(100 * *share));
}

}  // namespace

std::string switch_label(const std::string& name, const std::string& within) {
  return within.empty() ? name : name + " (within " + within + ")";
}

std::string protection_text(const SwitchFigure& one) {
  const Mitigation* main = main_vulnerability(one.name, one.files);
  if (main == nullptr) return {};
  return fmt::format("Protects against {}, which lets {}.", main->title, main->risk);
}

std::string costliest_switch_text(const std::vector<SwitchFigure>& switches) {
  if (switches.empty()) return {};
  const SwitchFigure& first = switches.front();
  const Estimate& cost = first.figure.estimate;
  const bool leads = switches.size() == 1 || clearly_costs_more(cost, switches[1].figure.estimate);
  if (!cost.replicated() && cost.relative < 1 && leads) {
    return fmt::format("Measured once, {} costs most: about {}.", first.name,
                       plain_cost_text(cost.relative));
  }
  std::vector<std::string> firm;
  for (const SwitchFigure& one : switches) {
    const Estimate& estimate = one.figure.estimate;
    if (estimate.verdict() != Verdict::slower) continue;
    firm.push_back(fmt::format("{} ({})", one.name, plain_cost_text(estimate.relative)));
  }
  const std::string measured = counted(switches.size(), "protection");
  if (firm.empty()) return fmt::format("Of {} measured alone, none has a clear cost.", measured);
  return fmt::format("Of {} measured alone, there is a clear cost for {}.", measured,
                     short_list_text(firm));
}

Table switches_table(const std::vector<SwitchFigure>& switches) {
  Table table{.alignment = "lrlll",
              .header = {"switch", "cost", "", "95% interval", "verdict"},
              .optional_columns = {3}};
  for (const SwitchFigure& one : switches) {
    const Estimate& cost = one.figure.estimate;
    table.lines.push_back({{switch_label(one.name, one.within), cost_text(cost.relative),
                            bar_text(cost, switches.front().figure.estimate.cost_percent()),
                            cost_range_text(cost.interval), verdict_text(cost)},
                           tone_of(cost)});
  }
  return table;
}

Bullets protection_list(const std::vector<SwitchFigure>& switches) {
  Bullets list{"What each is there for"};
  for (const SwitchFigure& one : switches) {
    std::vector<std::string> cves;
    for (const auto& file : one.files) std::ranges::copy(cves_of(file), std::back_inserter(cves));
    const std::string opened = cves.empty() ? "" : " Off, it opens " + join(cves) + ".";
    list.items.push_back(one.name + ": " + protection_text(one) + opened);
  }
  return list;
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
      add("- " + switch_label(part.first->name, part.first->within), part.second, false);
    if (costs.unexplained) add("- unexplained", *costs.unexplained, false);
  }
  return table;
}

}  // namespace mitsuite
