#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "report/answers.h"
#include "report/circumstances.h"
#include "report/phrases.h"
#include "text/text.h"

namespace mitsuite {
namespace {

constexpr std::size_t most_changes_named = 3;

// "kernel from 6.1 to 6.5"
std::string update_text(const Difference& difference) {
  return fmt::format("{} from {} to {}", difference.what, difference.first, difference.second);
}

std::string change_lead(const Estimate& change) {
  constexpr std::array leads = {"Measured once, so not confirmed", "It is the same within 1 point",
                                "It got worse", "It got better", "There is no clear change"};
  return leads.at(static_cast<std::size_t>(change.verdict()));
}

std::string protected_speed_text(const Diff& diff, const Diff::Average& overall) {
  if (!overall.cost.speed) return {};
  const double speed = *overall.cost.speed;
  const bool is_the_same = std::abs(speed - 1) < 0.0005;
  std::string text =
      fmt::format("Under '{}', the tests run {} before", overall.change.configuration,
                  is_the_same ? "as fast as" : speed_change_text(speed) + " than");
  const auto speed_of = [](const Diff::Average& one) { return one.cost.speed.value_or(1); };
  if (diff.tests.size() > 1) {
    const Diff::Average& worst = *std::ranges::min_element(diff.tests, {}, speed_of);
    if (speed_of(worst) < 0.99) {
      text += fmt::format(", and {} runs {}", diff.costs.test_names[worst.test.value_or(0)],
                          speed_change_text(speed_of(worst)));
    }
  }
  return text + ". That includes all else that changed between the two, so it has no interval.";
}

std::vector<std::string> what_changed(const Diff& diff) {
  std::set<std::string> updates;
  std::set<std::string> protections;
  for (const Change& change : diff.changes) {
    for (const Difference& one : change.other_differences) updates.insert(update_text(one));
    for (const Difference& one : change.protections) protections.insert(one.what);
  }
  std::vector<std::string> sentences;
  if (!updates.empty())
    sentences.push_back(capitalized(short_list_text({updates.begin(), updates.end()})) + ".");
  if (!protections.empty()) {
    sentences.push_back("The protection against " +
                        short_list_text({protections.begin(), protections.end()}) + " changed.");
  } else if (std::ranges::all_of(diff.changes, &Change::states_known)) {
    sentences.emplace_back("The kernel reports the same protections as before.");
  } else {
    sentences.emplace_back("The input does not say whether the protections changed.");
  }
  return sentences;
}

std::string tally_text(const std::vector<const CostChange*>& changes, const char* noun) {
  const auto count = [&](Verdict verdict) {
    return std::ranges::count(changes, verdict,
                              [](const CostChange* one) { return one->change.verdict(); });
  };
  const auto none_or = [](std::ptrdiff_t number) {
    return number == 0 ? "none" : std::to_string(number);
  };
  const auto unconfirmed = count(Verdict::unreplicated);
  return fmt::format(
      "The cost clearly rose on {} of {}, and fell on {}.{}", none_or(count(Verdict::slower)),
      counted(changes.size(), noun), none_or(count(Verdict::faster)),
      unconfirmed == 0 ? "" : fmt::format(" On {} it was measured only once.", unconfirmed));
}

std::vector<std::string> diff_machines(const Diff& diff, const Diff::Average& overall) {
  std::vector<const CostChange*> changes;
  std::vector<std::string> sentences;
  for (const Change& change : diff.changes) {
    if (!change.summary) continue;
    const Pairing& after = diff.costs.pairings[change.after];
    const std::string text = cost_change_text(*change.summary) + ".";
    if (after.configuration != overall.change.configuration ||
        after.emulated != overall.change.emulated) {
      if (sentences.size() < most_changes_named)
        sentences.push_back(fmt::format("{}, '{}': {}", marked_name(change.machine, after.emulated),
                                        after.configuration, text));
      continue;
    }
    changes.push_back(&*change.summary);
    if (overall.change.machines > 1 && change.machine == overall.change.worst_machine)
      sentences.insert(sentences.begin(), fmt::format("Worst is {}: {}", change.machine, text));
  }
  if (changes.size() > 1) sentences.insert(sentences.begin(), tally_text(changes, "machine"));
  return sentences;
}

std::string diff_dates(const Diff& diff) {
  std::vector<const Pairing*> before;
  std::vector<const Pairing*> after;
  for (const Change& change : diff.changes) {
    before.push_back(&diff.costs.pairings[change.before]);
    after.push_back(&diff.costs.pairings[change.after]);
  }
  const std::string first = dates_text(*diff.costs.result, before);
  const std::string second = dates_text(*diff.costs.result, after);
  return first.empty() || second.empty() ? ""
                                         : fmt::format("Before: {}. After: {}.", first, second);
}

std::string line_name(const History::Line& line) {
  const std::string side =
      line.configuration == "default" ? "" : " under '" + line.configuration + "'";
  return marked_name(line.machine + side, line.emulated);
}

// The largest rises first.
std::vector<std::string> history_updates(const History& history) {
  std::multimap<double, std::string> by_rise;
  for (const History::Line& line : history.lines) {
    for (const History::Run& run : line.runs) {
      if (run.update.empty() || !run.change || !run.change->summary) continue;
      const CostChange& cost = *run.change->summary;
      std::vector<std::string> parts(run.update.size());
      std::ranges::transform(run.update, parts.begin(),
                             [](const Difference& one) { return one.what + " " + one.second; });
      by_rise.emplace(
          cost.change.relative,
          fmt::format("{}{}, {}: {}.", history.lines.size() > 1 ? line_name(line) + ", " : "",
                      date_text(history.costs.pairings[run.pairing].measured), join(parts, " and "),
                      cost_change_text(cost)));
    }
  }
  if (by_rise.empty()) return {"No change of kernel or microcode is recorded."};
  std::vector<std::string> sentences;
  for (const auto& [relative, sentence] : by_rise) {
    if (sentences.size() < most_changes_named) sentences.push_back(sentence);
  }
  if (by_rise.size() > sentences.size())
    sentences.push_back(
        fmt::format("These are the largest rises among {} updates.", by_rise.size()));
  return sentences;
}

}  // namespace

std::string cost_change_text(const CostChange& cost) {
  const auto points = cost.points();
  std::string sureness = "measured once";
  if (cost.change.replicated() && points) {
    const std::string range = points_text(*points);
    sureness = range.ends_with("points") ? "a change of " + range : "too noisy to tell";
  }
  return fmt::format("the cost went from {} to {} ({})", plain_cost_text(cost.before.relative),
                     plain_cost_text(cost.after.relative), sureness);
}

std::string change_verdict_text(const Estimate& change) {
  constexpr std::array words = {"measured once", "within 1 point", "costs more", "costs less",
                                "unclear"};
  return words.at(static_cast<std::size_t>(change.verdict()));
}

Answers diff_answers(const Diff& diff) {
  Answers answers{.headline = "No primary test has a cost both before and after."};
  if (diff.overall) {
    const Diff::Average& overall = *diff.overall;
    const FleetFigure& change = overall.change;
    const std::string place = change.machines == 1
                                  ? change.worst_machine
                                  : "average over " + counted(change.machines, "machine");
    answers.headline =
        fmt::format("{}. On {}, {}.", change_lead(change.estimate),
                    marked_name(place, change.emulated), cost_change_text(overall.cost));
    answers.verdict = change.estimate.verdict();
    const auto lacks_tests = [](const Change& one) { return !one.missing_tests.empty(); };
    if (std::ranges::any_of(diff.changes, lacks_tests) || !diff.unmatched_machines.empty())
      answers.headline += " That leaves out what was not measured both times.";
    std::vector<std::string> tests;
    for (const Diff::Average& one : diff.tests) {
      if (tests.size() == most_changes_named) break;
      tests.push_back(diff.costs.test_names[one.test.value_or(0)] + ": " +
                      cost_change_text(one.cost) + ".");
    }
    answers.add("Services", tests);
    answers.add("Machines", diff_machines(diff, overall));
    answers.add("Speed", {protected_speed_text(diff, overall)});
  }
  answers.add("Changed", what_changed(diff));
  add_circumstances(answers, diff.costs, diff_dates(diff));
  return answers;
}

Answers history_answers(const History& history) {
  std::vector<const CostChange*> changes;
  const History::Line* worst = nullptr;
  const CostChange* worst_change = nullptr;
  std::vector<const Pairing*> runs;
  std::set<std::string> machines;
  for (const History::Line& line : history.lines) {
    for (const History::Run& run : line.runs) runs.push_back(&history.costs.pairings[run.pairing]);
    if (!line.first_to_last || !line.first_to_last->summary) continue;
    changes.push_back(&*line.first_to_last->summary);
    machines.insert(line.machine);
    if (worst_change != nullptr && worst_change->change.relative <= changes.back()->change.relative)
      continue;
    worst = &line;
    worst_change = changes.back();
  }
  Answers answers{
      .headline =
          "No machine has two runs with a test in common yet, so there is no change to show."};
  if (worst != nullptr) {
    const std::string text =
        fmt::format("On {}, from the first of {} to the last, {}.", line_name(*worst),
                    counted(worst->runs.size(), "run"), cost_change_text(*worst_change));
    // A machine has a line for each of its configurations.
    const char* noun = machines.size() == changes.size() ? "machine" : "comparison";
    answers.verdict = worst_change->change.verdict();
    answers.headline = changes.size() == 1 ? change_lead(worst_change->change) + ". " + text
                                           : tally_text(changes, noun) + " The worst: " + text;
  }
  answers.add("Updates", history_updates(history));
  const std::string dates = dates_text(*history.costs.result, runs);
  add_circumstances(answers, history.costs,
                    counted(runs.size(), "run") + (dates.empty() ? "." : ", " + dates + "."));
  return answers;
}

}  // namespace mitsuite
