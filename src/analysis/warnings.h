#pragma once

#include <string>
#include <variant>
#include <vector>

#include "pooling/likeness.h"

// What a reader must know before trusting the numbers. report/warning_text.cpp has the words.
// A `test` is an index into Result::tests, and a `visit` into Result::visits.
namespace mitsuite {
namespace warning {

struct Emulated {};

struct NothingSwitched {
  std::string configuration;
};

struct StibpNotSwitched {
  std::string configuration;
};

struct OtherDifferences {
  std::string configuration;
  std::vector<Difference> differences;
};

struct SingleVisit {};

struct NotAlternated {
  std::string configuration;
};

struct StealTime {
  std::string configuration;
  double share = 0;  // Of the processors' time.
};

struct FailedTrials {
  std::string configuration;
  std::size_t count = 0;
};

// Primary tests that the summary lacks.
struct MissingTests {
  std::string configuration;
  std::vector<std::size_t> tests;
};

// Values that repeat exactly, as rounded or copied ones do.
struct NoSpread {
  std::string configuration;
  std::vector<std::size_t> tests;
};

// The value farthest from the others of its test and side.
struct WildValue {
  std::size_t test = 0;
  std::size_t visit = 0;
  double value = 0;
  double median = 0;
  std::size_t others = 0;  // Further wild values of that test and side.
};

// Sides so far apart that units or separators are a likelier cause than the protections.
struct ImplausibleRatios {
  struct Scores {
    std::size_t test = 0;
    double score = 0;
    double baseline_score = 0;
  };

  std::string configuration;
  std::vector<Scores> tests;
};

// Trials of one test that differ in a part of their WorkIdentity.
struct DifferentWork {
  std::size_t test = 0;
  std::string part;
  std::string configuration;
  bool between_sides = false;  // Against the baseline; else within `configuration`.
};

// Other programs were busier during one side's trials than during the other's.
struct UnequalLoad {
  std::string configuration;
  std::vector<std::size_t> tests;
  double load = 0;  // In processors, in the test where the sides differ most.
  double baseline_load = 0;
};

// One side had trials in turns that the other had without, as after a lost guest.
struct UnequalTurns {
  std::string configuration;
  std::vector<std::size_t> tests;
};

// Commands so short that starting their shell is a fair share of their time.
struct ShortCommands {
  std::vector<std::size_t> tests;
  double launch_seconds = 0;  // The longest.
};

// Loads whose trials finished so few requests that those under way at the end weigh on the rate.
struct FewOperations {
  static constexpr int enough = 100;
  std::vector<std::size_t> tests;
};

// Services that had not settled when they were measured.
struct Trending {
  std::vector<std::size_t> tests;
};

// A guest's default is not its host's: these are on in one and not in the other.
struct GuestUnlikeHost {
  std::vector<std::string> files;
};

struct GuestSmtIsNotReal {
  std::string configuration;
};

// The host has enhanced IBRS on and a guest has it off, so KVM switches it at each exit.
struct GuestPaysForHostsIbrs {
  std::string configuration;
};

// Reading the clock entered the kernel.
struct SlowClock {};

struct GroupsDiffer {};

// The machine has costs for several kernels or microcodes, each against its own baseline.
struct SeveralVersions {};

// By `result drop`.
struct DroppedVisits {
  std::size_t count = 0;
  std::string reason;
};

// What a diff has to say of the two sides that it matched.
struct MatchedDespiteNames {
  std::string before_machine;
};
struct LatestVersionUsed {
  std::string version;
};
struct OtherHardware {
  std::vector<Difference> differences;
};
struct WorkChangedMeanwhile {
  std::vector<std::size_t> tests;
};

}  // namespace warning

using WarningKind =
    std::variant<warning::Emulated, warning::NothingSwitched, warning::StibpNotSwitched,
                 warning::OtherDifferences, warning::SingleVisit, warning::NotAlternated,
                 warning::StealTime, warning::FailedTrials, warning::MissingTests,
                 warning::NoSpread, warning::WildValue, warning::ImplausibleRatios,
                 warning::DifferentWork, warning::UnequalLoad, warning::UnequalTurns,
                 warning::ShortCommands, warning::FewOperations, warning::Trending,
                 warning::GuestUnlikeHost, warning::GuestSmtIsNotReal,
                 warning::GuestPaysForHostsIbrs, warning::SlowClock, warning::GroupsDiffer,
                 warning::SeveralVersions, warning::DroppedVisits, warning::MatchedDespiteNames,
                 warning::LatestVersionUsed, warning::OtherHardware, warning::WorkChangedMeanwhile>;

struct Warning {
  std::string machine;  // Empty where it concerns the whole comparison.
  WarningKind kind;
  std::string baseline;  // Of the pairing that it concerns, if any.
};

}  // namespace mitsuite
