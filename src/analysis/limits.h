#pragma once

#include <optional>
#include <vector>

#include "analysis/estimate.h"
#include "analysis/load_pressure.h"
#include "analysis/load_record.h"

// A service's cost is its server's, and no loss is hidden. A job with a server has two figures: its
// own scores, and the server's processor time for each request. Its scores are set aside only where
// they are shown to be the load's. Where both figures stand and clearly disagree, the worse is the
// cost.
namespace mitsuite {

// The tests of one job whose trials recorded the processor time of a server, or how hard its load
// pushed. All are indexes into Result::tests.
struct ServedJob {
  std::size_t main_test = 0;  // Its trials hold that record.
  std::optional<std::size_t> cpu_test;
  std::vector<std::size_t> tests;
};

std::vector<ServedJob> find_served_jobs(const Result& result);

// The figures of a job that stand, by their tests.
struct Figures {
  std::vector<std::size_t> leading;
  std::vector<std::size_t> other;  // Empty where only one stands.
};

// Why a job's cost may not be its server's.
enum class CostDoubt {
  no_request_count,     // The server's time for each request is unknown.
  unequal_processors,   // Without SMT a thread does more in a second, while the machine does less.
  no_latency,           // The load's output does not show that its rate is the server's.
  unlike_loads,         // The rate changed by more than the latency explains.
  needs_whole_machine,  // The sides differ in processors, which one core cannot show.
};

// What limited one job on two sides of a machine, and what follows for its cost.
struct JobLimit {
  ServedJob job;
  std::optional<Limit> limit;
  std::optional<Pressure> pressure;
  std::optional<BusyCores> busy;       // Under the baseline. Nothing if no server was recorded.
  Figures cost;                        // The leading figure gives it.
  Figures speed;                       // Those by which one run's speed is compared with another's.
  std::optional<Estimate> other_cost;  // That of `cost.other`.
  bool figures_disagree = false;
  std::optional<CostDoubt> doubt;
  bool is_by_latency = false;  // In place of a rate that may not be the server's.
  bool could_share_one_core = false;
  std::size_t usual_test = 0;  // Its main test, or that of the job on one core which it checks.
  bool is_counted = true;      // Or the same job in the other layout is, in its place.

  bool is_by_server_cpu() const {
    return !cost.leading.empty() && cost.leading.front() == job.cpu_test;
  }
};
using JobLimits = std::vector<JobLimit>;

// For the jobs that have the record on both sides.
JobLimits find_limits(const Result& result, const std::vector<ServedJob>& jobs,
                      const SideSamples& side, const SideSamples& baseline);

// Null for a test of no such job.
const JobLimit* limit_of(const JobLimits& limits, std::size_t test);

// As Test::primary, but a job with a server has its leading figure.
bool gives_cost(const Result& result, const JobLimits& limits, std::size_t test);

// The test under which figures over machines count this one. It is its job's main test for a
// server's time that gives the cost, so that a service is one line whatever limited it.
std::size_t counted_as(const JobLimits& limits, std::size_t test);

// The summary of tests that both sides have.
Estimate cost_of_tests(const Result& result, const std::vector<std::size_t>& tests,
                       const SideSamples& side, const SideSamples& baseline);

}  // namespace mitsuite
