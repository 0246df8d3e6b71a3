#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/visit.h"

namespace mitsuite {

// The name that a state earns. The vulnerability lines decide; the command line settles only what
// they leave open.
struct Assessment {
  std::string configuration;     // "default", "off", "custom" or "unknown".
  std::string reason;            // One sentence.
  std::vector<std::string> on;   // Files whose switchable protection is running.
  std::vector<std::string> off;  // Files whose protection is switched off, in whole or in part.
};

Assessment assess(const State& state);

// Why a visit in this state must not be stored under this configuration's name.
std::optional<std::string> label_mismatch(const Configuration& configuration, const State& state);

}  // namespace mitsuite
