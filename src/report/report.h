#pragma once

#include <string>

#include "analysis/comparison.h"
#include "analysis/scores.h"

// Renders finished values. Users' text stays text in every format.
namespace mitsuite {

std::string comparison_table(const Comparison& comparison, bool colour);
// The figures alone, for a campaign that goes on after `round`.
std::string interim_table(const Comparison& comparison, int round, bool colour);
std::string comparison_markdown(const Comparison& comparison);
std::string comparison_json(const Comparison& comparison);
std::string comparison_csv(const Comparison& comparison);
std::string comparison_html(const Comparison& comparison);

std::string scores_table(const Scores& scores);
std::string scores_markdown(const Scores& scores);
std::string scores_json(const Scores& scores);
// One row per trial, in the shape that the CSV input takes.
std::string scores_csv(const Scores& scores);

}  // namespace mitsuite
