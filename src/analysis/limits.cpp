#include "analysis/limits.h"

#include <algorithm>
#include <cmath>
#include <functional>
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
        baseline_record_(result, baseline.samples_of(job.main_test), layout_),
        pressure_(
            find_pressure(side.samples_of(job.main_test), baseline.samples_of(job.main_test))) {}

  std::optional<JobLimit> judge() const {
    if (!record_.is_known() || !baseline_record_.is_known()) return judge_by_load_alone();
    JobLimit found{.job = job_,
                   .limit = side_is_slower() ? record_.limit_beside(baseline_record_)
                                             : baseline_record_.limit_beside(record_),
                   .pressure = pressure_,
                   .busy = baseline_record_.busy(),
                   .usual_test = job_.main_test};
    // A busy server shows that the rate is its own. Else the latency shows a loss in any case.
    const bool rate_is_in_doubt = !found.limit && pressure_ && pressure_ != Pressure::kept_waiting;
    const bool by_latency = rate_is_in_doubt && !latencies().empty();
    const TestList scores = by_latency ? scores_with(latencies()) : own_scores(found.limit);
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
    found.is_by_latency = by_latency && !found.is_by_server_cpu();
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

  // As for an imported log, or a service that has no [server].
  std::optional<JobLimit> judge_by_load_alone() const {
    if (!pressure_ || rates().empty()) return std::nullopt;
    JobLimit found{.job = job_,
                   .pressure = pressure_,
                   .cost = {.leading = scores_with(rates())},
                   .usual_test = job_.main_test};
    if (pressure_ != Pressure::kept_waiting && latencies().empty()) {
      found.doubt = CostDoubt::no_latency;
    } else if (pressure_ == Pressure::mostly_idle) {
      found.cost.leading = scores_with(latencies());
    } else if (pressure_ == Pressure::unclear) {
      found.cost.other = scores_with(latencies());
      put_the_worse_first(found);
      if (loads_differ()) found.doubt = CostDoubt::unlike_loads;
    }
    found.is_by_latency = found.cost.leading != scores_with(rates());
    found.speed = found.cost;
    return found;
  }

  // A server that answers later lowers the rate by as much at most, and never raises it.
  bool loads_differ() const {
    const Estimate rate = cost_of_tests(result_, rates(), side_, baseline_);
    const Estimate latency = cost_of_tests(result_, latencies(), side_, baseline_);
    const double change = std::log(rate.relative);
    const double explained = std::clamp(change, std::min(0.0, std::log(latency.relative)),
                                        std::max(0.0, std::log(latency.relative)));
    constexpr double tolerance = 0.1;
    return std::abs(change - explained) > tolerance + rate.margin() + latency.margin();
  }

  // Those of the job that both sides have.
  TestList tests_where(const std::function<bool(const Test&)>& fits) const {
    TestList tests = job_.tests;
    std::erase_if(tests, [&](std::size_t index) {
      const Test& test = result_.tests[index];
      return !fits(test) || index == job_.cpu_test || test.direction == Direction::none ||
             usable_samples(side_.samples_of(index)).empty() ||
             usable_samples(baseline_.samples_of(index)).empty();
    });
    return tests;
  }

  bool is_rate(const Test& test) const { return test.unit == result_.tests[job_.main_test].unit; }

  TestList rates() const {
    return tests_where(
        [&](const Test& test) { return is_rate(test) && test.role == ReadingRole::score; });
  }

  // The averages, or else what the tool gives.
  TestList latencies() const {
    const TestList averages =
        tests_where([](const Test& test) { return test.role == ReadingRole::average_latency; });
    return averages.empty()
               ? tests_where([](const Test& test) { return test.role == ReadingRole::latency; })
               : averages;
  }

  // The load's score, and the other figures that the user has made primary.
  TestList scores_with(const TestList& score) const {
    const TestList others = tests_where([&](const Test& test) {
      return test.primary && !is_rate(test) && test.role != ReadingRole::average_latency;
    });
    TestList tests;
    std::ranges::set_union(score, others, std::back_inserter(tests));
    return tests;
  }

  // A throughput that was held at a rate is none.
  TestList own_scores(std::optional<Limit> limit) const {
    if (pressure_ && limit != Limit::rate) return scores_with(rates());
    return tests_where([&](const Test& test) {
      return test.primary && (limit != Limit::rate || test.direction != Direction::higher);
    });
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
  std::optional<Pressure> pressure_;
};

}  // namespace

std::vector<ServedJob> find_served_jobs(const Result& result) {
  const std::vector<Test>& tests = result.tests;
  std::vector<std::size_t> main_tests;
  for (std::size_t i = 0; i < tests.size(); ++i) {
    if (std::ranges::any_of(tests[i].samples, has_load_record) ||
        std::ranges::any_of(tests[i].samples, has_pressure_record))
      main_tests.push_back(i);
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
