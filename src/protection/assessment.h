#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/visit.h"

namespace mitsuite {

enum class EarnedLabel { default_boot, off, custom, unknown };
// "default", "off", "custom" or "unknown".
const char* name_of(EarnedLabel label);

// The label that a state earns. The vulnerability lines say what runs; the command line and the
// runtime switches say whether somebody asked for that.
struct Assessment {
  EarnedLabel label = EarnedLabel::unknown;
  std::string configuration;       // The label's name.
  std::string reason;              // A clause.
  std::vector<std::string> on;     // Files whose switchable protection is running.
  std::vector<std::string> off;    // Files whose protection is off, in whole or in part.
  std::vector<std::string> notes;  // Sentences on what the label does not tell.
};

Assessment assess(const State& state);

// Why a visit in this state must not be stored under this configuration's name.
std::optional<std::string> label_mismatch(const Configuration& configuration, const State& state);

}  // namespace mitsuite
