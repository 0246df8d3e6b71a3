#include "report/settings_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "protection/command_line.h"
#include "protection/settings.h"
#include "report/circumstances.h"
#include "report/limit_text.h"
#include "report/phrases.h"
#include "text/text.h"

namespace mitsuite {
namespace {

std::vector<std::string> own_parameters(const State& usual, const State& state) {
  const auto shared = command_line_tokens(usual.command_line.value_or(""));
  auto tokens = command_line_tokens(state.command_line.value_or(""));
  std::erase_if(tokens, [&](const std::string& token) {
    return !is_protection_parameter(token) || std::ranges::count(shared, token) > 0;
  });
  return tokens;
}

// Over several machines, it opens whatever it opens on any of them.
SettingRow row_of(const Result& result, const SettingFigure& setting) {
  SettingRow row{.name = setting.figure.configuration, .figure = &setting.figure};
  std::set<std::pair<TextMap, TextMap>> seen;
  for (const auto& [default_visit, own_visit] : setting.visits) {
    // With --in-guest, it is the host that is open.
    const auto state_of = [&](std::size_t index) -> const State& {
      const Visit& visit = result.visits[index];
      return visit.host_state && visit.route == "reboot" ? *visit.host_state : visit.state;
    };
    const State& usual = state_of(default_visit);
    const State& state = state_of(own_visit);
    if (!seen.emplace(usual.vulnerabilities, state.vulnerabilities).second) continue;
    const std::vector<std::string> parameters = own_parameters(usual, state);
    if (row.parameters.empty()) row.parameters = join(parameters, " ");
    Effects effects = observed_effects(usual, state);
    effects.add(predict_effects(parameters, usual));
    row.effects.add(effects);
    row.states_known =
        row.states_known && !usual.vulnerabilities.empty() && !state.vulnerabilities.empty();
    row.is_as_open_as_off = row.is_as_open_as_off || is_as_open_as_off(effects, usual);
  }
  return row;
}

std::string opens_cell(const SettingRow& row) {
  if (row.figure == nullptr) return {};
  if (!row.states_known) return "The input does not say.";
  if (row.effects.is_empty()) return "Nothing that the kernel reports.";
  if (row.effects.weakenings.empty()) return "Nothing. " + effects_text(row.effects);
  const bool hides_it = row.is_as_open_as_off && row.name != "off";
  return (hides_it ? "As open as off. " : "") + effects_text(row.effects);
}

std::string size_text(double relative) { return short_number(100 * std::abs(relative - 1)) + "%"; }

bool is_clear(const Estimate& estimate) {
  return estimate.verdict() == Verdict::slower || estimate.verdict() == Verdict::faster;
}

std::string settings_headline(const std::vector<const FleetFigure*>& figures) {
  const auto [slowest, fastest] = std::ranges::minmax(
      figures, {}, [](const FleetFigure* one) { return one->estimate.relative; });
  const std::string place = marked_name(
      fastest->machines == 1 ? "On " + fastest->worst_machine
                             : "On average over " + counted(fastest->machines, "machine"),
      fastest->emulated);
  const auto clause = [](const FleetFigure& one) {
    return fmt::format("'{}' {}", one.configuration, gain_text(one.estimate));
  };
  if (!fastest->estimate.replicated() || !slowest->estimate.replicated()) {
    return fmt::format(
        "{}, {} against default, and {}. That was measured only once, and may be noise.", place,
        clause(*fastest), clause(*slowest));
  }
  std::vector<const FleetFigure*> clear;
  std::ranges::copy_if(figures, std::back_inserter(clear),
                       [](const FleetFigure* one) { return is_clear(one->estimate); });
  if (clear.empty()) return place + ", no setting is clearly faster or slower than default.";
  const auto [least, most] =
      std::ranges::minmax(clear, {}, [](const FleetFigure* one) { return one->estimate.relative; });
  return fmt::format("{}, {} against default{}.", place, clause(*most),
                     least == most ? "" : ", and " + clause(*least));
}

}  // namespace

std::string effects_text(const Effects& effects) {
  std::vector<std::string> sentences = effects.opens();
  std::ranges::copy(effects.adds(), std::back_inserter(sentences));
  return join(sentences, " ");
}

std::vector<SettingRow> setting_rows(const Comparison& comparison) {
  if (!comparison.overview) return {};
  std::vector<SettingRow> rows = {{.name = "default"}};
  for (const SettingFigure& setting : comparison.overview->settings)
    rows.push_back(row_of(*comparison.result, setting));
  if (rows.size() < 3 && rows.back().effects.weakenings.empty()) return {};
  std::ranges::stable_partition(rows, [](const SettingRow& row) { return row.name != "off"; });
  std::ranges::stable_sort(rows, is_stricter, &SettingRow::effects);
  return rows;
}

bool is_about_settings(const Comparison& comparison, const std::vector<SettingRow>& rows) {
  return comparison.baseline == "default" && rows.size() > 2 && !comparison.capacity;
}

std::string gain_text(const Estimate& estimate) {
  if (estimate.verdict() == Verdict::negligible) return "within 1%";
  if (estimate.verdict() == Verdict::inconclusive) return "no clear change";
  return fmt::format("{} {}{}", estimate.relative >= 1 ? "gives back" : "costs",
                     estimate.replicated() ? "" : "about ", size_text(estimate.relative));
}

std::string gain_interval_text(const Estimate& estimate) {
  if (!estimate.replicated() || !estimate.interval) return "none: measured once";
  const auto [low, high] = *estimate.interval;
  if (low > 1) return size_text(low) + " to " + size_text(high);
  if (high < 1) return size_text(high) + " to " + size_text(low);
  if (high > 4 * low) return "very wide";
  return fmt::format("{} slower to {} faster", size_text(low), size_text(high));
}

Table settings_table(const std::vector<SettingRow>& rows) {
  Table table{.alignment = "lllll",
              .header = {"setting", "against default", "95% interval", "what it opens",
                         "kernel parameters"}};
  for (const SettingRow& row : rows) {
    if (row.figure == nullptr) {
      table.lines.push_back({{row.name, "", "", "", ""}, Table::Tone::strong});
      continue;
    }
    // No colour, since a gain is not good news in itself.
    const Estimate& estimate = row.figure->estimate;
    table.lines.push_back({{row.name, gain_text(estimate), gain_interval_text(estimate),
                            opens_cell(row), row.parameters}});
  }
  table.drop_empty_columns();
  table.stacked_from = 3;
  return table;
}

Bullets cve_list(const std::vector<SettingRow>& rows) {
  Bullets list{"The CVEs that each opens"};
  for (const SettingRow& row : rows) {
    if (const auto cves = row.effects.cves(); !cves.empty())
      list.items.push_back(row.name + ": " + join(cves));
  }
  return list;
}

Page settings_page(const std::vector<SettingRow>& rows) {
  if (rows.empty()) return {};
  return {Heading{"Each setting, from the strictest to the weakest"}, settings_table(rows),
          cve_list(rows)};
}

Answers settings_answers(const Comparison& comparison, const std::vector<SettingRow>& rows) {
  std::vector<const FleetFigure*> figures;
  for (const SettingRow& row : rows) {
    if (row.figure != nullptr) figures.push_back(row.figure);
  }
  std::vector<const Pairing*> pairings;
  for (const Pairing& pairing : comparison.pairings) {
    if (!pairing.superseded) pairings.push_back(&pairing);
  }
  Answers answers{.headline = settings_headline(figures), .table = settings_table(rows)};
  if (std::ranges::any_of(pairings, [](const Pairing* one) { return !one->missing_tests.empty(); }))
    answers.headline += " Some tests are missing, so the answer is incomplete.";
  const Overview& overview = comparison.overview.value();
  if (overview.kind == WorkloadKind::microbenchmark)
    answers.headline += " No application was measured.";
  answers.add("Advice", {"mitsuite recommends no setting. Weigh each gain against what it opens."});
  if (overview.overall.estimate.replicated()) {
    answers.add_detail("How sure", {fmt::format("The intervals come from {} of {}.",
                                                basis_text(overview.overall.estimate),
                                                counted(overview.tests.size(), "test"))});
  }
  answers.add("Figures", figure_sentences(comparison, pairings));
  const std::string dates = dates_text(*comparison.result, pairings);
  add_circumstances(answers, comparison, dates.empty() ? "" : dates + ".");
  return answers;
}

}  // namespace mitsuite
