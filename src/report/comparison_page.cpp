#include "report/comparison_page.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "model/text.h"
#include "report/left_out_text.h"
#include "report/phrases.h"
#include "report/report.h"
#include "report/warning_text.h"

namespace mitsuite {
namespace {

Table::Tone tone_of(const Estimate& estimate) {
  if (estimate.verdict() == Verdict::slower) return Table::Tone::bad;
  return estimate.verdict() == Verdict::faster ? Table::Tone::good : Table::Tone::plain;
}

std::size_t primary_test_count(const Pairing& pairing) {
  return pairing.summarized_tests + pairing.missing_tests.size();
}

// "6", or "5 of 6" where a test is missing.
std::string summarized_count_text(const Pairing& pairing) {
  if (pairing.missing_tests.empty()) return std::to_string(pairing.summarized_tests);
  return fmt::format("{} of {}", pairing.summarized_tests, primary_test_count(pairing));
}

Table summaries_table(const Comparison& comparison) {
  Table table{"llrrrll",
              {"machine", "configuration", "tests", "relative", "cost", "95% interval", "verdict"}};
  for (const auto& pairing : comparison.pairings) {
    if (!pairing.summary) continue;
    const Estimate& summary = *pairing.summary;
    table.lines.push_back(
        {{pairing.machine + (pairing.emulated ? " (emulated)" : ""), pairing.configuration,
          summarized_count_text(pairing), fmt::format("{:.3f}", summary.relative),
          cost_text(summary.relative), cost_range_text(summary.interval), verdict_text(summary)},
         tone_of(summary)});
  }
  return table;
}

Bullets system_call_list(const Comparison& comparison, const Pairing& pairing) {
  Bullets list{fmt::format("System calls for each second and core, under {}", comparison.baseline)};
  for (const auto& row : pairing.rows) {
    const auto rate = row.activity.find("system_calls");
    if (rate != row.activity.end())
      list.items.push_back(
          fmt::format("{}: {:.0f}", comparison.test_names[row.test], rate->second));
  }
  return list;
}

void add_pairing(Page& page, const Comparison& comparison, const Pairing& pairing) {
  page.emplace_back(Heading{pairing_title(comparison, pairing)});
  const std::string machine = machine_text(comparison.result->visits[pairing.visits.front()]);
  if (!machine.empty()) page.emplace_back(Paragraph{machine});
  page.emplace_back(pairing_table(comparison, pairing));
  page.emplace_back(Paragraph{headline(comparison, pairing)});
  Bullets switched{
      fmt::format("Switched, from {} to {}", comparison.baseline, pairing.configuration)};
  for (const auto& [what, from, to] : pairing.switched) {
    // The whole lines, which the HTML and JSON have, would not fit a ticket.
    const bool starts_differ = before(from, ":") != before(to, ":");
    const std::string_view shown =
        starts_differ && contains(from, "Vulnerable") ? "Vulnerable" : std::string_view(from);
    switched.items.push_back(fmt::format("{}: {} -> {}", what, shown, to));
  }
  page.emplace_back(switched);
  page.emplace_back(system_call_list(comparison, pairing));
}

Page comparison_page(const Comparison& comparison) {
  Page page = {Bullets{"Warnings", warning_sentences(comparison)},
               Bullets{"Identifiers", comparison.identifications}};
  for (const auto& pairing : comparison.pairings) {
    if (!pairing.attributed) add_pairing(page, comparison, pairing);
  }
  for (const auto& pairing : comparison.empty_pairings) {
    page.emplace_back(Heading{pairing_title(comparison, pairing)});
    page.emplace_back(Paragraph{headline(comparison, pairing)});
  }
  for (const auto& attribution : comparison.attributions) {
    page.insert(page.end(),
                {Heading{attribution.machine + ": what each switch costs" +
                         (attribution.emulated ? " (emulated)" : "")},
                 Paragraph{attribution_note}, attribution_table(comparison, attribution),
                 exposure_list(attribution)});
  }
  if (comparison.pairings.size() > 1) {
    page.emplace_back(Heading{"Summary, against " + comparison.baseline});
    page.emplace_back(summaries_table(comparison));
  }
  if (comparison.grouped_by && !comparison.groups.empty()) {
    page.emplace_back(Heading{fmt::format("Groups, by {}", name_of(*comparison.grouped_by))});
    page.emplace_back(groups_table(comparison));
  }
  page.emplace_back(left_out_list(comparison));
  auto notes = reading_notes(comparison);
  const auto& tests = comparison.result->tests;
  if (std::ranges::count(tests, false, &Test::primary) > 0)
    notes.emplace_back("Tests marked * are secondary, and stay out of the summary.");
  page.emplace_back(Bullets{"", notes});
  return page;
}

}  // namespace

Table pairing_table(const Comparison& comparison, const Pairing& pairing) {
  Table table{"lrrlrll",
              {"test", comparison.baseline, pairing.configuration, "unit", "cost", "95% interval",
               "verdict"}};
  table.lines.reserve(pairing.rows.size() + 1);
  for (const auto& row : pairing.rows) {
    const Test& test = comparison.result->tests[row.test];
    const Estimate& estimate = row.estimate;
    const bool is_latency = test.is_latency();
    const std::string cost =
        is_latency ? latency_change_text(estimate.relative) : cost_text(estimate.relative);
    const std::string interval =
        is_latency ? latency_range_text(estimate.interval) : cost_range_text(estimate.interval);
    table.lines.push_back({{comparison.test_names[row.test] + (test.primary ? "" : " *"),
                            score_text(row.baseline_score), score_text(row.score), test.unit, cost,
                            interval, verdict_text(estimate)},
                           tone_of(estimate)});
  }
  if (const auto& summary = pairing.summary) {
    table.lines.push_back({{fmt::format("Summary of {} {}", summarized_count_text(pairing),
                                        primary_test_count(pairing) == 1 ? "test" : "tests"),
                            "", "", "", cost_text(summary->relative),
                            cost_range_text(summary->interval), verdict_text(*summary)},
                           Table::Tone::strong});
  }
  return table;
}

Table attribution_table(const Comparison& comparison, const Attribution& attribution) {
  Table table{"llrlrl", {"test", "switch", "cost", "95% interval", "share", "verdict"}};
  for (const auto& costs : attribution.tests) {
    const auto add = [&](const std::string& test, const std::string& name,
                         const Estimate& estimate) {
      const auto share = costs.share_of(estimate);
      table.lines.push_back(
          {{test, name, cost_text(estimate.relative), cost_range_text(estimate.interval),
            share ? fmt::format("{}%", std::lround(100 * *share)) : "-", verdict_text(estimate)},
           test.empty() ? tone_of(estimate) : Table::Tone::strong});
    };
    add(comparison.test_names[costs.test], "all", costs.total);
    for (std::size_t i = 0; i < costs.switches.size(); ++i) {
      const LoneSwitch& lone = attribution.switches[i].lone;
      if (costs.switches[i])
        add("", lone.name + (lone.within.empty() ? "" : " (within " + lone.within + ")"),
            *costs.switches[i]);
    }
    if (costs.unexplained) add("", "unexplained", *costs.unexplained);
  }
  return table;
}

Bullets exposure_list(const Attribution& attribution) {
  Bullets list{"What turning a switch off would open"};
  for (const auto& [lone, changes] : attribution.switches)
    list.items.push_back(lone.name + ": " + join(cves_of(changes)));
  return list;
}

Table groups_table(const Comparison& comparison) {
  Table table{
      "llrrrl",
      {"group", "configuration", "machines", "shared tests", "cost", "range over machines"}};
  for (const auto& group : comparison.groups) {
    table.lines.push_back(
        {{group.name, group.configuration, std::to_string(group.machines.size()),
          std::to_string(group.tests), cost_text(group.relative), cost_range_text(group.range)}});
  }
  return table;
}

Bullets left_out_list(const Comparison& comparison) {
  Bullets list{"Left out"};
  for (const auto& item : comparison.left_out)
    list.items.push_back(left_out_text(comparison, item));
  return list;
}

std::string comparison_table(const Comparison& comparison, bool colour) {
  return as_terminal_text(comparison_page(comparison), colour);
}

std::string interim_table(const Comparison& comparison, int round, bool colour) {
  const Pairing& first = comparison.pairings.front();
  const bool is_alone = comparison.pairings.size() == 1;
  const std::string subject =
      is_alone ? pairing_title(comparison, first) : "against " + comparison.baseline;
  return "\n" + as_terminal_text(
                    {Heading{fmt::format("So far, after round {}: {}", round, subject)},
                     is_alone ? pairing_table(comparison, first) : summaries_table(comparison)},
                    colour);
}

std::string comparison_markdown(const Comparison& comparison) {
  return as_markdown(comparison_page(comparison));
}

}  // namespace mitsuite
