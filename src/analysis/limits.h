#pragma once

#include <array>
#include <optional>
#include <vector>

#include "analysis/samples.h"
#include "model/enum_names.h"

// A service's cost is its server's. That is the loss of throughput where the server was the limit.
// Where the load generator was the limit, or held a rate, it is the rise in the server's processor
// time for each request.
namespace mitsuite {

enum class Limit { server, load, rate };
constexpr auto enum_names(Limit /*unused*/) { return std::array{"server", "load", "rate"}; }

// The tests of one job whose trials recorded the processor time of a server. All are indexes into
// Result::tests.
struct ServedJob {
  std::size_t main_test = 0;  // Its trials hold that record.
  std::optional<std::size_t> cpu_test;
  std::vector<std::size_t> tests;
};

bool has_load_record(const Sample& sample);
std::vector<ServedJob> find_served_jobs(const Result& result);

// Which figure gives a service's cost.
enum class CostFigure {
  own_score,           // The server was the limit.
  server_cpu,          // It was not.
  no_request_count,    // It was not, but its time for each request is unknown.
  unequal_processors,  // Without SMT a thread does more in a second, while the machine does less.
  polling_server,      // It uses a whole core at any rate.
};

// How many cores were busy under a load.
struct BusyCores {
  double server = 0;
  double load = 0;
  std::vector<double> each_server;  // Empty where there is only one.
};

// What limited one job on two sides of a machine.
struct JobLimit {
  ServedJob job;
  Limit limit = Limit::server;
  CostFigure figure = CostFigure::own_score;
  BusyCores busy;  // Under the baseline.
};

using JobLimits = std::vector<JobLimit>;

// For the jobs that have the record on both sides.
JobLimits find_limits(const Result& result, const std::vector<ServedJob>& jobs,
                      const SideSamples& side, const SideSamples& baseline);

// Null for a test of no such job.
const JobLimit* limit_of(const JobLimits& limits, std::size_t test);

// As Test::primary, but the server's time takes the place of a job's primary tests where it gives
// the cost, and a throughput that was held at a rate gives none.
bool gives_cost(const Result& result, const JobLimits& limits, std::size_t test);

// The test under which figures over machines count this one. It is its job's main test for a
// server's time that gives the cost, so that a service is one line whatever limited it.
std::size_t counted_as(const JobLimits& limits, std::size_t test);

}  // namespace mitsuite
