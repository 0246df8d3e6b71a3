#pragma once

#include <string>
#include <vector>

#include "analysis/comparison.h"
#include "analysis/scores.h"

// None of this text is escaped.
namespace mitsuite {

// "it was not measured under default"
std::string text_of(const Comparison& comparison, const Finding& finding);
// Why it blocks a gate.
std::string gate_text_of(const Comparison& comparison, const Finding& finding);
// The text, after the machine and its run, the configuration and the test.
std::string left_out_text(const Comparison& comparison, const Finding& finding);
std::vector<std::string> left_out_sentences(const Comparison& comparison);
std::string omission_text(const Omission& omission);

enum class WarningDetail {
  all,
  grouped,  // The first few sentences of each topic, and their first few machines.
  // One sentence for each topic that concerns the answers, and that they do not give themselves.
  first_screen,
};

// Machines with the same warning share one sentence, so that a fleet does not repeat it.
std::vector<std::string> warning_sentences(const Comparison& comparison,
                                           WarningDetail detail = WarningDetail::all);
// A few words for each topic of the first screen's warnings.
std::vector<std::string> warning_topics(const Comparison& comparison);
std::vector<std::string> warning_sentences(const Scores& scores);

}  // namespace mitsuite
