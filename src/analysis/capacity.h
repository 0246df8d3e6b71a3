#pragma once

#include "analysis/comparison.h"

// The cost in machines.
namespace mitsuite {

// One item of --hosts.
struct HostCount {
  std::string name;
  double hosts = 0;
};

// From values such as "PostgreSQL=40,Redis=12". Throws InputError.
std::vector<HostCount> parse_host_counts(const std::vector<std::string>& values);

// Why this primary row says nothing of how much work a machine can do.
const FindingType* capacity_obstacle(const Result& result, const Pairing& pairing, const Row& row);

// For the configuration of the comparison's overview. Throws InputError if a name finds no test.
Capacity find_capacity(const Comparison& comparison, const std::vector<HostCount>& counts);

}  // namespace mitsuite
