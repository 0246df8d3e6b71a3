#pragma once

#include <initializer_list>
#include <string_view>
#include <vector>

#include "parsers/parsers.h"

// Logs that hold several runs, one after the other.
namespace mitsuite {

// Cuts a log into runs and parses each. `landmarks` are patterns for lines that a run prints once,
// in the order in which it prints them. The next run starts where that order starts over, so a run
// that lacks its heading or its result is still found. A Failure names the run and its first line.
std::vector<Parsed> parse_each_run(std::string_view output,
                                   std::initializer_list<std::string_view> landmarks,
                                   Parsed (*parse_run)(std::string_view));

// For tools that print one part for each of their tests: joins the parts into runs. The next run
// starts where a test comes again or the settings change.
std::vector<Parsed> group_into_runs(const std::vector<Parsed>& parts);

// For tools that name their tests and repeat each: every part has one test, and run N gets the Nth
// part of each test.
std::vector<Parsed> group_repetitions(const std::vector<Parsed>& parts);

// Repetitions become one run, with their means. Throws Failure if there are several other runs.
Parsed only_run(std::vector<Parsed> runs, std::string_view tool);

}  // namespace mitsuite
