#pragma once

#include <random>
#include <vector>

#include "campaign/trial_watch.h"

namespace mitsuite {

// One side's trial, while it takes turns with others.
struct TurnTaker {
  LiveVisit* visit = nullptr;
  // A side whose trial takes twice as long gets twice the time, so that all end together and no
  // side runs on alone through noise that the others never meet.
  double usual_seconds = 1;

  double own_seconds = 0;
  int turns = 0;
  bool done = false;
};

struct TurnRules {
  double turn_seconds = 0;
  RunTrial order;
};

// Runs the trial that each visit has prepared, one turn at a time, until all are done. The visits
// are paused before and after, and the first moves first.
void take_turns(std::vector<TurnTaker>& takers, const TurnRules& rules, std::mt19937& random,
                TrialWatch& watch);

}  // namespace mitsuite
