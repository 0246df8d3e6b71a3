#include "analysis/digest.h"

#include <algorithm>
#include <set>

#include "analysis/comparison.h"

namespace mitsuite {

Digest make_digest(const Result& result) {
  Digest digest;
  std::set<std::pair<std::string, int>> rounds;
  for (const Visit& visit : result.visits) {
    digest.last_measured = std::max(digest.last_measured, visit.started);
    if (visit.round > 0) rounds.insert({visit.campaign, visit.round});
    const std::string& kernel = visit.state.kernel;
    if (!kernel.empty() && std::ranges::count(digest.kernels, kernel) == 0)
      digest.kernels.push_back(kernel);
  }
  digest.rounds = rounds.size();
  std::set<std::pair<std::size_t, std::string>> failed;  // A trial may stand under several tests.
  for (const Test& test : result.tests) {
    for (const Sample& sample : test.samples) {
      for (const Outcome& trial : sample.trials) {
        if (!trial.value) failed.insert({sample.visit, trial.id});
      }
    }
  }
  digest.failed_trials = failed.size();
  const Comparison comparison = compare(result);
  if (comparison.overview) digest.cost = comparison.overview->overall;
  return digest;
}

}  // namespace mitsuite
