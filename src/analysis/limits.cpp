#include "analysis/limits.h"

#include <algorithm>
#include <map>

#include "analysis/layout_check.h"
#include "analysis/summary.h"

namespace mitsuite {
namespace {

using TestList = std::vector<std::size_t>;

class JobJudge {
 public:
  JobJudge(const Result& result, const ServedJob& job, const SideSamples& side,
           const SideSamples& baseline)
      : result_(result),
        job_(job),
        side_(side),
        baseline_(baseline),
        layout_(result.tests[job.main_test].layout.value_or(Layout::whole_machine)),
        record_(result, side.samples_of(job.main_test), layout_),
        baseline_record_(result, baseline.samples_of(job.main_test), layout_) {}

  std::optional<JobLimit> judge() const {
    if (!record_.is_known() || !baseline_record_.is_known()) return std::nullopt;
    JobLimit found{.job = job_,
                   .limit = side_is_slower() ? record_.limit_beside(baseline_record_)
                                             : baseline_record_.limit_beside(record_),
                   .busy = baseline_record_.busy(),
                   .usual_test = job_.main_test};
    const TestList scores = own_scores(found.limit);
    found.doubt = find_doubt(found.limit);
    if (cpu_stands()) {
      found.cost = {.leading = {job_.cpu_test.value()},
                    .other = found.limit == Limit::load ? TestList() : scores};
      if (found.limit == Limit::server && !scores.empty())
        std::swap(found.cost.leading, found.cost.other);
      put_the_worse_first(found);
    } else {
      found.cost = {.leading = scores};
    }
    found.speed = found.cost;
    // Both sides of a later run may wait longer, and a core with time to spare has room for that.
    if (found.is_by_server_cpu() && layout_ == Layout::one_core && !record_.fills_shared_cores())
      found.speed.other = scores;
    found.could_share_one_core =
        layout_ == Layout::whole_machine && cpu_stands() && record_.is_all_ours();
    return found;
  }

 private:
  bool side_is_slower() const {
    const auto score_of = [&](const SideSamples& one) {
      return configuration_score(one.samples_of(job_.main_test));
    };
    return (score_of(side_) < score_of(baseline_)) ==
           (result_.tests[job_.main_test].direction == Direction::higher);
  }

  bool differs_in_processors() const {
    return record_.machine_cores() != baseline_record_.machine_cores();
  }

  // The time must be known in every visit, or some would drop out of the cost unseen.
  bool cpu_stands() const {
    if (!job_.cpu_test || (differs_in_processors() && layout_ == Layout::whole_machine))
      return false;
    const auto has_it_throughout = [&](const SideSamples& one) {
      const auto visits_with = [&](std::size_t test) {
        return usable_samples(one.samples_of(test)).size();
      };
      return visits_with(*job_.cpu_test) >= std::max<std::size_t>(1, visits_with(job_.main_test));
    };
    return has_it_throughout(side_) && has_it_throughout(baseline_);
  }

  // A throughput that was held at a rate is none.
  TestList own_scores(std::optional<Limit> limit) const {
    TestList tests = job_.tests;
    std::erase_if(tests, [&](std::size_t index) {
      const Test& test = result_.tests[index];
      return !test.primary || index == job_.cpu_test || test.direction == Direction::none ||
             (limit == Limit::rate && test.direction == Direction::higher) ||
             usable_samples(side_.samples_of(index)).empty() ||
             usable_samples(baseline_.samples_of(index)).empty();
    });
    return tests;
  }

  std::optional<CostDoubt> find_doubt(std::optional<Limit> limit) const {
    if (differs_in_processors() && layout_ == Layout::one_core)
      return CostDoubt::needs_whole_machine;
    if (cpu_stands() || (limit != Limit::load && limit != Limit::rate)) return std::nullopt;
    return differs_in_processors() ? CostDoubt::unequal_processors : CostDoubt::no_request_count;
  }

  void put_the_worse_first(JobLimit& found) const {
    Figures& figures = found.cost;
    if (figures.other.empty()) return;
    Estimate leading = cost_of_tests(result_, figures.leading, side_, baseline_);
    Estimate other = cost_of_tests(result_, figures.other, side_, baseline_);
    if (clearly_costs_more(other, leading)) {
      std::swap(figures.leading, figures.other);
      std::swap(leading, other);
    }
    found.other_cost = other;
    found.figures_disagree = clearly_costs_more(leading, other);
  }

  const Result& result_;
  const ServedJob& job_;
  const SideSamples& side_;
  const SideSamples& baseline_;
  Layout layout_;
  LoadRecord record_;
  LoadRecord baseline_record_;
};

}  // namespace

std::vector<ServedJob> find_served_jobs(const Result& result) {
  const std::vector<Test>& tests = result.tests;
  std::vector<std::size_t> main_tests;
  for (std::size_t i = 0; i < tests.size(); ++i) {
    if (std::ranges::any_of(tests[i].samples, has_load_record)) main_tests.push_back(i);
  }
  if (main_tests.empty()) return {};
  std::map<std::string, std::vector<std::size_t>> by_job;
  for (std::size_t i = 0; i < tests.size(); ++i) by_job[tests[i].job_key()].push_back(i);
  std::vector<ServedJob> jobs;
  jobs.reserve(main_tests.size());
  for (const std::size_t main_test : main_tests) {
    ServedJob& job = jobs.emplace_back(ServedJob{.main_test = main_test});
    job.tests = by_job[tests[main_test].job_key()];
    for (const std::size_t test : job.tests) {
      if (tests[test].role == ReadingRole::server_cpu) job.cpu_test = test;
    }
  }
  return jobs;
}

JobLimits find_limits(const Result& result, const std::vector<ServedJob>& jobs,
                      const SideSamples& side, const SideSamples& baseline) {
  JobLimits limits;
  for (const ServedJob& job : jobs) {
    if (auto limit = JobJudge(result, job, side, baseline).judge())
      limits.push_back(std::move(*limit));
  }
  count_one_layout(result, limits, side, baseline);
  return limits;
}

const JobLimit* limit_of(const JobLimits& limits, std::size_t test) {
  const auto found = std::ranges::find_if(
      limits, [&](const JobLimit& one) { return std::ranges::binary_search(one.job.tests, test); });
  return found == limits.end() ? nullptr : &*found;
}

bool gives_cost(const Result& result, const JobLimits& limits, std::size_t test) {
  const JobLimit* limit = limit_of(limits, test);
  if (limit == nullptr) return result.tests[test].primary;
  return limit->is_counted && std::ranges::count(limit->cost.leading, test) > 0;
}

std::size_t counted_as(const JobLimits& limits, std::size_t test) {
  const JobLimit* limit = limit_of(limits, test);
  const bool stands_in =
      limit != nullptr && limit->is_by_server_cpu() && test == limit->job.cpu_test;
  return stands_in ? limit->job.main_test : test;
}

Estimate cost_of_tests(const Result& result, const std::vector<std::size_t>& tests,
                       const SideSamples& side, const SideSamples& baseline) {
  std::vector<NormalizedTest> rows;
  rows.reserve(tests.size());
  for (const std::size_t test : tests) {
    rows.push_back(
        normalize_test(result, {.test = test,
                                .samples = usable_samples(side.samples_of(test)),
                                .baseline_samples = usable_samples(baseline.samples_of(test))}));
  }
  return summarize(result, rows);
}

}  // namespace mitsuite
