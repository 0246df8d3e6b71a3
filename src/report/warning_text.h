#pragma once

#include <string>
#include <vector>

#include "analysis/comparison.h"
#include "analysis/scores.h"

namespace mitsuite {

// A page for people names the first few machines of a warning, and counts the others.
enum class MachineNames { all, first_few };

// The input's warnings, then those of the analysis. Machines with the same warning share one
// sentence, so that a fleet does not repeat it. None of it is escaped.
std::vector<std::string> warning_sentences(const Comparison& comparison,
                                           MachineNames names = MachineNames::all);
std::vector<std::string> warning_sentences(const Scores& scores);

}  // namespace mitsuite
