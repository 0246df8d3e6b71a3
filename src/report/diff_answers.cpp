#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "report/answers.h"
#include "report/change_text.h"
#include "report/circumstances.h"
#include "report/phrases.h"
#include "report/sides_text.h"
#include "text/text.h"

namespace mitsuite {
namespace {

constexpr std::size_t most_changes_named = 3;

std::vector<std::string> what_changed(const Diff& diff) {
  std::set<std::string> updates;
  std::set<std::string> protections;
  for (const Change& change : diff.changes()) {
    for (const auto& [what, from, to] : change.other_differences)
      updates.insert(fmt::format("{} from {} to {}", what, from, to));
    if (change.has_new_build) updates.insert("a new build");
    for (const Difference& one : change.protections) protections.insert(one.what);
  }
  std::vector<std::string> sentences;
  if (!updates.empty())
    sentences.push_back(capitalized(short_list_text({updates.begin(), updates.end()})) + ".");
  if (!protections.empty()) {
    sentences.push_back("The protection against " +
                        short_list_text({protections.begin(), protections.end()}) + " changed.");
  } else if (std::ranges::all_of(diff.changes(), &Change::states_known)) {
    sentences.emplace_back("The kernel reports the same protections as before.");
  } else {
    sentences.emplace_back("The input does not say whether the protections changed.");
  }
  return sentences;
}

std::string named_shift(const std::string& name, const Shift& shift) {
  const std::string speed =
      shift.cost && shift.speed ? "; speed " + finding_text(*shift.speed) : "";
  return fmt::format("{}: {}{}.", name, shift_figures(shift), speed);
}

std::vector<std::string> diff_machines(const Diff& diff) {
  std::vector<const Change*> worse;
  std::vector<std::string> sentences;
  for (std::size_t i = 0; i < diff.changes().size(); ++i) {
    const Change& change = diff.change(i);
    if (std::ranges::binary_search(diff.leading, i)) {
      if (verdict_of(change.summary) == Verdict::slower) worse.push_back(&change);
    } else if (change.summary.is_known() && sentences.size() < most_changes_named) {
      const Pairing& after = diff.costs.pairings[change.after];
      sentences.push_back(named_shift(
          fmt::format("{}, '{}'", marked_name(change.machine, after.emulated), after.configuration),
          change.summary));
    }
  }
  if (diff.leading.size() < 2) return sentences;
  std::string tally = fmt::format("It is clearly worse on {} of {}.",
                                  worse.empty() ? "none" : std::to_string(worse.size()),
                                  counted(diff.leading.size(), "machine"));
  if (!worse.empty()) {
    const Change& worst =
        *std::ranges::min(worse, {}, [](const Change* one) { return one->summary.worst(); });
    tally += " " + named_shift("On " + worst.machine, worst.summary);
  }
  sentences.insert(sentences.begin(), tally);
  return sentences;
}

std::string worse_services(const Diff& diff) {
  std::vector<std::size_t> tests;
  for (const auto& [test, shift] : diff.tests) {
    if (verdict_of(shift) == Verdict::slower) tests.push_back(test);
  }
  if (tests.empty() || diff.tests.size() == 1) return {};
  return tests.size() == diff.tests.size()
             ? "All are clearly worse."
             : "Clearly worse: " + test_list_text(diff.costs, tests) + ".";
}

std::string speed_caveat(const Diff& diff, const Pairing& after) {
  const auto& [cost, speed] = diff.overall;
  if (const auto& pacing = diff.change(diff.leading.front()).pacing; !speed && !pacing.empty())
    return fmt::format("The runs differ in {}, so the speeds are not compared.", describe(pacing));
  if (!speed) return "The hardware differs, so the speeds are not compared.";
  std::string figures =
      cost ? fmt::format("Under '{}', {}. ", after.configuration, speed_interval_text(*speed)) : "";
  if (!speed->replicated()) return figures;
  return figures +
         "The interval has only the noise within each of the two runs. It cannot see what else "
         "differed between them, such as a neighbour or the data.";
}

std::string diff_dates(const Diff& diff) {
  std::vector<const Pairing*> before;
  std::vector<const Pairing*> after;
  for (const Change& change : diff.changes()) {
    before.push_back(&diff.costs.pairings[change.before]);
    after.push_back(&diff.costs.pairings[change.after]);
  }
  const std::string first = dates_text(*diff.costs.result, before);
  const std::string second = dates_text(*diff.costs.result, after);
  return first.empty() || second.empty() ? ""
                                         : fmt::format("Before: {}. After: {}.", first, second);
}

}  // namespace

Answers diff_answers(const Diff& diff) {
  Answers answers{.headline = "No primary test has a figure both before and after."};
  if (diff.overall.is_known()) {
    const Change& lead = diff.change(diff.leading.front());
    const Pairing& after = diff.costs.pairings[lead.after];
    const std::string place = diff.leading.size() == 1
                                  ? lead.machine
                                  : "average over " + counted(diff.leading.size(), "machine");
    answers.headline = fmt::format("{} On {}, {}.", shift_lead(diff.overall),
                                   marked_name(place, after.emulated), shift_figures(diff.overall));
    answers.verdict = verdict_of(diff.overall);
    const auto lacks_tests = [](const Change& one) { return !one.missing_tests.empty(); };
    const auto is_unmatched = [](const Finding& one) {
      return one.type->gate_text == finding::unmatched && one.tests.empty();
    };
    if (std::ranges::any_of(diff.changes(), lacks_tests) ||
        std::ranges::any_of(diff.costs.findings, is_unmatched))
      answers.headline += " That leaves out what was not measured both times.";
    answers.add("Speed", {speed_caveat(diff, after)});
    if (!diff.overall.cost)
      answers.add(
          "Cost",
          {fmt::format("Unknown: that needs '{}' beside '{}' both times, or another --baseline.",
                       diff.costs.baseline, after.configuration)});
    answers.add("Machines", diff_machines(diff));
    answers.add_detail("Services", {worse_services(diff)});
    answers.add_detail("Compared", {subject_of(*diff.costs.result, {&after}).explanation});
  }
  answers.add("Changed", what_changed(diff));
  add_circumstances(answers, diff.costs, diff_dates(diff));
  return answers;
}

}  // namespace mitsuite
