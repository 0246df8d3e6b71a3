#pragma once

#include "analysis/comparison.h"
#include "report/page.h"

// The parts of a comparison that the table, Markdown and HTML share.
namespace mitsuite {

// With more, a report for people goes without a table or a column for each.
inline constexpr std::size_t most_machines_in_detail = 12;

// Stands above the rows of a table that no summary covers.
inline constexpr const char* outside_the_summary = "Not in the summary:";

// Each test of one machine, with both scores.
Table pairing_table(const Comparison& comparison, const Pairing& pairing);
// Each test over the machines that have it, costliest first.
Table by_test_table(const Comparison& comparison, std::vector<TestFigure> figures);
// Empty without --group-by.
Page groups_page(const Comparison& comparison);
Bullets warning_list(const Comparison& comparison);
Bullets left_out_list(const Comparison& comparison);

}  // namespace mitsuite
