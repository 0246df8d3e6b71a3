#pragma once

#include "analysis/diff.h"
#include "analysis/history.h"
#include "report/page.h"

// The tables of `diff` and `history`, which the terminal, Markdown and HTML share.
namespace mitsuite {

// The tests of each machine and what changed on it, and for several machines their summaries.
Page diff_details(const Diff& diff);
// The runs of each machine.
Page history_details(const History& history);

std::string line_title(const History::Line& line);

}  // namespace mitsuite
