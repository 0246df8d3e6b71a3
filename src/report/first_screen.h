#pragma once

#include "analysis/comparison.h"
#include "report/page.h"

namespace mitsuite {

// What a report shows on a terminal. The essential answers are always there, and the rest as far as
// it fits.
struct FirstScreen {
  Page asked_for;  // Always shown.
  Answers answers;
  Page below;
  bool keeps_whole_table = true;  // Else the answers' table may lose its first lines.
};

// Adds the comparison's warnings: in full if there is room, and else by their causes.
std::string fit_to_screen(const FirstScreen& screen, const Comparison& comparison,
                          const Terminal& terminal);

}  // namespace mitsuite
