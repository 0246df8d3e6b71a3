#pragma once

#include <map>
#include <string>
#include <vector>

#include "model/job.h"

namespace mitsuite {

// What a run, or one visit, was measured in. The protections are no part of it: they are what its
// sides differ in. What is not listed is unknown, and no difference.
struct Environment {
  TextMap hardware;  // Such as the processor and the board.
  TextMap size;      // The cores, and those that the load is sized for.
  TextMap version;   // The kernel, the microcode, and a guest's host kernel.
  int build = 0;     // Of the user's programs, numbered from 1 within one result.
  // The length of each job's turns, by Test::job_key(); 0 if it took none.
  std::map<std::string, double> turn_seconds;

  bool operator==(const Environment&) const = default;
};

// One machine's visits that belong together: the rounds of one campaign, or else the visits of one
// day.
struct Run {
  std::string id;  // The campaign's, or else that of the first visit.
  std::string machine;
  std::string date;  // When its last visit started; empty if unknown.
  Environment environment;
  std::vector<std::size_t> visits;  // In Result::visits.
  std::size_t input = 0;            // In SeparateInputs::sources.

  bool operator==(const Run&) const = default;
};

}  // namespace mitsuite
