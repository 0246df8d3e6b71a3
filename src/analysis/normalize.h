#pragma once

#include <map>

#include "analysis/comparison.h"

// The arithmetic behind a row and a summary.
namespace mitsuite {

// One test's samples that have a usable score, on both sides of one machine.
struct TestSides {
  std::size_t test = 0;
  std::vector<const Sample*> samples;
  std::vector<const Sample*> baseline_samples;
};

// Uses the best basis that the samples allow. With rounds, samples outside complete rounds go to
// `unused`.
Row normalize_test(const Result& result, const TestSides& sides,
                   std::vector<const Sample*>& unused);

// What is left of one ratio when others are divided out of it, with an interval from the rounds
// that have them all.
Estimate remainder_of(const Result& result, const TestSides& whole,
                      const std::vector<TestSides>& parts);

// Whether it has a score, and one whose ratios cannot overflow.
bool is_usable(const Sample& sample);

// Weights that give each profile an equal share, and each test an equal share of its profile's.
std::vector<double> profile_weights(const Result& result, const std::vector<std::size_t>& tests);

// `sides` and `rows` run in step, and hold the primary tests.
Estimate summarize(const Result& result, const std::vector<TestSides>& sides,
                   const std::vector<Row>& rows);

}  // namespace mitsuite
