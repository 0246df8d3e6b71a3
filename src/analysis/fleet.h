#pragma once

#include "analysis/comparison.h"

// Averages over machines.
namespace mitsuite {

// One machine's part in a figure.
struct MachineEstimate {
  std::string_view machine;
  const Estimate* estimate = nullptr;
};

// Both take at least one member.
Estimate mean_estimate(const std::vector<MachineEstimate>& members);
FleetFigure average_machines(const std::vector<MachineEstimate>& members,
                             const std::string& configuration, bool emulated);

// In the order of the configurations' names, and then of Result::tests.
std::vector<TestFigure> figures_by_test(const std::vector<const Pairing*>& pairings);

}  // namespace mitsuite
