#include "campaign/turns.h"

#include <algorithm>

#include "host/prompt_wakeups.h"

namespace mitsuite {
namespace {

// The side that is furthest behind; null once all are done.
TurnTaker* next_to_move(std::vector<TurnTaker>& takers) {
  const auto progress = [](const TurnTaker& taker) {
    return std::pair(taker.done, taker.own_seconds / taker.usual_seconds);
  };
  TurnTaker& last = *std::ranges::min_element(takers, {}, progress);
  return last.done ? nullptr : &last;
}

}  // namespace

void take_turns(std::vector<TurnTaker>& takers, const TurnRules& rules, std::mt19937& random,
                TrialWatch& watch) {
  const PromptWakeups punctual;
  // Turns of one fixed length could keep step with periodic noise, and hand it all to one side.
  std::uniform_real_distribution<double> jitter(0.75, 1.25);
  while (TurnTaker* taker = next_to_move(takers)) {
    LiveVisit& visit = *taker->visit;
    visit.resume();
    if (taker->turns == 0) visit.send(rules.order);
    ++taker->turns;
    const Stopwatch turn;
    taker->done = watch.wait_for(visit, jitter(random) * rules.turn_seconds);
    taker->own_seconds += turn.seconds();
    // Also when it moves next again. Pauses then cost all sides the same share of their time, where
    // the same number of them would shrink the ratio.
    visit.pause();
  }
}

}  // namespace mitsuite
