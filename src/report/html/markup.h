#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "analysis/comparison.h"
#include "report/charts/test_charts.h"
#include "report/page.h"

// The pieces from which the HTML report is built. It has no script, and loads nothing.
namespace mitsuite::html {

// The only way in for text.
std::string escaped(std::string_view text);

// Joins the pieces of a part that grows with the input, until it would make the page too large for
// mail. Then `left_off_note` says how many are not there.
struct Excerpt {
  std::string markup;
  std::string left_off_note;
};
Excerpt excerpt(std::size_t pieces, const std::function<std::string(std::size_t)>& piece);

// The pairings that get parts of their own: all, or in a large fleet the costliest. They are
// indexes into Comparison::pairings, in order.
std::vector<std::size_t> detailed_pairings(const Comparison& comparison);
// Empty if those are all.
std::string only_the_costliest_note(const Comparison& comparison);
// A part for each of them.
std::string for_detailed_pairings(const Comparison& comparison,
                                  const std::function<std::string(std::size_t)>& part);

std::string table(const Table& content);
std::string list(const std::vector<std::string>& items);
// All but the answers, which have their own place in a document.
std::string blocks(const Page& page);

// The very chart that a file would get.
std::string figure(const charts::Chart& chart);
// Side by side where there is room, and as many as excerpt() allows.
std::string chart_grid(std::size_t count, const std::function<std::string(std::size_t)>& piece);

// For each pairing: its machine's name, with its configuration where the report has more than one.
std::vector<std::string> pairing_names(const Comparison& comparison);

struct PairingRow {
  std::size_t pairing = 0;  // In Comparison::pairings.
  const Row* row = nullptr;
};
// For each test that has rows: those rows, in the order of their pairings. It has the detailed
// pairings that are not attributed.
using RowsByTest = std::map<std::size_t, std::vector<PairingRow>>;
RowsByTest rows_by_test(const Comparison& comparison);

std::string heat_map(const Comparison& comparison, const RowsByTest& rows);
// Each test's chart, with its trials folded away below it.
std::string test_charts(const Comparison& comparison, const charts::TestCharts& charts,
                        const std::vector<std::size_t>& tests);
std::string sweeps(const Comparison& comparison);
std::string activity_charts(const Comparison& comparison);
std::string machines(const Comparison& comparison);

}  // namespace mitsuite::html
