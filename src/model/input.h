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

// Several inputs in one result, so that they share their tests, with each visit's origin.
struct SeparateInputs {
  Result result;
  std::vector<std::string> sources;
  std::vector<std::size_t> input_of_visit;  // In step with Result::visits.
};

// What reading has to tell the user.
struct Remarks {
  std::vector<std::string> pairings;  // What each foreign identifier was taken to mean.
  std::vector<std::string> warnings;
  std::vector<std::string> notes;  // From `result note`.
};

}  // namespace mitsuite
