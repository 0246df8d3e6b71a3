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

std::string line_name(const History::Line& line) {
  const std::string side =
      line.configuration == "default" ? "" : " under '" + line.configuration + "'";
  return marked_name(line.machine + side, line.emulated);
}

bool ends_worse(const History::Line& line) {
  return !line.is_retired && verdict_of(line.runs.back().against_earlier()) == Verdict::slower;
}

std::string tally_text(const History& history) {
  if (history.lines.size() < 2) return {};
  std::set<std::string_view> machines;
  for (const History::Line& line : history.lines) machines.insert(line.machine);
  const auto worse = std::ranges::count_if(history.lines, ends_worse);
  // A machine has a line for each of its configurations.
  return fmt::format("The latest run is clearly worse on {} of {}.",
                     worse == 0 ? "none" : std::to_string(worse),
                     counted(history.lines.size(),
                             machines.size() == history.lines.size() ? "machine" : "comparison"));
}

std::string latest_run_text(const History& history, const History::Line& line) {
  const History::Entry& run = line.runs.back();
  const Shift shift = run.against_earlier();
  std::string text =
      fmt::format("On {}, the latest run has no earlier one to be compared with.", line_name(line));
  if (shift.is_known()) {
    const std::size_t earlier = (shift.cost ? run.cost : run.speed).earlier_runs;
    text = fmt::format("{} In the latest run on {}, against {} before it, {}.", shift_lead(shift),
                       line_name(line), counted(earlier, "run"), shift_figures(shift));
  } else if (const auto& cost = history.pairing_of(run).summary) {
    text += fmt::format(" Its cost is {}.", rough_cost_text(*cost));
  } else if (!run.missing_tests.empty()) {
    text = fmt::format("On {}, the latest run has no figure.", line_name(line));
  }
  if (run.missing_tests.empty()) return text;
  return fmt::format("{} It lacks {}, so the answer is incomplete.", text,
                     test_list_text(history.costs, run.missing_tests));
}

std::string history_sureness(const History::Entry& run) {
  const Shift shift = run.against_earlier();
  if (!shift.is_known()) return {};
  const std::string speed =
      shift.cost && shift.speed ? capitalized(speed_interval_text(*shift.speed)) + ". " : "";
  if ((shift.cost ? run.cost : run.speed).knows_spread)
    return speed +
           "Intervals allow for the spread between runs, but cannot name a cause or see a slow "
           "drift.";
  return speed +
         "With fewer than three earlier runs, intervals cannot see the spread between runs.";
}

// A sentence for each run for which `text_of` has one: the latest few, and a count of the others.
template <typename Text>
std::vector<std::string> latest_events(const History& history, std::size_t most_events,
                                       const Text& text_of) {
  std::multimap<std::size_t, std::string, std::greater<>> by_time;
  for (const History::Line& line : history.lines) {
    for (std::size_t i = 0; i < line.runs.size(); ++i) {
      const std::string text = text_of(line.runs[i], i + 1 == line.runs.size());
      if (text.empty()) continue;
      by_time.emplace(
          history.pairing_of(line.runs[i]).runs.back(),
          fmt::format("{}{}: {}", history.lines.size() > 1 ? line_name(line) + ", " : "",
                      run_name(history, line, i), text));
    }
  }
  std::vector<std::string> sentences;
  for (const auto& [time, sentence] : by_time) {
    if (sentences.size() < most_events) sentences.push_back(sentence);
  }
  if (by_time.size() > most_events)
    sentences.back() += fmt::format(" ({} more before)", by_time.size() - most_events);
  return sentences;
}

std::string lasting_change_text(const History::Entry& run, bool /*is_latest*/) {
  const auto [cost, speed] = run.lasting_change();
  std::vector<std::string> parts;
  if (cost) parts.push_back(cost_change_text(*cost));
  if (speed) parts.push_back("the tests run " + finding_text(*speed));
  if (parts.empty()) return {};
  const std::vector<std::string> updates = updates_of(run);
  return fmt::format("from this run on{}, {}.", updates.empty() ? "" : " (" + join(updates) + ")",
                     join(parts, ", and "));
}

std::string odd_run_text(const History::Entry& run, bool is_latest) {
  if (is_latest || !run.stands_out()) return {};
  const Shift shift = run.against_earlier();
  return (run.cost.stands_out ? shift_figures(shift)
                              : "the tests ran " + finding_text(shift.speed.value_or(Estimate()))) +
         ".";
}

std::string update_text(const History::Entry& run, bool /*is_latest*/) {
  const std::vector<std::string> updates = updates_of(run);
  return updates.empty() || run.lasting_change().is_known() ? "" : join(updates) + ".";
}

}  // namespace

const History::Line& leading_line(const History& history) {
  return *std::ranges::min_element(history.lines, {}, [](const History::Line& line) {
    const History::Entry& run = line.runs.back();
    return std::tuple(line.is_retired, !ends_worse(line), run.missing_tests.empty(),
                      run.against_earlier().worst());
  });
}

Answers history_answers(const History& history) {
  const History::Line& line = leading_line(history);
  const History::Entry& latest = line.runs.back();
  Answers answers{.headline = latest_run_text(history, line),
                  .verdict = verdict_of(latest.against_earlier())};
  if (std::ranges::count(history.costs.findings, &finding::nothing_to_compare, &Finding::type) > 0)
    answers.headline += " A later run has nothing to compare.";
  if (std::ranges::count(history.costs.findings, &finding::unfinished_run, &Finding::type) > 0)
    answers.headline += " The last attempt to measure did not finish.";
  const Pairing& pairing = history.pairing_of(latest);
  if (!pairing.has_baseline() &&
      history.costs.result->visits[pairing.visits.front()].route == "current") {
    answers.add("Runs", {"All runs of one boot count as one. To follow each night, measure with "
                         "--via runtime --configs current."});
  }
  answers.add("Machines", {tally_text(history)});
  answers.add("Lasting", latest_events(history, 2, lasting_change_text));
  answers.add("Stood out", latest_events(history, 1, odd_run_text));
  answers.add_detail("How sure", {history_sureness(latest)});
  answers.add_detail("Updates", latest_events(history, 2, update_text));
  answers.add_detail("Compared", {subject_of(*history.costs.result, {&pairing}).explanation});
  std::vector<const Pairing*> runs;
  for (const History::Line& one : history.lines) {
    for (const History::Entry& run : one.runs) runs.push_back(&history.pairing_of(run));
  }
  const std::string dates = dates_text(*history.costs.result, runs);
  add_circumstances(answers, history.costs,
                    counted(runs.size(), "run") + (dates.empty() ? "." : ", " + dates + "."));
  return answers;
}

}  // namespace mitsuite
