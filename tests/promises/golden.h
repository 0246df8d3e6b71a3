#pragma once

#include <set>

#include "tests/promises/promise.h"

// Each function holds an output against the file `name` in golden/, which the release printed.
namespace mitsuite::promises {

using Fields = std::set<std::string>;

// Every released field must be there with its value. Of the `varying` fields, and of those that
// hold free wording, only the type counts. Lists of named things may grow.
void expect_golden_json(const std::string& name, const Json& printed, Fields varying = {});
// Every released column must be there, in its place, with its values.
void expect_golden_csv(const std::string& name, const std::string& printed);
void expect_golden_text(const std::string& name, const std::string& printed);

}  // namespace mitsuite::promises
