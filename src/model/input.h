#pragma once

#include <string>
#include <vector>

#include "model/result.h"

namespace mitsuite {

// A result as it was read, and what the user called it.
struct Input {
  std::string source;
  Result result;
  std::vector<std::string> warnings;  // About this input alone. merge_inputs passes them on.
  TextMap visit_names;  // By id: the round and the visit as a sheet's cells give them.
};

// Several inputs in one result, so that they share their tests, with each run's origin.
struct SeparateInputs {
  Result result;
  std::vector<std::string> sources;

  const std::string& source_of(const Run& run) const { return sources[run.input]; }
};

// What reading has to tell the user.
struct Remarks {
  std::vector<std::string> pairings;  // What each foreign identifier was taken to mean.
  std::vector<std::string> warnings;
  std::vector<std::string> notes;  // From `result note`.
  // For each stored result whose latest run was refused, was killed or is under way: its name, and
  // a sentence.
  std::vector<std::pair<std::string, std::string>> unfinished_runs;
};

}  // namespace mitsuite
