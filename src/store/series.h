#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <tuple>
#include <vector>

#include "model/input.h"

// Inputs in the form in which copies.h compares them. Names and values are held as hashes. Letter
// case does not count in them, nor do digits past the sixth, which spreadsheets and awk round off.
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
  std::size_t fine_values = 0;
  // For each test, the sorted fingerprints of the trials that have a value.
  std::map<Fingerprint, std::vector<Fingerprint>> trials;
};

// Where a file puts a visit: its label, its round, and outside rounds its number.
using Place = std::tuple<Fingerprint, int, int>;

// The visits that one input has of one machine in one campaign: what is copied as a whole.
struct Series {
  const Input* input = nullptr;
  bool from_csv = false;
  std::vector<SeriesVisit> visits;
  std::vector<Fingerprint> trials;  // Of all visits, sorted.
  std::set<Fingerprint> tests;
  std::size_t fine_values =
      0;  // Outside rounds, with five or more digits, which seldom agree by chance.
  // In `visits`. Those that have names in place of numbers share a place, and are not here.
  std::map<Place, std::size_t> places;
};

std::vector<Series> split_into_series(Input& input);

}  // namespace mitsuite
