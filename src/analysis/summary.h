#pragma once

#include "analysis/normalize.h"

// Estimates that combine several rows. The figure and the interval of each rest on the same data:
// all that its rows rest on. If one of the rows is unreplicated, there is no interval.
namespace mitsuite {

// Applications answer where there are any, be it that they failed.
WorkloadKind summary_kind_of(const Result& result, const SideSamples& side,
                             const SideSamples& baseline);

// Weights that give each profile an equal share, and each test an equal share of its profile's.
std::vector<double> profile_weights(const Result& result, const std::vector<std::size_t>& tests);
std::vector<double> profile_weights(const Result& result, const std::vector<NormalizedTest>& rows);

// The geometric mean of `relative`, by profile_weights().
Estimate summarize(const Result& result, const std::vector<NormalizedTest>& primary_tests);

// The same with other weights, which add up to 1.
Estimate summarize(const Result& result, const std::vector<NormalizedTest>& tests,
                   const std::vector<double>& weights);

// The summary of `after` over that of `before`: a ratio of ratios. Both list the same tests.
Estimate summarize_change(const Result& result, const std::vector<NormalizedTest>& before,
                          const std::vector<NormalizedTest>& after);

// What is left of one ratio when others are divided out of it.
Estimate remainder_of(const Result& result, const NormalizedTest& whole,
                      const std::vector<NormalizedTest>& parts);

}  // namespace mitsuite
