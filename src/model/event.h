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
};

// A line for the user that is to stay on the screen.
struct Notice {
  std::string text;
};

// The last order has been carried out.
struct Done {};

// The visit cannot go on.
struct Fault {
  std::string reason;
};

// The two clocks by which programs time themselves.
struct ClockReading {
  double steady_seconds = 0;
  double calendar_seconds = 0;
};

// Only in the journal: the check on turns has objected, so the job's trials in turns do not count.
struct TurnsGivenUp {
  std::size_t job = 0;
};

// Only in the journal: the budget has no time for the next trial, so the campaign ends.
struct BudgetSpent {};

// What a visit reports: first the Visit with its state, and then the rest.
using Event =
    std::variant<Visit, Step, Notice, Trial, Done, Fault, ClockReading, TurnsGivenUp, BudgetSpent>;
using EventSink = std::function<void(const Event&)>;

// Receives a line for the user. Library code never prints.
using Notify = std::function<void(const std::string&)>;

}  // namespace mitsuite
