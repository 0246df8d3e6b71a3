#pragma once

#include <string>
#include <vector>

#include "model/result.h"

namespace mitsuite {

// One test of one machine in one configuration: an Entry of the result XML.
struct Score {
  const Visit* visit = nullptr;  // The first of them.
  const Test* test = nullptr;
  std::string name;
  std::vector<const Sample*> samples;
  std::optional<double> value;
  std::vector<double> trials;
  std::string error;    // Why trials failed, if any did.
  std::string text;     // What stands in place of a score: PASS, or the points of a line graph.
  bool trends = false;  // For a service: it had not settled.
};

// Absolute scores, failed entries too. It refers to the result from which it was made.
struct Scores {
  const Result* result = nullptr;
  std::vector<Score> rows;
  std::vector<std::string> emulated_machines;
  std::vector<const Visit*> dropped_visits;  // By `result drop`; their trials are in no row.
  std::vector<std::string> input_warnings;   // From reading the input, already in words.
};

// For one machine, or for all.
Scores list_scores(const Result& result, const std::string& machine = {});

}  // namespace mitsuite
