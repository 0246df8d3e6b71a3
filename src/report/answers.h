#pragma once

#include "analysis/diff.h"
#include "analysis/history.h"
#include "report/page.h"

// The first screen of each report, in words that need no manual. None of it is escaped.
namespace mitsuite {

Answers comparison_answers(const Comparison& comparison);
Answers diff_answers(const Diff& diff);
// Takes a history with at least one line.
Answers history_answers(const History& history);

// Those behind the overview.
std::vector<const Pairing*> leading_pairings(const Comparison& comparison);
// The line that the headline is about.
const History::Line& leading_line(const History& history);

}  // namespace mitsuite
