#pragma once

#include "analysis/normalize.h"

// Signs that one test's values are not what they seem. No check drops or changes a value.
namespace mitsuite {

// How far the logarithm of the ratio can be off if all values were rounded to the last digit that
// any of them shows.
double rounding_margin(const TestSides& sides);

// Whether the interval had no width of its own, or one side repeats a single value whose rounding
// matters more than all the spread that is seen.
bool lacks_spread(const TestSides& sides, const Estimate& estimate);

// The value farthest from the others of its test.
struct WildValue {
  std::size_t test = 0;
  std::size_t visit = 0;
  double value = 0;
  double median = 0;
  std::size_t others = 0;     // Further wild values of that test.
  bool was_run_here = false;  // So nobody typed it.
};

// One for all those of a pairing, of which there is at least one.
Finding finding_for(const Result& result, const std::vector<WildValue>& values);

// In rounds, a value is wild only if its round's ratio is: what slows both sides does no harm.
// Otherwise each side may have one.
std::vector<WildValue> find_wild_values(const Result& result, const TestSides& sides,
                                        const NormalizedTest& normalized);

bool has_implausible_ratio(const TestSides& sides, const Estimate& estimate);

// Trials of one test that differ in a part of their WorkIdentity.
Findings find_different_work(const Result& result, const TestSides& sides);

}  // namespace mitsuite
