#pragma once

#include "analysis/comparison.h"
#include "report/page.h"

// The words and tables for --each-mitigation. None of it is escaped.
namespace mitsuite {

inline constexpr const char* attribution_note =
    "Each cost is that of default against all protections but that one. Protections overlap and "
    "compound, so the parts need not make up the whole. This is no advice to turn any off.";

// "pti", or "bhi (within spectre-v2)".
std::string switch_label(const std::string& name, const std::string& within);
// "Protects against Meltdown, which lets a program read the kernel's memory."
std::string protection_text(const SwitchFigure& one);
// Which protection is the expensive one. Empty if none was measured alone.
std::string costliest_switch_text(const std::vector<SwitchFigure>& switches);

// Over all tests, with a bar for each.
Table switches_table(const std::vector<SwitchFigure>& switches);
Bullets protection_list(const std::vector<SwitchFigure>& switches);
// For each test of one machine.
Table attribution_table(const Comparison& comparison, const Attribution& attribution);

}  // namespace mitsuite
