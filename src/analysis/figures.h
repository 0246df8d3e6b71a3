#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/estimate.h"
#include "analysis/finding_types.h"
#include "analysis/layout_check.h"
#include "model/job.h"

// The figures with which a report answers for any number of machines. overview.cpp works them out.
namespace mitsuite {

// One cost over the machines that have it. Emulated machines never share one with real ones.
struct FleetFigure {
  std::string configuration;
  bool emulated = false;
  std::size_t machines = 0;
  // The geometric mean. Its interval is the error of measuring these very machines, and says
  // nothing of others.
  Estimate estimate;
  Interval range;  // The slowest and the fastest machine.
  std::string worst_machine;
  std::string best_machine;
};

struct TestFigure {
  std::size_t test = 0;  // In Result::tests.
  FleetFigure figure;
  bool primary = true;  // On any of the machines.
};

// A test of the summary, with the p99 of its job.
struct ServiceFigure {
  std::size_t test = 0;  // In Result::tests.
  FleetFigure cost;
  bool is_latency = false;      // `cost` is that of a latency.
  bool gives_capacity = false;  // `cost` can be turned into hosts.
  std::optional<Estimate> p99;
};

// A number of machines that go to the protections.
struct HostShare {
  double hosts = 0;  // Of how many.
  Estimate cost;

  double for_protections() const { return hosts * (1 - cost.relative); }
  std::optional<Interval> interval() const {
    if (!cost.replicated() || !cost.interval) return std::nullopt;
    return Interval{hosts * (1 - cost.interval->high), hosts * (1 - cost.interval->low)};
  }
};

// The cost in the user's own machines.
struct Capacity {
  struct Service {
    std::string name;
    HostShare share;
    std::vector<std::size_t> tests;
    const FindingType* obstacle = nullptr;  // Why its machines are not counted.
  };

  std::vector<Service> services;
  std::optional<HostShare> total;  // Over the services that have no obstacle.
};

// One configuration against default. A `relative` above 1 is what it gives back.
struct SettingFigure {
  FleetFigure figure;
  // For each of its machines, in Result::visits: one of default's, and one of its own.
  std::vector<std::pair<std::size_t, std::size_t>> visits;
};

// A machine that pays far more for a test than the others that run it.
struct Outlier {
  std::string machine;
  std::size_t test = 0;
  double relative = 1;
  double median_relative = 1;
};

// Unreplicated tests that nearly all point the same way.
struct Agreement {
  std::size_t agreeing = 0;
  std::size_t tests = 0;
  bool slower = true;
};

// How many more rounds are worth running.
struct MoreRounds {
  int rounds = 0;
  // What the widest open interval would shrink to; absent if nothing has been replicated yet.
  std::optional<double> margin_percent;
};

struct Overview {
  FleetFigure overall;                // For "default", or else the first configuration.
  std::vector<FleetFigure> others;    // For the other configurations, and for emulated machines.
  std::vector<std::size_t> pairings;  // Behind `overall`; in Comparison::pairings.
  WorkloadKind kind = WorkloadKind::application;  // Of the tests behind all these.
  std::vector<TestFigure> tests;                  // Its primary tests, costliest first.
  std::vector<ServiceFigure> services;            // The same, as the report's main table has them.
  std::optional<FleetFigure> microbenchmarks;     // Where `kind` is application.
  std::vector<TestFigure> microbenchmark_tests;
  std::vector<SettingFigure> settings;      // Empty if the only sides are default and off.
  std::vector<Outlier> outliers;            // One for each machine, the farthest first.
  std::optional<LayoutCheck> layout_check;  // Over the machines that have one.
  std::optional<Agreement> agreement;
  std::optional<MoreRounds> more_rounds;  // Absent if every primary test has a firm verdict.
};

}  // namespace mitsuite
