#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/figures.h"
#include "model/result.h"

namespace mitsuite {

// A result in one line of `list results`.
struct Digest {
  std::string last_measured;  // Empty if unknown.
  std::vector<std::string> kernels;
  std::size_t rounds = 0;  // Over all campaigns.
  std::optional<FleetFigure> cost;
  std::size_t failed_trials = 0;
};

Digest make_digest(const Result& result);

}  // namespace mitsuite
