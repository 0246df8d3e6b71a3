#pragma once

#include <map>
#include <string>
#include <vector>

#include "model/result.h"

// A result's samples, sorted by machine and configuration in one pass. All later steps look only
// at their own share, which keeps a comparison's time in proportion to its input.
namespace mitsuite {

using Samples = std::vector<const Sample*>;

// One machine in one configuration.
struct SideSamples {
  std::string configuration;
  std::vector<std::size_t> visits;                               // In Result::visits.
  std::vector<std::pair<std::size_t, Samples>> samples_by_test;  // In the order of Result::tests.

  // Empty where the test was not run.
  const Samples& samples_of(std::size_t test) const;
};

using SidesByConfiguration = std::map<std::string, SideSamples>;

// Sides are compared only within a set. A set is usually one machine in one version.
using SideSets = std::map<std::string, SidesByConfiguration>;

// `set_of_visit` is in step with Result::visits. Dropped visits, and those whose set has no name,
// are in none.
SideSets sort_samples(const Result& result, const std::vector<std::string>& set_of_visit);

// Whether it has a score, and one whose ratios cannot overflow.
bool is_usable(const Sample& sample);
Samples usable_samples(const Samples& samples);

// One test's usable samples on both sides of one machine.
struct TestSides {
  std::size_t test = 0;
  Samples samples;
  Samples baseline_samples;
};

// A trial's value, or the stated score of a sample that has no trials.
struct MeasuredValue {
  std::size_t visit = 0;
  double value = 0;
};

// Those that are finite and above zero.
std::vector<MeasuredValue> measured_values(const Samples& samples);

}  // namespace mitsuite
