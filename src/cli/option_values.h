#pragma once

#include "catalog/profile.h"

// A profile's options, as --set takes them.
namespace mitsuite {

std::vector<std::string> values_of(const std::vector<Choice>& choices);
// "1 to 1000, or auto"
std::string allowed_values(const Option& option);

}  // namespace mitsuite
