#pragma once

#include <map>
#include <random>
#include <string>

#include "model/input.h"

namespace mitsuite {

// A job with a server. Each figure is a `relative` under default.
struct MadeUpService {
  std::string name = "Redis GET";
  double throughput = 1;
  double server_cpu = 1;
  double p99 = 1;
  // Busy cores. Without any, as in a released result, there is no record and no server's time.
  double server_cores = 0;
  double load_cores = 0;
  Counters marks;  // Further counters of each trial.
  Layout layout = Layout::whole_machine;
  std::string checks;    // See Job::checks.
  double idling = 0;     // By what share the server and the load are less busy under default.
  double cpu_noise = 1;  // The noise of the server's time, as a multiple of the others'.
};

// One campaign on one machine, with known costs.
struct MadeUpRun {
  std::string machine = "xeon";
  std::string kernel = "6.1.0-18";
  std::string microcode = "0x2007006";
  std::string date = "2026-11-02";
  // Each test's `relative` under default. A test whose name ends in "time" is lower-is-better, and
  // syscall, hackbench and osbench are microbenchmarks.
  std::map<std::string, double> tests = {{"Redis", 0.92}};
  std::vector<MadeUpService> services;
  // For each side, the share of that cost that it pays. "no-X" is all on but the switch X.
  std::map<std::string, double> sides = {{"off", 0}, {"default", 1}};
  double speed = 1;  // Of the baseline.
  double noise = 0.005;
  int rounds = 6;
  unsigned seed = 1;  // With the machine and the date, it gives the same values on any platform.
};

// The standard library's distributions differ between its versions; its engines do not.
double nearly_normal(std::mt19937& random);

Result made_up(const std::vector<MadeUpRun>& runs);
// The same, as the one input of `diff` or `history`.
SeparateInputs made_up_input(const std::vector<MadeUpRun>& runs,
                             const std::string& source = "nightly");

}  // namespace mitsuite
