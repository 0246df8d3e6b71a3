#pragma once

#include <string>

#include "model/plan.h"

// When `resume --rounds` can add to a result.
namespace mitsuite {

// Boots by hand have no rounds. A plan that reboots is carried out by root, and so is never taken
// from a folder that its user can write.
bool can_be_repeated(const Plan& plan);

// The name for `resume --rounds`, if the input is a finished result that keeps its plan. Else
// empty.
std::string resumable_result(const std::string& source);

}  // namespace mitsuite
