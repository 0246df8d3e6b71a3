#pragma once

#include <string>
#include <vector>

#include "analysis/comparison.h"
#include "analysis/scores.h"

namespace mitsuite {

enum class WarningDetail {
  all,
  grouped,  // The first few sentences of each cause, and their first few machines.
  // One sentence for each cause that concerns the answers, and that they do not give themselves.
  first_screen,
};

// The input's warnings, then those of the analysis. Machines with the same warning share one
// sentence, so that a fleet does not repeat it. None of it is escaped.
std::vector<std::string> warning_sentences(const Comparison& comparison,
                                           WarningDetail detail = WarningDetail::all);
// A few words for each cause of the first screen's warnings.
std::vector<std::string> warning_causes(const Comparison& comparison);
std::string warning_text(const Comparison& comparison, const Warning& warning);
std::vector<std::string> warning_sentences(const Scores& scores);

}  // namespace mitsuite
