#pragma once

#include <string>

#include "analysis/diff.h"
#include "analysis/gate.h"
#include "analysis/scores.h"
#include "report/page.h"
#include "report/records/records.h"

// Renders finished values. Users' text stays text in every format.
namespace mitsuite {

using GateDecisions = std::vector<GateDecision>;

std::string comparison_table(const Comparison& comparison, const Terminal& terminal = {});
// One line, for a campaign that goes on after `round`. Empty if there is no cost yet.
std::string interim_table(const Comparison& comparison, int round, const Terminal& terminal);
std::string comparison_markdown(const Comparison& comparison);
std::string comparison_html(const Comparison& comparison);

std::string diff_table(const Diff& diff, const Terminal& terminal = {});
std::string diff_markdown(const Diff& diff);
std::string diff_html(const Diff& diff);

std::string history_table(const History& history, const Terminal& terminal = {});
std::string history_markdown(const History& history);
std::string history_html(const History& history);

std::string scores_table(const Scores& scores, const Terminal& terminal = {});
std::string scores_markdown(const Scores& scores);
std::string scores_json(const Scores& scores);
// One row per trial, in the shape that the CSV input takes.
std::string scores_csv(const Scores& scores);

}  // namespace mitsuite
