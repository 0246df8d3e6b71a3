#pragma once

#include <string>
#include <vector>

#include "analysis/comparison.h"

// The wording and rounding that the formats for people share. None of it is escaped.
namespace mitsuite {

// Four significant digits, with no exponent at ordinary sizes.
std::string score_text(double score);
std::string direction_word(Direction direction);
// "+7.0%" for a relative of 0.93.
std::string cost_text(double relative);
// "+6.0% to +8.0%", or "-".
std::string cost_range_text(const std::optional<Interval>& interval);
// For a latency: "32% higher" for a relative of 0.756, and "+28.5% to +36.0%" for its interval.
std::string latency_change_text(double relative);
std::string latency_range_text(const std::optional<Interval>& interval);
// With the rounds that an inconclusive verdict would need.
std::string verdict_text(const Estimate& estimate);
// "6 rounds", "4 to 6 rounds", "3 visits a side".
std::string basis_text(const Estimate& estimate);

// "a, b, c, d, e and 7 more"
std::string short_list_text(const std::vector<std::string>& items);
// The same of tests' names, in quotes.
std::string test_list_text(const Comparison& comparison, const std::vector<std::size_t>& tests);
// "1 primary test is missing ('db')"
std::string missing_tests_text(const Comparison& comparison, const std::vector<std::size_t>& tests);

// "xeon: default against off"
std::string pairing_title(const Comparison& comparison, const Pairing& pairing);
// The answer for one machine, and which tests it lacks.
std::string headline(const Comparison& comparison, const Pairing& pairing);
// Processor, cores, memory, kernel.
std::string machine_text(const Visit& visit);
// How to read the columns, and what chance alone would give.
std::vector<std::string> reading_notes(const Comparison& comparison);

std::vector<std::string> cves_of(const std::string& file);
std::vector<std::string> cves_of(const std::vector<Difference>& changes);

}  // namespace mitsuite
