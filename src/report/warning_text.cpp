#include "report/warning_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "report/left_out_text.h"
#include "report/phrases.h"
#include "text/text.h"

namespace mitsuite {
namespace {

std::string trend_text(const std::string& tests) {
  return fmt::format(
      "the score of {} had not settled, and still trends. Give the server longer to warm up, as "
      "with 'warmup' in a service file.",
      tests);
}

// Each sentence follows "MACHINE: ".
class WarningWords {
 public:
  WarningWords(const Comparison& comparison, const std::string& baseline)
      : comparison_(comparison), baseline_(baseline.empty() ? comparison.baseline : baseline) {}

  std::string operator()(const warning::Emulated& /*unused*/) const {
    return "the processor was emulated, so these numbers do not show what real hardware pays.";
  }

  std::string operator()(const warning::NothingSwitched& found) const {
    return fmt::format(
        "nothing was switched: {} have the same protections, so these are not their costs.",
        both_sides(found.configuration));
  }

  std::string operator()(const warning::StibpNotSwitched& found) const {
    return fmt::format(
        "between {}, STIBP itself was not switched: this kernel has it always on or always off, as "
        "without SMT. What is left is IBPB, the flush between processes.",
        both_sides(found.configuration));
  }

  std::string operator()(const warning::OtherDifferences& found) const {
    return fmt::format("{} also differ in {}.", both_sides(found.configuration),
                       describe(found.differences));
  }

  std::string operator()(const warning::SingleVisit& /*unused*/) const {
    return "a side has only one visit, and two boots of one kernel can differ by a few percent. "
           "Repeat both sides, alternating, for a verdict.";
  }

  std::string operator()(const warning::NotAlternated& found) const {
    return fmt::format(
        "visits to {} did not alternate, or their order is unknown; drift may pass for a cost.",
        both_sides(found.configuration));
  }

  std::string operator()(const warning::StealTime& found) const {
    return fmt::format("the hypervisor took {:.0f}% of the processor time under {} (steal time).",
                       100 * found.share, found.configuration);
  }

  std::string operator()(const warning::FailedTrials& found) const {
    return fmt::format("{} failed under {}; scores rest on the others.",
                       counted(found.count, "trial"), found.configuration);
  }

  std::string operator()(const warning::MissingTests& found) const {
    return fmt::format(
        "between {}, {} for lack of a score on one side or both. The cost of the whole is unknown; "
        "see what was left out, and run it again.",
        both_sides(found.configuration), missing_tests_text(comparison_, found.tests));
  }

  std::string operator()(const warning::NoSpread& found) const {
    return fmt::format(
        "between {}, the values of {} have no spread. They may be rounded or copied, and the "
        "interval does not show their noise. Record more digits, or measure for longer.",
        both_sides(found.configuration), test_list_text(comparison_, found.tests));
  }

  std::string operator()(const warning::WildValues& found) const {
    const warning::WildValue& first = found.values.front();
    const Visit& visit = comparison_.result->visits[first.visit];
    const std::string more = first.others == 0 ? "" : fmt::format(" (and {} more)", first.others);
    std::vector<std::size_t> others;
    for (const auto& wild : found.values) {
      if (wild.test != first.test && (others.empty() || others.back() != wild.test))
        others.push_back(wild.test);
    }
    const std::string value =
        first.was_run_here ? score_text(first.value) : fmt::format("{:.10g}", first.value);
    return fmt::format(
        "'{}' has an outlier under {}: {} in {}{}, where the median is {}.{} All values are kept; "
        "{}.",
        comparison_.test_names[first.test], visit.configuration, value, visit_text(visit), more,
        score_text(first.median),
        others.empty() ? ""
                       : fmt::format(" So {} {}.", others.size() == 1 ? "has" : "have",
                                     test_list_text(comparison_, others)),
        std::ranges::all_of(found.values, &warning::WildValue::was_run_here)
            ? "if you know what disturbed a visit, `mitsuite result drop` leaves it out"
            : "check for a typing error or a disturbed trial");
  }

  std::string operator()(const warning::RunsDisagree& found) const {
    return fmt::format(
        "the runs of '{}' disagree beyond their noise, so the figures rest on the latest {}, "
        "without the {} before. `mitsuite history` shows each.",
        found.configuration, found.later_runs == 1 ? "run" : counted(found.later_runs, "run"),
        found.earlier_runs);
  }

  std::string operator()(const warning::ImplausibleRatios& found) const {
    std::vector<std::string> items;
    items.reserve(found.tests.size());
    for (const auto& [test, score, baseline_score] : found.tests) {
      items.push_back(fmt::format("'{}' ({} against {})", comparison_.test_names[test],
                                  score_text(baseline_score), score_text(score)));
    }
    return fmt::format(
        "{} are further apart in {} than protections usually explain. Do both sides use the same "
        "units, and the same decimal and thousands separators?",
        both_sides(found.configuration), short_list_text(items));
  }

  std::string operator()(const warning::DifferentWork& found) const {
    const std::string where = found.between_sides ? "between " + both_sides(found.configuration)
                                                  : "within " + found.configuration;
    return fmt::format(
        "the trials of '{}' did different work {}: {}. The cost includes that change; measure "
        "both sides again under a new --name.",
        comparison_.test_names[found.test], where, work_change_text(found.part));
  }

  std::string operator()(const warning::UnequalLoad& found) const {
    return fmt::format(
        "the sides' surroundings differed during {}: other programs kept {:.1f} processors busy "
        "under {}, and {:.1f} under {}. That may pass for a cost; stop them, and measure again.",
        test_list_text(comparison_, found.tests), found.baseline_load, baseline_, found.load,
        found.configuration);
  }

  std::string operator()(const warning::UnequalTurns& found) const {
    return fmt::format(
        "{} and {} did not take turns in the same share of their trials of {}. Turns lower a "
        "score, so that may pass for a cost; measure both sides again in one run.",
        baseline_, found.configuration, test_list_text(comparison_, found.tests));
  }

  std::string operator()(const warning::DiscardedTurns& found) const {
    return fmt::format(
        "taking turns proved to falsify {}, so its trials in turns were discarded. The figures "
        "rest on unpaused trials alone; --turn off saves the wasted time.",
        test_list_text(comparison_, found.tests));
  }

  std::string operator()(const warning::ShortCommands& found) const {
    return fmt::format(
        "the time of {} includes up to {:.2g} ms for starting a shell, which protections slow too. "
        "That is a large share of so short a command; make it do more work.",
        test_list_text(comparison_, found.tests), 1000 * found.launch_seconds);
  }

  std::string operator()(const warning::FewOperations& found) const {
    return fmt::format(
        "a trial of {} finished fewer than {} requests, which is too few for a true rate or p99. "
        "Let the load run for longer.",
        test_list_text(comparison_, found.tests), warning::FewOperations::enough);
  }

  std::string operator()(const warning::Trending& found) const {
    return trend_text(test_list_text(comparison_, found.tests));
  }

  std::string operator()(const warning::GuestUnlikeHost& found) const {
    return fmt::format(
        "the guest's default protections differ from its host's in {}. These are the guest's "
        "costs, and the host's may be higher or lower.",
        short_list_text(found.files));
  }

  std::string operator()(const warning::GuestSmtIsNotReal& found) const {
    return fmt::format(
        "between {}, the guest's SMT siblings are ordinary threads of the host and share no core. "
        "Turning SMT off there only halves the guest's cores, which is not what real hardware "
        "pays.",
        both_sides(found.configuration));
  }

  std::string operator()(const warning::GuestPaysForHostsIbrs& found) const {
    return fmt::format(
        "the host uses enhanced IBRS and the guest for '{}' does not, so KVM switches it whenever "
        "that guest is left. That side pays for this, and the other does not. `--via reboot "
        "--in-guest` switches the host too.",
        found.configuration);
  }

  std::string operator()(const warning::SlowClock& /*unused*/) const {
    return "each reading of the clock was a system call, as in a nested guest or with HPET. "
           "Programs "
           "that read it often pay more here than on a machine with a faster clocksource.";
  }

  std::string operator()(const warning::GroupsDiffer& /*unused*/) const {
    return "The groups rest on different tests, so they cannot be compared with each other.";
  }

  std::string operator()(const warning::SeveralVersions& /*unused*/) const {
    return "it was measured with more than one kernel, microcode or build, and each is held "
           "against its own baseline. `mitsuite diff` says whether the cost changed between them.";
  }

  std::string operator()(const warning::DroppedVisits& found) const {
    return fmt::format("{} {} dropped from all figures, with this reason: {}",
                       counted(found.count, "visit"), found.count == 1 ? "was" : "were",
                       found.reason);
  }

  std::string operator()(const warning::MatchedDespiteNames& found) const {
    return fmt::format("it is held against '{}', since each input has only that one machine.",
                       found.before_machine);
  }

  std::string operator()(const warning::LatestVersionUsed& found) const {
    return fmt::format(
        "an input has it with several kernels, microcodes or builds, and the latest is used{}. "
        "`mitsuite "
        "history` shows them all.",
        found.version.empty() ? "" : " (" + found.version + ")");
  }

  std::string operator()(const warning::OtherHardware& found) const {
    return fmt::format("the hardware differs in {}, which may explain a change of cost.",
                       describe(found.differences));
  }

  std::string operator()(const warning::WorkChangedMeanwhile& found) const {
    return fmt::format(
        "the work of {} was edited between the two measurements, which may explain a change.",
        test_list_text(comparison_, found.tests));
  }

 private:
  std::string both_sides(const std::string& configuration) const {
    return baseline_ + " and " + configuration;
  }

  static std::string visit_text(const Visit& visit) {
    // CSV input numbers rounds that have names, such as "a", from here on.
    constexpr int first_named_round = 1'000'000'000;
    if (visit.round > 0 && visit.round < first_named_round)
      return fmt::format("round {}", visit.round);
    return visit.started.empty() ? "one visit" : "the visit of " + visit.started;
  }

  static std::string work_change_text(const std::string& part) {
    if (part == folder_part) return "the command ran in another folder";
    if (part == service_part) return "the service file was edited";
    if (part == profile_part) return "the profile's files were edited";
    return fmt::format("the script '{}' was edited", part);
  }

  const Comparison& comparison_;
  const std::string& baseline_;
};

std::string cause_of(const Warning& one) {
  return std::visit([](const auto& kind) { return kind.cause; }, one.kind);
}

bool belongs_on_first_screen(const Warning& one) {
  const bool is_in_the_answers = std::holds_alternative<warning::FailedTrials>(one.kind) ||
                                 std::holds_alternative<warning::MissingTests>(one.kind) ||
                                 std::holds_alternative<warning::DroppedVisits>(one.kind) ||
                                 std::holds_alternative<warning::RunsDisagree>(one.kind);
  return !one.superseded && !is_in_the_answers;
}

struct SharedWarning {
  std::string cause;
  std::string text;
  std::vector<std::string> machines;
};

std::vector<SharedWarning> shared_warnings(const Comparison& comparison, WarningDetail detail) {
  std::vector<SharedWarning> shared;
  std::unordered_map<std::string, std::size_t> place_of_text;
  for (const Warning& one : comparison.warnings) {
    if (detail == WarningDetail::first_screen && !belongs_on_first_screen(one)) continue;
    const std::string text = warning_text(comparison, one);
    const auto [entry, is_new] = place_of_text.try_emplace(text, shared.size());
    if (is_new) shared.push_back({.cause = cause_of(one), .text = text});
    // A machine's warnings stand together, so a repeat can only be the last one named.
    auto& machines = shared[entry->second].machines;
    const bool is_repeat = !machines.empty() && machines.back() == one.machine;
    if (!one.machine.empty() && !is_repeat) machines.push_back(one.machine);
  }
  return shared;
}

}  // namespace

std::string warning_text(const Comparison& comparison, const Warning& warning) {
  return std::visit(WarningWords(comparison, warning.baseline), warning.kind);
}

std::vector<std::string> warning_sentences(const Comparison& comparison, WarningDetail detail) {
  const std::vector<SharedWarning> shared = shared_warnings(comparison, detail);
  std::size_t most_of_a_cause = shared.size();
  if (detail != WarningDetail::all) most_of_a_cause = detail == WarningDetail::grouped ? 3 : 1;
  std::map<std::string, std::size_t> totals;
  for (const SharedWarning& one : shared) ++totals[one.cause];
  std::vector<std::string> sentences = comparison.input_warnings;
  std::map<std::string, std::size_t> given;
  for (const auto& [cause, text, machines] : shared) {
    const std::size_t number = ++given[cause];
    if (number > most_of_a_cause) continue;
    const std::string names =
        detail == WarningDetail::all ? join(machines) : short_list_text(machines);
    sentences.push_back(machines.empty() ? text : names + ": " + text);
    if (number == most_of_a_cause && totals[cause] > number)
      sentences.back() += fmt::format(" ({} more like it)", totals[cause] - number);
  }
  return sentences;
}

std::vector<std::string> warning_causes(const Comparison& comparison) {
  std::vector<std::string> causes;
  if (!comparison.input_warnings.empty()) causes.emplace_back("how the input was read");
  for (const Warning& one : comparison.warnings) {
    if (belongs_on_first_screen(one) && std::ranges::count(causes, cause_of(one)) == 0)
      causes.push_back(cause_of(one));
  }
  return causes;
}

std::vector<std::string> warning_sentences(const Scores& scores) {
  std::vector<std::string> sentences = scores.input_warnings;
  for (const auto& omission : scores.result->omissions)
    sentences.push_back("Left out: " + omission_text(omission) + ".");
  for (const auto& machine : scores.emulated_machines) {
    sentences.push_back(
        machine +
        ": the processor was emulated, so these scores do not show what real hardware does.");
  }
  for (const Score& row : scores.rows) {
    if (row.trends)
      sentences.push_back(row.visit->label() + ": " + trend_text("'" + row.name + "'"));
  }
  for (const Visit* visit : scores.dropped_visits) {
    sentences.push_back(fmt::format("{}: visit {} was dropped, with this reason: {}",
                                    visit->label(), visit->id, visit->exclusion));
  }
  return sentences;
}

}  // namespace mitsuite
