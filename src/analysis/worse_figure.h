#pragma once

#include <functional>
#include <vector>

#include "analysis/comparison.h"
#include "analysis/normalize.h"

// Summaries over jobs of which some have two figures that stand; see limits.h. They take the worse
// one where the two clearly disagree, and their interval always reaches as far as either one's.
namespace mitsuite {

// For each job of the pairing's summary. `purpose` is JobLimit::cost or JobLimit::speed.
std::vector<Figures> summarized_figures(const Pairing& pairing, Figures JobLimit::* purpose);

// The test whose cost a later run's `test` is compared with. A score that was set aside may have
// hidden a cost, so the server's time stands in for it where that cost more.
std::size_t earlier_cost_for(const Pairing& earlier, std::size_t test);

// The data of a ratio: a cost, which has only `after`, or a change.
struct RatioData {
  std::vector<NormalizedTest> before;
  std::vector<NormalizedTest> after;
};

struct WorseFigures {
  RatioData data;                    // Of the figures that were taken.
  std::optional<Estimate> estimate;  // Absent if there are none.
};

// `add_test` adds nothing for a test that lacks the data.
WorseFigures take_worse_figures(const Result& result, const std::vector<Figures>& jobs,
                                const std::function<void(std::size_t, RatioData&)>& add_test);

}  // namespace mitsuite
