#pragma once

#include <string>
#include <variant>
#include <vector>

#include "pooling/likeness.h"

// What a reader must know before trusting the numbers. report/warning_text.cpp has the words,
// and reports group warnings by their `cause`.
// A `test` is an index into Result::tests, and a `visit` into Result::visits.
namespace mitsuite {
namespace warning {

struct Emulated {
  static constexpr const char* cause = "emulation";
};

struct NothingSwitched {
  static constexpr const char* cause = "nothing switched";
  std::string configuration;
};

struct StibpNotSwitched {
  static constexpr const char* cause = "STIBP not switched";
  std::string configuration;
};

struct OtherDifferences {
  static constexpr const char* cause = "other differences";
  std::string configuration;
  std::vector<Difference> differences;
};

struct SingleVisit {
  static constexpr const char* cause = "one visit";
};

struct NotAlternated {
  static constexpr const char* cause = "order";
  std::string configuration;
};

struct StealTime {
  static constexpr const char* cause = "steal time";
  std::string configuration;
  double share = 0;  // Of the processors' time.
};

struct FailedTrials {
  static constexpr const char* cause = "failed trials";
  std::string configuration;
  std::size_t count = 0;
};

// Primary tests that the summary lacks.
struct MissingTests {
  static constexpr const char* cause = "missing tests";
  std::string configuration;
  std::vector<std::size_t> tests;
};

// Values that repeat exactly, as rounded or copied ones do.
struct NoSpread {
  static constexpr const char* cause = "no spread";
  std::string configuration;
  std::vector<std::size_t> tests;
};

// The value farthest from the others of its test.
struct WildValue {
  std::size_t test = 0;
  std::size_t visit = 0;
  double value = 0;
  double median = 0;
  std::size_t others = 0;     // Further wild values of that test.
  bool was_run_here = false;  // So nobody typed it.
};

struct WildValues {
  static constexpr const char* cause = "outliers";
  std::vector<WildValue> values;
};

// The figures rest on the later runs alone.
struct RunsDisagree {
  static constexpr const char* cause = "runs disagree";
  std::string configuration;
  std::size_t earlier_runs = 0;
  std::size_t later_runs = 0;
};

// Sides so far apart that units or separators are a likelier cause than the protections.
struct ImplausibleRatios {
  static constexpr const char* cause = "implausible ratio";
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
  static constexpr const char* cause = "different work";
  std::size_t test = 0;
  std::string part;
  std::string configuration;
  bool between_sides = false;  // Against the baseline; else within `configuration`.
};

// Other programs were busier during one side's trials than during the other's.
struct UnequalLoad {
  static constexpr const char* cause = "surroundings";
  std::string configuration;
  std::vector<std::size_t> tests;
  double load = 0;  // In processors, in the test where the sides differ most.
  double baseline_load = 0;
};

// One side had trials in turns that the other had without, as after a lost guest.
struct UnequalTurns {
  static constexpr const char* cause = "unequal turns";
  std::string configuration;
  std::vector<std::size_t> tests;
};

// The check on turns objected after these tests had taken some.
struct DiscardedTurns {
  static constexpr const char* cause = "turns given up";
  std::vector<std::size_t> tests;
};

// Commands so short that starting their shell is a fair share of their time.
struct ShortCommands {
  static constexpr const char* cause = "short command";
  std::vector<std::size_t> tests;
  double launch_seconds = 0;  // The longest.
};

// Loads whose trials finished so few requests that those under way at the end weigh on the rate.
struct FewOperations {
  static constexpr const char* cause = "few requests";
  static constexpr int enough = 100;
  std::vector<std::size_t> tests;
};

// Services that had not settled when they were measured.
struct Trending {
  static constexpr const char* cause = "not settled";
  std::vector<std::size_t> tests;
};

// A guest's default is not its host's: these are on in one and not in the other.
struct GuestUnlikeHost {
  static constexpr const char* cause = "guest unlike its host";
  std::vector<std::string> files;
};

struct GuestSmtIsNotReal {
  static constexpr const char* cause = "SMT in a guest";
  std::string configuration;
};

// The host has enhanced IBRS on and a guest has it off, so KVM switches it at each exit.
struct GuestPaysForHostsIbrs {
  static constexpr const char* cause = "enhanced IBRS on the host";
  std::string configuration;
};

// Reading the clock entered the kernel.
struct SlowClock {
  static constexpr const char* cause = "slow clock";
};

struct GroupsDiffer {
  static constexpr const char* cause = "groups";
};

// The machine has costs for several kernels, microcodes or builds, each against its own baseline.
struct SeveralVersions {
  static constexpr const char* cause = "several versions";
};

// By `result drop`.
struct DroppedVisits {
  static constexpr const char* cause = "dropped visits";
  std::size_t count = 0;
  std::string reason;
};

// What a diff has to say of the two sides that it matched.
struct MatchedDespiteNames {
  static constexpr const char* cause = "other name";
  std::string before_machine;
};
struct LatestVersionUsed {
  static constexpr const char* cause = "several versions";
  std::string version;
};
struct OtherHardware {
  static constexpr const char* cause = "other hardware";
  std::vector<Difference> differences;
};
struct WorkChangedMeanwhile {
  static constexpr const char* cause = "different work";
  std::vector<std::size_t> tests;
};

}  // namespace warning

using WarningKind = std::variant<
    warning::Emulated, warning::NothingSwitched, warning::StibpNotSwitched,
    warning::OtherDifferences, warning::SingleVisit, warning::NotAlternated, warning::StealTime,
    warning::FailedTrials, warning::MissingTests, warning::NoSpread, warning::WildValues,
    warning::RunsDisagree, warning::ImplausibleRatios, warning::DifferentWork, warning::UnequalLoad,
    warning::UnequalTurns, warning::DiscardedTurns, warning::ShortCommands, warning::FewOperations,
    warning::Trending, warning::GuestUnlikeHost, warning::GuestSmtIsNotReal,
    warning::GuestPaysForHostsIbrs, warning::SlowClock, warning::GroupsDiffer,
    warning::SeveralVersions, warning::DroppedVisits, warning::MatchedDespiteNames,
    warning::LatestVersionUsed, warning::OtherHardware, warning::WorkChangedMeanwhile>;

struct Warning {
  std::string machine;  // Empty where it concerns the whole comparison.
  WarningKind kind;
  std::string baseline;              // Of the pairing that it concerns, if any.
  std::optional<std::size_t> visit;  // That pairing's first.
  bool superseded = false;           // As that pairing is.
};

}  // namespace mitsuite
