#pragma once

#include "analysis/comparison.h"
#include "report/charts/chart.h"
#include "report/phrases.h"

// The parts that the charts of all reports are made of.
namespace mitsuite::charts {

// The speed that is lost, or the rise of a latency, in percent. An interval from one boot's trials
// would claim more than is known, so it is left out.
Figure figure_of(const Estimate& estimate, Wording wording = Wording::speed);
Bar cost_bar(std::string name, const Estimate& estimate, Wording wording = Wording::speed);

// "Speed lost to the protections (less is better)"
std::string cost_axis_title(const std::string& baseline, Wording wording = Wording::speed);
// "requests/s (higher is better)"
std::string score_axis_title(const Test& test);
// Without trade marks. Empty if it is unknown, or is the machine's name.
std::string processor_of(const Comparison& comparison, const Pairing& pairing);

inline constexpr std::size_t most_bars = 30;
// Puts the longest bars first, and leaves out those that would not fit a slide. `things` is what
// the bars stand for, in the plural.
void rank_bars(BarChart& chart, const std::string& things);

// A chart travels without its report, so it repeats what its figures cannot be read without.
std::vector<std::string> caveats_of(const Comparison& comparison);
// Says what the whiskers are, or that there are none, and adds the caveats.
void add_notes(BarChart& chart, const std::vector<std::string>& caveats);

}  // namespace mitsuite::charts
