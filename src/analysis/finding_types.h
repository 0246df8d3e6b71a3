#pragma once

#include "analysis/finding.h"

// Every finding, with its words. docs/reference/reports.md explains the codes that programs need
// most.
namespace mitsuite::finding {

inline constexpr std::string_view unread_scores =
    "scores in it may have been left out; see 'Left out'";
inline constexpr std::string_view unmatched = "it does not have a cost both before and after";

constexpr FindingType gate_obstacle(std::string_view code, std::string_view text) {
  return {.code = code, .listing = Listing::nowhere, .text = text, .gate_text = text};
}

// Reading the input.
inline constexpr FindingType input{"input", Listing::warning, "{0}", "how the input was read"};
inline constexpr FindingType unreadable_input{"unreadable-input", Listing::left_out,
                                              "{0} could not be read: {1}", "", unread_scores};
inline constexpr FindingType commented_rows{
    "commented-rows", Listing::left_out,
    "{0}: commented out: {1}. Delete such a row, or quote its first cell if that is a name", "",
    unread_scores};
inline constexpr FindingType incomplete_rows{
    "incomplete-rows", Listing::left_out,
    "{0}: the machine, configuration, test or round is empty on {1}", "", unread_scores};
inline constexpr FindingType derived_columns{
    "derived-columns", Listing::left_out,
    "{0}: these columns seem to be calculated from the scores: '{1}'. Settle each with --column "
    "'TITLE=ignore' or 'TITLE=scores'",
    "", unread_scores};
// The third value is their number.
inline constexpr FindingType dropped_visits{"dropped-visits", Listing::answered,
                                            "{0} dropped from all figures, with this reason: {1}",
                                            "dropped measurements"};
inline constexpr FindingType dropped_visit{"dropped-visit", Listing::left_out,
                                           "measurement {0} was dropped: {1}"};

// How the sides were set up.
inline constexpr FindingType emulated{
    "emulated", Listing::warning,
    "the processor was emulated, so these numbers do not show what real hardware pays.",
    "emulation", "the processor was emulated, so the figures are not what a machine pays"};
inline constexpr FindingType nothing_switched{
    "nothing-switched", Listing::warning,
    "nothing was switched: {baseline} and {configuration} have the same protections, so these are "
    "not their costs.",
    "nothing switched"};
inline constexpr FindingType stibp_not_switched{
    "stibp-not-switched", Listing::warning,
    "between {baseline} and {configuration}, STIBP itself was not switched: this kernel has it "
    "always on or always off, as without SMT. What is left is IBPB, the flush between processes.",
    "STIBP not switched"};
inline constexpr FindingType other_differences{"other-differences", Listing::warning,
                                               "{baseline} and {configuration} also differ in {0}.",
                                               "other differences"};
inline constexpr FindingType single_visit{"single-visit", Listing::warning,
                                          "a side was measured only once, and two boots of one "
                                          "kernel can differ by a few percent. Repeat "
                                          "both sides, alternating, for a verdict.",
                                          "measured once"};
inline constexpr FindingType not_alternated{
    "not-alternated", Listing::warning,
    "{baseline} and {configuration} did not alternate, or their order is unknown, so a drift of "
    "the machine's speed may look like a cost.",
    "order"};
inline constexpr FindingType guest_unlike_host{
    "guest-unlike-host", Listing::warning,
    "the guest's default protections differ from its host's in {0}. These are the guest's costs, "
    "and the host's may be higher or lower.",
    "guest unlike its host"};
inline constexpr FindingType guest_smt{
    "guest-smt", Listing::warning,
    "between {baseline} and {configuration}, the guest's SMT siblings are ordinary threads of the "
    "host and share no core. Turning SMT off there only halves the guest's cores, which is not "
    "what real hardware pays.",
    "SMT in a guest"};
inline constexpr FindingType guest_pays_for_ibrs{
    "guest-pays-for-ibrs", Listing::warning,
    "the host uses enhanced IBRS and the guest for '{configuration}' does not, so KVM switches it "
    "whenever that guest is left. That side pays for this, and the other does not. `--via reboot "
    "--in-guest` switches the host too.",
    "enhanced IBRS on the host"};
inline constexpr FindingType slow_clock{
    "slow-clock", Listing::warning,
    "each reading of the clock was a system call, as in a nested guest or with HPET. Programs that "
    "read it often pay more here than on a machine with a faster clocksource.",
    "slow clock"};

// What happened during the trials.
// The second value is their number.
inline constexpr FindingType failed_trials{
    "failed-trials", Listing::answered,
    "{0} failed under {configuration}; the scores come from the other trials.", "failed trials"};
inline constexpr FindingType steal_time{
    "steal-time", Listing::warning,
    "the hypervisor took {0}% of the processor time under {configuration} (steal time).",
    "steal time"};
inline constexpr FindingType unequal_load{
    "unequal-load", Listing::warning,
    "the sides' surroundings differed during {tests}: other programs kept {0} processors busy "
    "under {baseline}, and {1} under {configuration}. That may look like a cost; stop them, and "
    "measure again.",
    "surroundings"};
inline constexpr FindingType unequal_turns{
    "unequal-turns", Listing::warning,
    "{baseline} and {configuration} did not take turns in the same share of their trials of "
    "{tests}. Turns lower a score, so that may look like a cost; measure both sides again in one "
    "run.",
    "unequal turns"};
inline constexpr FindingType turns_given_up{
    "turns-given-up", Listing::warning,
    "pausing the sides in turn changed the scores of {tests}, so the paused trials were discarded. "
    "The figures come from unpaused trials alone; --turn off saves the wasted time.",
    "turns given up"};
inline constexpr FindingType short_command{
    "short-command", Listing::warning,
    "the time of {tests} includes up to {0} ms for starting a shell, which protections slow too. "
    "That is a large share of so short a command; make it do more work.",
    "short command"};
inline constexpr FindingType few_requests{
    "few-requests", Listing::warning,
    "a trial of {tests} finished fewer than {0} requests, which is too few for a true rate or p99. "
    "Let the load run for longer.",
    "few requests"};
inline constexpr FindingType not_settled{"not-settled", Listing::warning,
                                         "the score of {tests} had not settled, but was still "
                                         "rising or falling. Give the server longer to warm up, as "
                                         "with 'warmup' in a service file.",
                                         "not settled"};
inline constexpr FindingType built_in_not_settled{
    "not-settled", Listing::warning,
    "the score of {tests} had not settled, but was still rising or falling. Longer trials, with "
    "--duration, give "
    "the server time to warm up.",
    "not settled"};
constexpr const FindingType* not_settled_for(bool is_users_own) {
  return is_users_own ? &not_settled : &built_in_not_settled;
}
inline constexpr FindingType different_work{
    "different-work", Listing::warning,
    "the trials of {tests} did different work {0}: {1}. The cost includes that change; measure "
    "both sides again under a new --name.",
    "different work"};

// The values.
inline constexpr FindingType missing_tests{
    "missing-tests", Listing::answered,
    "between {baseline} and {configuration}, {lack} for lack of a score on one side or both. The "
    "cost of the whole is unknown; see what was left out, and run it again.",
    "missing tests", "{lack}"};
inline constexpr FindingType no_spread{
    "no-spread", Listing::warning,
    "between {baseline} and {configuration}, the values of {tests} have no spread. They may be "
    "rounded or copied, and the interval does not show their noise. Record more digits, or measure "
    "for longer.",
    "no spread"};
inline constexpr FindingType outliers{
    "outliers", Listing::warning,
    "{first_test} has an outlier under {configuration}: {0} in {1}, where the median is "
    "{2}.{other_tests} All values are kept; {3}.",
    "outliers"};
inline constexpr FindingType implausible_ratio{
    "implausible-ratio", Listing::warning,
    "{baseline} and {configuration} are further apart in {tests} than protections usually explain "
    "({0} against {1}). Do both sides use the same units, and the same decimal and thousands "
    "separators?",
    "implausible ratio", "check the units and separators of {tests}"};
inline constexpr FindingType no_summary =
    gate_obstacle("no-summary", "no primary test could be compared");
inline constexpr FindingType no_interval = gate_obstacle(
    "no-interval", "there is no interval, since a side was measured only once{in_tests}");
inline constexpr FindingType mostly_unpaired =
    gate_obstacle("mostly-unpaired",
                  "most measurements of {tests} are left out, since the other side has no score in "
                  "the same round");
inline constexpr FindingType not_the_servers =
    gate_obstacle("not-the-servers", "the figure of {tests} may miss what its server pays");

// Tests and sides that have no cost.
inline constexpr FindingType not_measured{"not-measured", Listing::left_out,
                                          "it was not measured under {0}"};
inline constexpr FindingType failed{"failed", Listing::left_out, "{1}it failed under {0}: {2}"};
inline constexpr FindingType no_usable_score{"no-usable-score", Listing::left_out,
                                             "{1}under {0} it has no usable score above zero"};
inline constexpr FindingType not_a_score{"not-a-score", Listing::left_out, "a {0} has no score"};
inline constexpr FindingType no_direction{
    "no-direction", Listing::left_out,
    "it is recorded but not compared, since it does not say whether higher or lower is better"};
inline constexpr FindingType incomplete_round{
    "incomplete-round", Listing::left_out,
    "measurement {0} is left out of {2}, since {1} has no score in the same round"};
inline constexpr FindingType switch_changed_nothing{
    "switch-changed-nothing", Listing::left_out, "its switch changed no state, so it was dropped"};
inline constexpr FindingType no_baseline{"no-baseline", Listing::left_out,
                                         "the machine has no '{baseline}' to compare with"};
inline constexpr FindingType only_baseline{"only-baseline", Listing::left_out,
                                           "the machine has only the baseline"};
inline constexpr FindingType other_kernel{
    "other-kernel", Listing::left_out,
    "it ran on kernel {0}, and '{baseline}' on {1}. Measure '{baseline}' on this kernel too, or "
    "compare across kernels with --baseline {2}"};
inline constexpr FindingType nothing_to_compare =
    gate_obstacle("nothing-to-compare", "it needs both '{baseline}' and another configuration");
inline constexpr FindingType no_shared_test{
    "no-shared-test", Listing::left_out,
    "no test was run on all of its machines, so it has a figure for each test and none overall"};
inline constexpr FindingType groups_differ{
    "groups-differ", Listing::warning,
    "The groups ran different tests, so they cannot be compared with each other.", "groups"};

// Several runs.
inline constexpr FindingType runs_disagree{
    "runs-disagree", Listing::answered,
    "the runs of '{configuration}' disagree beyond their noise, so the figures come from the "
    "latest "
    "{0}, without the {1} before. `mitsuite history` shows each.",
    "runs disagree"};
inline constexpr FindingType several_versions{
    "several-versions", Listing::warning,
    "it was measured with more than one kernel, microcode or build, and each is compared with its "
    "own baseline. `mitsuite diff` says whether the cost changed between them.",
    "several versions"};
inline constexpr FindingType latest_version_used{
    "latest-version-used", Listing::warning,
    "an input has it with several kernels, microcodes or builds, and the latest is used{0}. "
    "`mitsuite history` shows them all.",
    "several versions"};
inline constexpr FindingType other_name{
    "other-name", Listing::warning,
    "it is compared with '{0}', since each input has only that one machine.", "other name"};
inline constexpr FindingType other_hardware{
    "other-hardware", Listing::warning,
    "the hardware differs in {0}, which may explain a change of cost.", "other hardware"};
inline constexpr FindingType other_pacing{
    "other-pacing", Listing::warning,
    "the runs differ in {0}. That changes the scores by itself, so their speeds are not compared.",
    "other pacing"};
inline constexpr FindingType work_changed{
    "work-changed", Listing::warning,
    "the work of {tests} was edited between the two measurements, which may explain a change.",
    "different work"};
inline constexpr FindingType retired{
    "retired", Listing::warning,
    "'{configuration}' has not been measured since {0}, so no gate checks it.",
    "no longer measured"};
inline constexpr FindingType unfinished_run{"unfinished-run", Listing::warning, "{0}",
                                            "unfinished run", "its latest run did not finish"};
inline constexpr FindingType speeds_not_compared =
    gate_obstacle("speeds-not-compared", "{0}, so the speeds are not compared");
inline constexpr FindingType no_earlier_run =
    gate_obstacle("no-earlier-run", "no earlier run has its tests");
inline constexpr FindingType only_before{"only-before", Listing::left_out,
                                         "it has a cost before, and none after", "", unmatched};
inline constexpr FindingType only_after{"only-after", Listing::left_out,
                                        "it has a cost after, and none before", "", unmatched};
inline constexpr FindingType never_updated{"never-updated", Listing::left_out,
                                           "it has a cost for only one kernel, microcode and build",
                                           "", unmatched};
inline constexpr FindingType emulated_once{"emulated-once", Listing::left_out,
                                           "one of the two was measured on an emulated processor",
                                           "", unmatched};

// Why --hosts does not count a service.
inline constexpr FindingType hosts_no_cost{"hosts-no-cost", Listing::nowhere,
                                           "no primary test of that name has a cost"};
inline constexpr FindingType hosts_microbenchmark{"hosts-microbenchmark", Listing::nowhere,
                                                  "a microbenchmark is not a service"};
inline constexpr FindingType hosts_latency{"hosts-latency", Listing::nowhere,
                                           "a latency does not measure capacity"};
inline constexpr FindingType hosts_not_the_servers{
    "hosts-not-the-servers", Listing::nowhere,
    "the server was not the limit, and its own cost is unknown"};
inline constexpr FindingType hosts_emulated{"hosts-emulated", Listing::nowhere,
                                            "the processor was emulated"};
inline constexpr FindingType hosts_implausible{"hosts-implausible", Listing::nowhere,
                                               "its ratio is implausible"};

}  // namespace mitsuite::finding
