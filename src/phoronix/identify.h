#pragma once

#include <string>
#include <vector>

#include "model/result.h"

namespace mitsuite {

// A result as it was read, and what the user called it.
struct Input {
  std::string source;
  Result result;
};

// What reading has to tell the user.
struct Remarks {
  std::vector<std::string> pairings;  // What each foreign identifier was taken to mean.
  std::vector<std::string> warnings;
};

// Applies --label texts, "[SOURCE#]ID=MACHINE: CONFIGURATION". Throws InputError if one fits
// nothing.
void apply_labels(std::vector<Input>& inputs, const std::vector<std::string>& labels);

// Gives each visit of another program a machine and a configuration, from its identifier, hardware
// and security text. A visit that stays in doubt gets a name under which it is never taken for
// `off` or `default`.
void identify_foreign_visits(std::vector<Input>& inputs, Remarks& remarks);

// The --label argument that would give a visit these names.
std::string label_hint(const std::vector<Input>& inputs, const Input& input, const Visit& visit,
                       const std::string& machine, const std::string& configuration);

}  // namespace mitsuite
