#pragma once

#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "model/omission.h"

// What a comparison could not use, and why. report/left_out_text.cpp has the words.
namespace mitsuite {
namespace left_out {

struct NoScore {
  enum class Cause { not_measured, failed, not_positive };

  Cause cause = Cause::not_measured;
  std::string configuration;
  std::string error;          // Where it failed.
  bool in_one_visit = false;  // The test still has a row, from its other visits.
};

// A line graph, a pass/fail result or the like.
struct NotAScore {
  std::string display_format;
};

struct NoDirection {};

struct IncompleteRound {
  std::size_t visit = 0;  // In Result::visits.
  std::string other_side;
  std::size_t tests = 0;
};

struct OtherKernel {
  std::string kernel;
  std::string baseline_kernel;
};

// By `result drop`.
struct Dropped {
  std::size_t visit = 0;  // In Result::visits.
};

// Of the two results of a diff, only one has a cost for it.
struct OnOneSideOfDiff {
  bool is_before = false;
};
// The one result of a diff has a single kernel and microcode for it.
struct NeverUpdated {};
struct EmulatedOnOneSide {};

struct SwitchChangedNothing {};
struct NoBaseline {};
struct OnlyBaseline {};
struct NoSharedTest {};

using Reason = std::variant<NoScore, NotAScore, NoDirection, IncompleteRound, SwitchChangedNothing,
                            NoBaseline, OnlyBaseline, NoSharedTest, OtherKernel, Dropped,
                            OnOneSideOfDiff, NeverUpdated, EmulatedOnOneSide, Omission>;

}  // namespace left_out

struct LeftOut {
  std::string machine;
  std::string configuration;
  std::optional<std::size_t> test;  // In Result::tests; none where it concerns several.
  left_out::Reason reason;
  std::optional<std::size_t> visit;  // The last of the side that it concerns, if there is one.
  std::string run;                   // Which input of a diff, or run of a history, that is from.
};

// Several runs of a machine may leave out the same thing. This says which run each item is from,
// and keeps only once what holds for a test in every run.
void name_runs(std::vector<LeftOut>& items,
               const std::function<std::string(std::size_t visit)>& run_of_visit);

}  // namespace mitsuite
