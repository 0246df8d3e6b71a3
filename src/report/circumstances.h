#pragma once

#include <string>
#include <vector>

#include "analysis/comparison.h"
#include "report/page.h"

// What every report says about how its figures came about. None of it is escaped.
namespace mitsuite {

// The topics "Missing", "Runs", "Measured" and "Note", for the pairings that are not superseded.
// `when` is a sentence, such as dates_text().
void add_circumstances(Answers& answers, const Comparison& comparison, const std::string& when);

// "2026-01-05", or "2026-01-05 to 2026-02-01"; empty if no visit has a time.
std::string dates_text(const Result& result, const std::vector<const Pairing*>& pairings);

// How to read the figures, and how often chance alone gives a verdict.
std::vector<std::string> reading_notes(const Comparison& comparison);

// What more rounds would give, and the command that adds them. Empty if none are needed.
Page more_rounds_advice(const Comparison& comparison);

// Whether any of its current figures was measured with --quick.
bool has_quick_visits(const Comparison& comparison);

}  // namespace mitsuite
