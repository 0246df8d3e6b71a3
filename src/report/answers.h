#pragma once

#include "analysis/diff.h"
#include "analysis/history.h"
#include "report/page.h"

// The first screen of each report, in words that need no manual. None of it is escaped.
namespace mitsuite {

Answers comparison_answers(const Comparison& comparison);
Answers diff_answers(const Diff& diff);
Answers history_answers(const History& history);

// "the cost went from 8% to 11% (a change of +1 to +5 points)"
std::string cost_change_text(const CostChange& cost);
// "costs more", "no clear change"
std::string change_verdict_text(const Estimate& change);

}  // namespace mitsuite
