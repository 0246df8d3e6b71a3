#pragma once

#include <string>
#include <vector>

#include "model/visit.h"

// Only trials taken under the same conditions are combined, and only one machine's scores are
// divided. What a visit does not record is no difference.
namespace mitsuite {

struct Difference {
  std::string what, first, second;
};

// Vulnerability lines, SMT and per-process flags that differ.
std::vector<Difference> protection_differences(const State& first, const State& second);
// What keeps two visits out of one configuration: the environment or the state.
std::vector<Difference> pooling_differences(const Visit& first, const Visit& second);

// Visits with equal keys have the same differences in hardware, or the same pooling_differences,
// from any third visit. So one visit can stand for all that have its key.
std::string machine_key(const Visit& visit);
std::string pooling_key(const Visit& visit);

// Between the names of a configuration and of a further kernel: "off@6.12.9".
inline constexpr const char* kernel_mark = "@";

std::string describe(const std::vector<Difference>& differences);

// Throws InputError unless `name` can name a machine or a configuration; `what` says which.
void require_label_part(const std::string& name, const std::string& what);

}  // namespace mitsuite
