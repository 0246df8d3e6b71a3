#include "analysis/worse_figure.h"

#include <algorithm>

#include "analysis/summary.h"

namespace mitsuite {
namespace {

void append_data(RatioData& data, const RatioData& more) {
  std::ranges::copy(more.before, std::back_inserter(data.before));
  std::ranges::copy(more.after, std::back_inserter(data.after));
}

}  // namespace

std::vector<Figures> summarized_figures(const Pairing& pairing, Figures JobLimit::* purpose) {
  std::vector<Figures> jobs;
  for (const Row& row : pairing.rows) {
    if (!row.summarized) continue;
    const JobLimit* limit = limit_of(pairing.limits, row.test);
    if (limit == nullptr) {
      jobs.push_back({.leading = {row.test}});
    } else if (row.test == limit->cost.leading.front()) {
      jobs.push_back(limit->*purpose);
    }
  }
  return jobs;
}

std::size_t earlier_cost_for(const Pairing& earlier, std::size_t test) {
  const JobLimit* limit = limit_of(earlier.limits, test);
  if (limit == nullptr || limit->limit != Limit::load || !limit->is_by_server_cpu()) return test;
  const Row* own = earlier.row_of(test);
  const Row* server = earlier.row_of(limit->cost.leading.front());
  const bool cost_more =
      own != nullptr && server != nullptr && server->estimate.relative < own->estimate.relative;
  return cost_more ? server->test : test;
}

WorseFigures take_worse_figures(const Result& result, const std::vector<Figures>& jobs,
                                const std::function<void(std::size_t, RatioData&)>& add_test) {
  const auto data_of = [&](const std::vector<std::size_t>& tests) {
    RatioData data;
    for (const std::size_t test : tests) add_test(test, data);
    return data;
  };
  const auto estimate_of = [&](const RatioData& data) {
    return summarize_change(result, data.before, data.after);
  };
  WorseFigures taken;
  RatioData at_worst;  // Of each job, the figure that leaves room for the greater loss.
  bool has_choices = false;
  for (const Figures& job : jobs) {
    RatioData leading = data_of(job.leading);
    RatioData other = data_of(job.other);
    if (leading.after.empty()) std::swap(leading, other);
    bool takes_other = false;
    bool other_reaches_further = false;
    if (!other.after.empty()) {
      has_choices = true;
      const Estimate first = estimate_of(leading);
      const Estimate second = estimate_of(other);
      takes_other = clearly_costs_more(second, first);
      other_reaches_further =
          second.replicated() && second.least_relative() < first.least_relative();
    }
    append_data(taken.data, takes_other ? other : leading);
    append_data(at_worst, other_reaches_further ? other : leading);
  }
  if (taken.data.after.empty()) return taken;
  taken.estimate = estimate_of(taken.data);
  if (has_choices) taken.estimate->allow_for(estimate_of(at_worst));
  return taken;
}

}  // namespace mitsuite
