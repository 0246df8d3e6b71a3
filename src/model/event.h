#pragma once

#include <functional>
#include <string>
#include <variant>

#include "model/visit.h"

namespace mitsuite {

// Announces what a visit does next, and how long that may take at most.
struct Step {
  std::string text;
  double limit_seconds = 0;
  bool is_warning = false;  // It is to stay on the screen.
};

// What a visit reports: first the Visit with its state, then steps and trials.
using Event = std::variant<Visit, Step, Trial>;
using EventSink = std::function<void(const Event&)>;

// Receives a line for the user. Library code never prints.
using Notify = std::function<void(const std::string&)>;

}  // namespace mitsuite
