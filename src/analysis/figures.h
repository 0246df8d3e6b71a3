#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/estimate.h"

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

// What one protection costs: default against all on but that one.
struct SwitchFigure {
  std::string name;
  std::string within;              // Another switch that also turns this one off, if any.
  std::vector<std::string> files;  // The vulnerabilities whose lines it changes.
  FleetFigure figure;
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
  FleetFigure overall;                 // For "default", or else the first configuration.
  std::vector<FleetFigure> others;     // For the other configurations, and for emulated machines.
  std::vector<std::size_t> pairings;   // Behind `overall`; in Comparison::pairings.
  std::vector<TestFigure> tests;       // Its primary tests, costliest first.
  std::vector<SwitchFigure> switches;  // Costliest first; empty without --each-mitigation.
  std::vector<Outlier> outliers;       // One for each machine, the farthest first.
  std::optional<Agreement> agreement;
  std::optional<MoreRounds> more_rounds;  // Absent if every primary test has a firm verdict.
};

}  // namespace mitsuite
