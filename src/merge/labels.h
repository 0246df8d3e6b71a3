#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "model/input.h"

// --label, by which the user says what a system identifier means.
namespace mitsuite {

// Applies --label texts, "[SOURCE#]ID=MACHINE: CONFIGURATION". Throws InputError if one fits
// nothing.
void apply_labels(std::vector<Input>& inputs, const std::vector<std::string>& labels);

// Writes the --label arguments that warnings suggest.
class LabelHints {
 public:
  explicit LabelHints(const std::vector<Input>& inputs);

  // The argument that would give a visit these names. It names the input if others use the same
  // identifier.
  std::string hint(const Input& input, const Visit& visit, const std::string& machine,
                   const std::string& configuration) const;

 private:
  std::unordered_map<std::string, std::size_t> inputs_with_identifier_;
};

}  // namespace mitsuite
