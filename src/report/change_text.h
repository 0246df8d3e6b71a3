#pragma once

#include "analysis/history.h"

// The words that `diff` and `history` share. None of it is escaped.
namespace mitsuite {

// "the cost went from 8% to 11% (a change of +1 to +5 points)"
std::string cost_change_text(const CostChange& cost);
// "costs more", "unclear"
std::string change_verdict_text(const Estimate& change);
// "The tests run 20% slower, and the protections cost the same."
std::string shift_lead(const Shift& shift);
// The figures behind that: the cost's where there is one, and else the speed's.
std::string shift_figures(const Shift& shift);
// "the speed was between 20.2% slower and 19.8% slower (95% interval)"
std::string speed_interval_text(const Estimate& speed);
// Slower if either is.
Verdict verdict_of(const Shift& shift);
// The speed clearly fell, and the cost did not clearly rise.
bool is_only_slower(const Shift& shift);

// "kernel 6.1.0-21", "new build"
std::vector<std::string> updates_of(const History::Entry& run);
// Its day, with the time where the day has other runs; or its input, if it is undated.
std::string run_name(const History& history, const History::Line& line, std::size_t run);

}  // namespace mitsuite
