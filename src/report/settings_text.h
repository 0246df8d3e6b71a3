#pragma once

#include "analysis/comparison.h"
#include "protection/effects.h"
#include "report/page.h"

// Which setting gives how much back, and what it opens. None of the text is escaped.
namespace mitsuite {

// What it opens and what it adds, in whole sentences.
std::string effects_text(const Effects& effects);

inline constexpr const char* settings_title = "What each setting gives back, or costs";

struct SettingRow {
  std::string name;
  const FleetFigure* figure = nullptr;  // Null for default itself.
  std::string parameters;
  Effects effects;
  bool states_known = true;
  bool is_as_open_as_off = false;
};

// From the strictest to the weakest, with default among them. Empty unless a side other than `off`
// is weaker than default, or there are several.
std::vector<SettingRow> setting_rows(const Comparison& comparison);

// Whether the settings are the report's answer: several were measured against default.
bool is_about_settings(const Comparison& comparison, const std::vector<SettingRow>& rows);

// "gives back 5.1%", "costs 7.8%", "no clear change".
std::string gain_text(const Estimate& estimate);
// "gives back 3.2% to 7%", "from 1.4% slower to 2.8% faster".
std::string gain_interval_text(const Estimate& estimate);

Table settings_table(const std::vector<SettingRow>& rows);
// The table, with a heading and each setting's CVEs.
Page settings_page(const std::vector<SettingRow>& rows);
Bullets cve_list(const std::vector<SettingRow>& rows);

// For a report that is_about_settings().
Answers settings_answers(const Comparison& comparison, const std::vector<SettingRow>& rows);

}  // namespace mitsuite
