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

}  // namespace

void file_failed_trials_with_their_jobs(Result& result) {
  std::vector<Test>& tests = result.tests;
  const auto is_bare = [&](const Test& test) { return is_a_bare_job(result, test); };
  if (std::ranges::none_of(tests, is_bare)) return;
  std::unordered_map<std::string, std::size_t> first_primary_test;
  for (std::size_t i = 0; i < tests.size(); ++i) {
    if (tests[i].primary && !is_bare(tests[i]))
      first_primary_test.try_emplace(tests[i].job_key(), i);
  }
  ResultEditor editor(result);
  for (Test& job : tests) {
    if (!is_bare(job)) continue;
    const auto own = first_primary_test.find(job.job_key());
    if (own == first_primary_test.end()) continue;
    for (Sample& sample : std::exchange(job.samples, {}))
      editor.add_sample(own->second, std::move(sample));
  }
  std::erase_if(tests, [](const Test& test) { return test.samples.empty(); });
}

}  // namespace mitsuite
