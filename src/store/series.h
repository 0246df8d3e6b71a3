#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "model/input.h"

// How copies.h tells a copy from a replicate. Names and values are held as hashes, in which letter
// case and digits past the tenth do not count.
namespace mitsuite {

using Fingerprint = std::uint64_t;

// Stands for a trial's machine, configuration, test and value.
Fingerprint trial_fingerprint(Fingerprint label, Fingerprint test, double value);
Fingerprint label_fingerprint(const Visit& visit);
Fingerprint test_fingerprint(const Test& test);

struct SeriesVisit {
  Visit* visit = nullptr;
  Fingerprint label = 0;
  int round = 0, sequence = 0;  // As the input gave them, whatever becomes of the visit.
  // For each test, the sorted fingerprints of the trials that have a value.
  std::map<Fingerprint, std::vector<Fingerprint>> trials;
};

// The visits that one input has of one machine in one campaign: what is copied as a whole.
struct Series {
  const Input* input = nullptr;
  bool from_csv = false;
  std::vector<SeriesVisit> visits;
  std::vector<Fingerprint> trials;  // Of all visits, sorted.
};

std::vector<Series> split_into_series(Input& input);

// A visit of a copy, and the same visit in the original.
struct Twins {
  const SeriesVisit* copy = nullptr;
  const SeriesVisit* original = nullptr;
};

struct Overlap {
  std::vector<Twins> twins;  // Empty if the series are independent measurements.
  std::size_t edits = 0;     // How often twins give other values for one test.
};

Overlap find_overlap(const Series& copy, const Series& original);

}  // namespace mitsuite
