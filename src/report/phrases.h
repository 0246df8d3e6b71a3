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
// With the rounds that an inconclusive verdict would need.
std::string verdict_text(const Estimate& estimate);
// "6 rounds", "3 visits a side".
std::string basis_text(const Estimate& estimate);

// "xeon: default against off"
std::string pairing_title(const Comparison& comparison, const Pairing& pairing);
// The answer for one machine, in a sentence.
std::string answer_sentence(const Comparison& comparison, const Pairing& pairing);
// Processor, cores, memory, kernel.
std::string machine_text(const Visit& visit);
std::string left_out_text(const LeftOut& item);
// How to read the columns, and what chance alone would give.
std::vector<std::string> reading_notes(const Comparison& comparison);

std::vector<std::string> cves_of(const std::string& file);
std::vector<std::string> cves_of(const std::vector<Difference>& changes);

// Whether an attribution tells this pairing's story, so that it needs no section of its own.
bool is_attributed(const Comparison& comparison, const Pairing& pairing);

}  // namespace mitsuite
