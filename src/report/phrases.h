#pragma once

#include <string>
#include <vector>

#include "analysis/comparison.h"
#include "report/page.h"

// The wording and rounding that the formats for people share. None of it is escaped.
namespace mitsuite {

// One decimal, unless that is zero.
std::string short_number(double value);
// Four significant digits, with no exponent at ordinary sizes.
std::string score_text(double score);
std::string direction_word(Direction direction);
// "+7.0%" for a relative of 0.93, and "3.1x faster" for one of 3.1.
std::string cost_text(double relative);
// "+6.0% to +8.0%", "very wide", or "-".
std::string cost_range_text(const std::optional<Interval>& interval);
// The same for the range from the cheapest to the costliest machine, which is never too wide.
std::string cost_span_text(const Interval& range);
// For sentences: "7.8%", "8%", "-0.5%".
std::string plain_cost_text(double relative);
// "7.8% slower", "2% faster".
std::string speed_change_text(double relative);
// "+1 to +5 points"
std::string points_text(const Interval& points);

// A latency is worded by how much it rises, and all else by how much speed is lost.
enum class Wording { speed, latency };
Wording wording_of(const Test& test);
// For a latency, "32% higher" for a relative of 0.756. Else cost_text().
std::string figure_text(double relative, Wording wording);
// For a latency, "+28.5% to +36.0%". Else cost_range_text().
std::string interval_text(const std::optional<Interval>& interval, Wording wording);
// The worst that an interval allows, rounded up: "at most 4%". Nothing if that says nothing.
std::optional<std::string> at_most_text(const Estimate& estimate, Wording wording = Wording::speed);
// Beside a figure: "slower", "unclear, at most 4%", "measured once".
std::string verdict_text(const Estimate& estimate, Wording wording = Wording::speed);
// Figure and verdict in one: "7.8% slower", "at most 4% slower", "about 3% faster".
std::string finding_text(const Estimate& estimate, Wording wording = Wording::speed);
// The same for a narrow column, which has only "unclear" for what may be noise.
std::string short_finding_text(const Estimate& estimate, Wording wording = Wording::speed);
// "7.8%", "3.1% gain".
std::string cost_or_gain_text(double relative);
// Under the title "cost": "7.8%", "about 3.1% gain", "unclear", "32% higher".
std::string cost_cell_text(const Estimate& estimate, Wording wording = Wording::speed);
// "6% to 8.2%", "1% to 5% gain", "none: measured once".
std::string cost_interval_text(const Estimate& estimate, Wording wording = Wording::speed);
// From the machine that pays least to the one that pays most: "3% to 21%".
std::string machine_range_text(const Interval& range, Wording wording = Wording::speed);
// "requests/s", "µs CPU/request".
std::string unit_text(const Test& test);
// Whether a cost is firm enough, or at least large enough, to be named as one that is paid.
bool shows_a_cost(const Estimate& estimate);
// "7.8%", or "about 7.8%" if it was measured once.
std::string rough_cost_text(const Estimate& estimate);
Table::Tone tone_of(const Estimate& estimate);
// "6 rounds", "4 to 6 rounds", "3 measurements a side".
std::string basis_text(const Estimate& estimate);

// The same of tests' names, in quotes.
std::string test_list_text(const Comparison& comparison, const std::vector<std::size_t>& tests);
// "1 primary test is missing ('db')"
std::string missing_tests_text(const Comparison& comparison, const std::vector<std::size_t>& tests);

// "xeon", or "xeon (emulated)".
std::string marked_name(const std::string& name, bool emulated);
// "xeon: default against off"
std::string pairing_title(const Pairing& pairing);
// The day of a visit's time; "undated" if it has none.
std::string date_text(const std::string& time);
std::string capitalized(std::string sentence);
// Processor, cores, memory, kernel.
std::string machine_text(const Visit& visit);

std::vector<std::string> cves_of(const std::string& file);
std::vector<std::string> cves_of(const std::vector<Difference>& changes);

}  // namespace mitsuite
