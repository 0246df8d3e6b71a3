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
};

// What reading has to tell the user.
struct Remarks {
  std::vector<std::string> pairings;  // What each foreign identifier was taken to mean.
  std::vector<std::string> warnings;
};

}  // namespace mitsuite
