#pragma once

#include <vector>

#include "analysis/estimate.h"

// The interval of a summary or a remainder. Both are sums of means of logarithms, where the means
// may cover different rounds, and where the values of one round are correlated.
namespace mitsuite {

struct Observation {
  std::size_t replicate = 0;  // A round, or a visit outside rounds. Numbered from 0.
  double value = 0;
  bool in_first_stage = false;  // Its spread decided how many rounds followed (--precision).
};

// Two or more observations, whose mean is one term of the sum.
using Series = std::vector<Observation>;

// Fills in `relative`, `interval` and `spread`. Where all series have the same replicates this is
// the paired t interval, and where two sets of series share none it is Welch's.
Estimate estimate_sum_of_means(std::vector<Series> all_series);

}  // namespace mitsuite
