#pragma once

#include <string_view>

#include "analysis/comparison.h"
#include "analysis/samples.h"

// The arithmetic behind one row.
namespace mitsuite {

using RoundKey = std::pair<std::string_view, int>;  // The campaign, and the round within it.
RoundKey round_of(const Visit& visit);

// A round's log ratio, under one of its visits; or a visit's log score.
struct VisitLog {
  std::size_t visit = 0;
  double value = 0;
};

struct NormalizedTest {
  Row row;
  // The data behind the row, from which summaries are made: the means of these lists add up to the
  // logarithm of `relative`. There is one list for rounds, one for each side for visits, and none
  // for an unreplicated test.
  std::vector<std::vector<VisitLog>> logs;
  Samples unused;  // Outside complete rounds.
};

// Uses the best basis that the samples allow. Each side needs at least one.
NormalizedTest normalize_test(const Result& result, const TestSides& sides);

// The same for one side's score by itself, turned so that more is faster. Two of these make a
// change of speed, as two ratios make a change of cost.
NormalizedTest normalize_speed(const Result& result, std::size_t test, const Samples& samples);

// The last round of the first stage, where all these rounds belong to one campaign that was run to
// a precision; else 0.
int last_first_stage_round(const Result& result, const std::vector<VisitLog>& rounds);

}  // namespace mitsuite
