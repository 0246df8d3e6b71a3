#include "report/comparison_page.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "report/answers.h"
#include "report/attribution_table.h"
#include "report/circumstances.h"
#include "report/finding_text.h"
#include "report/first_screen.h"
#include "report/phrases.h"
#include "report/report.h"
#include "report/service_table.h"
#include "report/settings_text.h"
#include "report/system_call_text.h"
#include "text/text.h"

namespace mitsuite {
namespace {

std::size_t primary_test_count(const Pairing& pairing) {
  return pairing.summarized_tests + pairing.missing_tests.size();
}

// "6", or "5 of 6" where a test is missing.
std::string summarized_count_text(const Pairing& pairing) {
  if (pairing.missing_tests.empty()) return std::to_string(pairing.summarized_tests);
  return fmt::format("{} of {}", pairing.summarized_tests, primary_test_count(pairing));
}

// An attributed pairing shows what is left without a switch, which is easily read as its cost.
std::vector<const Pairing*> shown_pairings(const Comparison& comparison) {
  std::vector<const Pairing*> shown;
  for (const Pairing& pairing : comparison.pairings) {
    if (!pairing.attributed) shown.push_back(&pairing);
  }
  return shown;
}

Table summaries_table(std::vector<const Pairing*> pairings) {
  Table table{.alignment = "llrrrll",
              .header = {"machine", "configuration", "tests", "relative", "cost", "95% interval",
                         "verdict"},
              .optional_columns = {2, 3}};
  if (pairings.size() > most_machines_in_detail) {
    // The costliest come last, where a terminal still shows them.
    std::ranges::stable_sort(pairings, std::greater(), [](const Pairing* pairing) {
      return pairing->summary.value_or(Estimate()).relative;
    });
  }
  for (const Pairing* pairing : pairings) {
    if (!pairing->summary) continue;
    const Estimate& summary = *pairing->summary;
    table.lines.push_back(
        {{marked_name(pairing->machine, pairing->emulated), pairing->configuration,
          summarized_count_text(*pairing), fmt::format("{:.3f}", summary.relative),
          cost_text(summary.relative), cost_range_text(summary.interval), verdict_text(summary)},
         tone_of(summary)});
  }
  return table;
}

Bullets system_call_list(const Comparison& comparison, const Pairing& pairing) {
  Bullets list{fmt::format("System calls for each second and core, under {}", pairing.baseline)};
  for (const auto& row : pairing.rows) {
    const auto rate = row.activity.find("system_calls");
    if (rate != row.activity.end())
      list.items.push_back(
          fmt::format("{}: {:.0f}", comparison.test_names[row.test], rate->second));
  }
  return list;
}

void add_pairing(Page& page, const Comparison& comparison, const Pairing& pairing) {
  page.emplace_back(Heading{pairing_title(pairing)});
  const std::string machine = machine_text(comparison.result->visits[pairing.visits.front()]);
  if (!machine.empty()) page.emplace_back(Paragraph{machine});
  page.emplace_back(pairing_table(comparison, pairing));
  Bullets switched{fmt::format("Switched, from {} to {}", pairing.baseline, pairing.configuration)};
  for (const auto& [what, from, to] : pairing.switched)
    switched.items.push_back(fmt::format("{}: {} -> {}", what, from, to));
  page.emplace_back(switched);
  page.emplace_back(system_call_list(comparison, pairing));
}

void add_machines(Page& page, const Comparison& comparison) {
  const std::vector<const Pairing*> pairings = shown_pairings(comparison);
  std::set<std::string_view> machines;
  for (const Pairing* pairing : pairings) machines.insert(pairing->machine);
  const bool in_detail = machines.size() <= most_machines_in_detail;
  for (const Pairing* pairing : in_detail ? pairings : std::vector<const Pairing*>()) {
    add_pairing(page, comparison, *pairing);
    // Where it is the only one, the answers have this sentence.
    const std::string why = machines.size() > 1 ? system_call_text(comparison, *pairing) : "";
    if (!why.empty()) page.emplace_back(Paragraph{why});
  }
  if (pairings.size() < 2) return;
  page.emplace_back(Heading{"By machine, against " + comparison.baseline});
  if (!in_detail) page.emplace_back(Paragraph{"For the tests of one machine, add --machine NAME."});
  page.emplace_back(summaries_table(pairings));
  if (machines.size() < 2 || !comparison.overview) return;
  const FleetFigure& overall = comparison.overview->overall;
  const std::string title =
      fmt::format("By test, {} against {}", overall.configuration, comparison.baseline);
  page.emplace_back(Heading{marked_name(title, overall.emulated)});
  page.emplace_back(by_test_table(comparison, comparison.overview->tests));
  if (comparison.overview->microbenchmark_tests.empty()) return;
  page.emplace_back(Heading{"Microbenchmarks"});
  page.emplace_back(by_test_table(comparison, comparison.overview->microbenchmark_tests));
}

void add_settings(Page& page, const Comparison& comparison) {
  const std::vector<SettingRow> rows = setting_rows(comparison);
  // Where the settings are the answer, their table stands there.
  Page own = is_about_settings(comparison, rows) ? Page{cve_list(rows)} : settings_page(rows);
  if (comparison.attributions.size() <= most_machines_in_detail)
    std::ranges::move(attribution_page(comparison), std::back_inserter(own));
  std::ranges::move(own, std::back_inserter(page));
}

Page comparison_page(const Comparison& comparison) {
  Page page;
  if (!comparison.caption.title.empty()) page.emplace_back(Title{comparison.caption.title});
  page.emplace_back(warning_list(comparison));
  page.emplace_back(Bullets{"Identifiers", comparison.identifications});
  add_machines(page, comparison);
  add_settings(page, comparison);
  std::ranges::move(groups_page(comparison), std::back_inserter(page));
  page.emplace_back(left_out_list(comparison));
  page.emplace_back(Bullets{"", reading_notes(comparison)});
  page.emplace_back(comparison_answers(comparison));
  std::ranges::move(more_rounds_advice(comparison), std::back_inserter(page));
  return page;
}

Table groups_table(const Comparison& comparison) {
  Table table{"llrrrl", {"group", "configuration", "machines", "shared tests", "cost", "range"}};
  for (const auto& group : comparison.groups) {
    table.lines.push_back(
        {{group.name, group.configuration, std::to_string(group.machines.size()),
          std::to_string(group.tests), cost_text(group.relative), cost_span_text(group.range)}});
  }
  return table;
}

}  // namespace

Table pairing_table(const Comparison& comparison, const Pairing& pairing) {
  Table table{.alignment = "lrrlrll",
              .header = {"test", pairing.baseline, pairing.configuration, "unit", "cost",
                         "95% interval", "verdict"},
              .optional_columns = {1, 2, 3}};
  const auto add_rows = [&](const auto& belongs) {
    for (const auto& row : pairing.rows) {
      const Test& test = comparison.result->tests[row.test];
      if (!belongs(row)) continue;
      const Estimate& estimate = row.estimate;
      const Wording wording = wording_of(test);
      table.lines.push_back(
          {{comparison.test_names[row.test], score_text(row.baseline_score), score_text(row.score),
            test.unit, figure_text(estimate.relative, wording),
            interval_text(estimate.interval, wording), verdict_text(estimate, wording)},
           tone_of(estimate)});
    }
  };
  const auto add_summary = [&](const std::optional<Estimate>& summary, std::size_t tests,
                               std::size_t missing, const char* noun) {
    if (!summary) return;
    const std::string count =
        (missing == 0 ? "" : fmt::format("{} of ", tests)) + counted(tests + missing, noun);
    table.lines.push_back({{"Summary of " + count, "", "", "", cost_text(summary->relative),
                            cost_range_text(summary->interval), verdict_text(*summary)},
                           Table::Tone::strong});
  };
  const Microbenchmarks& micro = pairing.microbenchmarks;
  add_rows([](const Row& row) { return row.summarized; });
  add_summary(pairing.summary, pairing.summarized_tests, pairing.missing_tests.size(),
              micro.summary ? "application test" : "test");
  add_rows([](const Row& row) { return row.primary && !row.summarized; });
  add_summary(micro.summary, micro.summarized_tests, micro.missing_tests.size(), "microbenchmark");
  if (!std::ranges::all_of(pairing.rows, &Row::primary))
    table.lines.push_back({{outside_the_summary, "", "", "", "", "", ""}, Table::Tone::strong});
  add_rows([](const Row& row) { return !row.primary; });
  return table;
}

Table by_test_table(const Comparison& comparison, std::vector<TestFigure> figures) {
  std::ranges::stable_sort(figures, {},
                           [](const TestFigure& one) { return one.figure.estimate.relative; });
  Table table{.alignment = "lrrlll",
              .header = {"test", "machines", "cost", "95% interval", "range", "costliest on"},
              .optional_columns = {3}};
  for (const auto& [test, figure, primary] : figures) {
    if (!primary) continue;
    const Estimate& cost = figure.estimate;
    table.lines.push_back(
        {{comparison.test_names[test], std::to_string(figure.machines), cost_text(cost.relative),
          cost_range_text(cost.interval), cost_span_text(figure.range), figure.worst_machine},
         tone_of(cost)});
  }
  return table;
}

Page groups_page(const Comparison& comparison) {
  if (!comparison.grouped_by) return {};
  Page page;
  if (!comparison.groups.empty()) {
    page.emplace_back(Heading{fmt::format("Groups, by {}", name_of(*comparison.grouped_by))});
    page.emplace_back(groups_table(comparison));
  }
  for (const auto& [name, tests] : comparison.group_tests) {
    if (tests.empty()) continue;
    page.emplace_back(
        Heading{fmt::format("Group {}: {}", name, tests.front().figure.configuration)});
    page.emplace_back(by_test_table(comparison, tests));
  }
  return page;
}

Bullets warning_list(const Comparison& comparison) {
  return {"Warnings", warning_sentences(comparison, WarningDetail::grouped)};
}

Bullets left_out_list(const Comparison& comparison) {
  return {"Left out", left_out_sentences(comparison)};
}

std::string comparison_table(const Comparison& comparison, const Terminal& terminal) {
  if (terminal.rows == 0 || !comparison.overview)
    return as_terminal_text(comparison_page(comparison), terminal);
  FirstScreen screen{.answers = comparison_answers(comparison),
                     .below = more_rounds_advice(comparison)};
  if (!comparison.groups.empty()) screen.asked_for = {groups_table(comparison)};
  if (comparison.grouped_by && comparison.groups.empty())
    screen.asked_for = groups_page(comparison);
  if (const auto rows = setting_rows(comparison);
      !rows.empty() && !is_about_settings(comparison, rows))
    screen.asked_for.emplace_back(settings_table(rows));
  // A guess at what other people's systems are must not go unseen.
  screen.asked_for.emplace_back(Bullets{"Identifiers", comparison.identifications});
  return fit_to_screen(screen, comparison, terminal);
}

std::string interim_table(const Comparison& comparison, int round, const Terminal& terminal) {
  if (!comparison.overview) return {};
  if (const auto rows = setting_rows(comparison); is_about_settings(comparison, rows)) {
    return as_terminal_text({Paragraph{fmt::format("So far, after round {}: {}", round,
                                                   settings_answers(comparison, rows).headline)}},
                            terminal);
  }
  const FleetFigure& overall = comparison.overview->overall;
  const Estimate& cost = overall.estimate;
  const std::string interval =
      cost.verdict() == Verdict::slower ? " (" + cost_range_text(cost.interval) + ")" : "";
  return as_terminal_text(
      {Paragraph{fmt::format("So far, after round {}: '{}' reads {}{}.", round,
                             overall.configuration, finding_text(cost), interval)}},
      terminal);
}

std::string comparison_markdown(const Comparison& comparison) {
  return as_markdown(comparison_page(comparison));
}

}  // namespace mitsuite
