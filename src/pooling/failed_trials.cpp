#include "pooling/failed_trials.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "pooling/result_editor.h"

namespace mitsuite {
namespace {

// Another program's test, or a sheet's, is a real one even if it always failed.
bool is_a_bare_job(const Result& result, const Test& test) {
  return !test.samples.empty() && std::ranges::none_of(test.samples, [&](const Sample& sample) {
    return sample.score() || sample.foreign || result.visits[sample.visit].route == sheet_route;
  });
}

// Its readings are called "JOB" or "JOB, READING".
bool is_reading_of(const Test& test, const Test& job) {
  return (test.name + ", ").starts_with(job.name + ", ");
}

}  // namespace

void file_failed_trials_with_their_jobs(Result& result) {
  std::vector<Test>& tests = result.tests;
  const auto is_bare = [&](const Test& test) { return is_a_bare_job(result, test); };
  if (std::ranges::none_of(tests, is_bare)) return;
  std::unordered_map<std::string, std::vector<std::size_t>> primary_tests;
  for (std::size_t i = 0; i < tests.size(); ++i) {
    if (tests[i].primary && !is_bare(tests[i])) primary_tests[tests[i].job_key()].push_back(i);
  }
  ResultEditor editor(result);
  for (Test& job : tests) {
    if (!is_bare(job)) continue;
    const auto& candidates = primary_tests[job.job_key()];
    const auto own = std::ranges::find_if(
        candidates, [&](std::size_t i) { return is_reading_of(tests[i], job); });
    if (own == candidates.end()) continue;
    for (Sample& sample : std::exchange(job.samples, {}))
      editor.add_sample(*own, std::move(sample));
  }
  std::erase_if(tests, [](const Test& test) { return test.samples.empty(); });
}

}  // namespace mitsuite
