#include "analysis/limits.h"

#include <algorithm>
#include <map>

#include "text/text.h"

namespace mitsuite {
namespace {

// A thread that is this busy has no more to give.
constexpr double saturated_thread = 0.85;

bool recorded_its_load(const Outcome& trial) { return trial.counters.contains(seconds_of_load); }

// One side's trials of a job, added up.
class LoadRecord {
 public:
  LoadRecord(const Result& result, const Samples& samples) {
    for (const Sample* sample : samples) {
      for (const Outcome& trial : sample->trials) {
        if (!recorded_its_load(trial)) continue;
        for (const auto& [name, value] : trial.counters) sums_[name] += value;
        ++trials_;
        cores_ = to_number(result.visits[sample->visit].fact(fact::cores)).value_or(1);
      }
    }
  }

  bool is_known() const { return sum_of(seconds_of_load) > 0; }
  double cores() const { return cores_; }
  bool has_saturated_thread() const {
    return cores_for(busiest_thread_seconds) >= saturated_thread;
  }

  BusyCores busy() const {
    BusyCores busy{.server = cores_for(server_cpu_seconds),
                   .load = cores_for(is_remote() ? remote_cpu_seconds : load_cpu_seconds)};
    for (std::size_t number = 1; sums_.contains(cpu_seconds_of_server(number)); ++number)
      busy.each_server.push_back(cores_for(cpu_seconds_of_server(number)));
    return busy;
  }

  // In doubt it is the load: where both are busy, the server's time gives the cost as well.
  Limit limit() const {
    if (sums_.contains(fixed_rate_mark)) return Limit::rate;
    const BusyCores cores = busy();
    const double load_thread = cores.load / std::max(1.0, sum_of(load_threads_count) / trials_);
    if (has_saturated_thread() && cores_for(busiest_thread_seconds) > load_thread)
      return Limit::server;
    const double all = cores.server + cores.load;
    const bool shares_cores = !is_remote() && !sums_.contains(pinned_mark);
    if (shares_cores && all > 0.8 * cores_ && cores.load > all / 10) return Limit::load;
    // Such a load mostly waits, be it for the server's processors, its locks or its disk.
    constexpr double idle_thread = 1.0 / 3;
    return load_thread < idle_thread ? Limit::server : Limit::load;
  }

 private:
  bool is_remote() const { return sums_.contains(remote_cpu_seconds); }
  double sum_of(const std::string& name) const { return sums_.contains(name) ? sums_.at(name) : 0; }
  double cores_for(const std::string& name) const { return sum_of(name) / sum_of(seconds_of_load); }

  Counters sums_;
  int trials_ = 0;
  double cores_ = 1;
};

CostFigure choose_figure(Limit limit, bool has_cpu_test, const LoadRecord& side,
                         const LoadRecord& baseline) {
  if (limit == Limit::server) return CostFigure::own_score;
  if (!has_cpu_test) return CostFigure::no_request_count;
  if (side.cores() != baseline.cores()) return CostFigure::unequal_processors;
  const bool polls = side.has_saturated_thread() && baseline.has_saturated_thread();
  return limit == Limit::rate && polls ? CostFigure::polling_server : CostFigure::server_cpu;
}

}  // namespace

bool has_load_record(const Sample& sample) {
  return std::ranges::any_of(sample.trials, recorded_its_load);
}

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
    const LoadRecord own(result, side.samples_of(job.main_test));
    const LoadRecord base(result, baseline.samples_of(job.main_test));
    if (!own.is_known() || !base.is_known()) continue;
    // Throughput gives the server's cost only if the server was the limit on both sides.
    const Limit limit = std::max(own.limit(), base.limit());
    const bool has_cpu_test = job.cpu_test &&
                              !usable_samples(side.samples_of(*job.cpu_test)).empty() &&
                              !usable_samples(baseline.samples_of(*job.cpu_test)).empty();
    limits.push_back({.job = job,
                      .limit = limit,
                      .figure = choose_figure(limit, has_cpu_test, own, base),
                      .busy = base.busy()});
  }
  return limits;
}

const JobLimit* limit_of(const JobLimits& limits, std::size_t test) {
  const auto found = std::ranges::find_if(
      limits, [&](const JobLimit& one) { return std::ranges::binary_search(one.job.tests, test); });
  return found == limits.end() ? nullptr : &*found;
}

bool gives_cost(const Result& result, const JobLimits& limits, std::size_t test) {
  const JobLimit* limit = limit_of(limits, test);
  const Test& own = result.tests[test];
  if (limit == nullptr) return own.primary;
  if (limit->figure == CostFigure::server_cpu) return test == limit->job.cpu_test;
  const bool was_held = limit->limit == Limit::rate && test == limit->job.main_test &&
                        own.direction == Direction::higher;
  return own.primary && !was_held;
}

std::size_t counted_as(const JobLimits& limits, std::size_t test) {
  const JobLimit* limit = limit_of(limits, test);
  const bool stands_in =
      limit != nullptr && limit->figure == CostFigure::server_cpu && test == limit->job.cpu_test;
  return stands_in ? limit->job.main_test : test;
}

}  // namespace mitsuite
