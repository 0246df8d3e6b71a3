#pragma once

#include "report/sides_text.h"

// The cost in machines. None of it is escaped.
namespace mitsuite {

// "about 4 of your 52 machines go to the protections (95% interval: 3.5 to 4.6)". Needs a total.
std::string hosts_clause(const Capacity& capacity, const Subject& subject);

// With --hosts, each service's share of the machines. Without, what one service needs.
std::vector<std::string> capacity_sentences(const Comparison& comparison);

}  // namespace mitsuite
