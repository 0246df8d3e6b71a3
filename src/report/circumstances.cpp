#include "report/circumstances.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "model/plan.h"
#include "report/finding_text.h"
#include "report/machine_headline.h"
#include "report/phrases.h"
#include "text/text.h"

namespace mitsuite {
namespace {

using Names = std::set<std::string>;

std::string names_text(const Names& names) { return short_list_text({names.begin(), names.end()}); }

std::vector<const Finding*> current_findings(const Comparison& comparison,
                                             const FindingType& type) {
  std::vector<const Finding*> found;
  for (const Finding& one : comparison.findings) {
    if (one.is(type) && !one.superseded) found.push_back(&one);
  }
  return found;
}

// `sentence` has {} for the machines that have this finding. Empty if none has.
std::string machines_sentence(const Comparison& comparison, const FindingType& type,
                              std::string_view sentence) {
  Names machines;
  for (const Finding* one : current_findings(comparison, type)) machines.insert(one->machine);
  return machines.empty() ? "" : fmt::format(fmt::runtime(sentence), names_text(machines));
}

struct Shortfalls {
  // By machine and configuration, since a baseline's come once for each side that is held to it.
  std::map<std::pair<std::string, std::string>, std::size_t> failed_trials;
  std::set<std::size_t> missing_tests;
  Names machines_that_miss_tests;
  std::size_t dropped_visits = 0;
  Names reasons_for_dropping;
};

Shortfalls gather_shortfalls(const Comparison& comparison) {
  Shortfalls found;
  for (const Finding* one : current_findings(comparison, finding::failed_trials))
    found.failed_trials[{one->machine, one->configuration}] =
        std::get<std::size_t>(one->values.back());
  for (const Finding* one : current_findings(comparison, finding::dropped_visits)) {
    found.dropped_visits += std::get<std::size_t>(one->values.back());
    found.reasons_for_dropping.insert(std::get<std::string>(one->values.at(1)));
  }
  for (const Pairing& pairing : comparison.pairings) {
    if (pairing.superseded) continue;
    found.missing_tests.insert(pairing.missing_tests.begin(), pairing.missing_tests.end());
    if (!pairing.missing_tests.empty()) found.machines_that_miss_tests.insert(pairing.machine);
  }
  return found;
}

std::string failed_trials_text(const Shortfalls& found) {
  std::size_t count = 0;
  Names machines;
  for (const auto& [side, failed] : found.failed_trials) {
    count += failed;
    machines.insert(side.first);
  }
  if (count == 0) return {};
  return fmt::format("{} failed on {}.", counted(count, "trial"), names_text(machines));
}

// Whether the answer lacks something for it, which no other sentence of "Missing" covers.
bool matters_to_the_answer(const Comparison& comparison, const Finding& item) {
  const Test* test = item.tests.empty() ? nullptr : &comparison.result->tests[item.tests.front()];
  if (test != nullptr && (!test->primary || test->kind != WorkloadKind::application)) return false;
  return item.is(finding::other_kernel) || item.is(finding::no_direction) ||
         item.type->gate_text == finding::unmatched;
}

std::string unused_input_text(const Comparison& comparison) {
  const auto matters = [&](const Finding& item) { return matters_to_the_answer(comparison, item); };
  const auto first = std::ranges::find_if(comparison.findings, matters);
  if (first == comparison.findings.end()) return {};
  const auto others = std::ranges::count_if(comparison.findings, matters) - 1;
  return left_out_text(comparison, *first) + "." +
         (others == 0 ? "" : fmt::format(" 'Left out' has {} more.", others));
}

std::vector<std::string> shortfall_sentences(const Comparison& comparison) {
  const Shortfalls found = gather_shortfalls(comparison);
  std::vector<std::string> sentences;
  if (!found.missing_tests.empty()) {
    const std::vector<std::size_t> tests(found.missing_tests.begin(), found.missing_tests.end());
    sentences.push_back(fmt::format("{} failed or did not run on {}.",
                                    test_list_text(comparison, tests),
                                    names_text(found.machines_that_miss_tests)));
  }
  std::vector<const Pairing*> empty;
  for (const Pairing& pairing : comparison.empty_pairings) {
    if (!pairing.superseded) empty.push_back(&pairing);
  }
  if (!empty.empty()) {
    sentences.push_back(headline(comparison, *empty.front()));
    if (empty.size() > 1)
      sentences.back() +=
          fmt::format(" The same goes for {}.", counted(empty.size() - 1, "other comparison"));
  }
  sentences.push_back(failed_trials_text(found));
  sentences.push_back(machines_sentence(comparison, finding::nothing_to_compare,
                                        "There is nothing to compare on {}."));
  if (found.dropped_visits > 0) {
    sentences.push_back(fmt::format("{} dropped by hand ({}).",
                                    counted(found.dropped_visits, "measurement") +
                                        (found.dropped_visits == 1 ? " was" : " were"),
                                    names_text(found.reasons_for_dropping)));
  }
  Names unread;
  for (const auto& omission : comparison.result->omissions) unread.insert(omission.source);
  if (!unread.empty())
    sentences.push_back(fmt::format("Not all of {} was read; see 'Left out'.", names_text(unread)));
  sentences.push_back(machines_sentence(comparison, finding::mostly_unpaired,
                                        "On {}, most measurements of a test are left out, since "
                                        "the other side has no score in the same round."));
  sentences.push_back(unused_input_text(comparison));
  return sentences;
}

std::string disagreement_text(const Comparison& comparison) {
  const auto found = current_findings(comparison, finding::runs_disagree);
  if (found.empty()) return {};
  return fmt::format(
      "On {}, {}{}", found.front()->machine, text_of(comparison, *found.front()),
      found.size() == 1
          ? ""
          : fmt::format(" The same goes for {}.", counted(found.size() - 1, "other comparison")));
}

std::string quick_text(const Comparison& comparison) {
  return has_quick_visits(comparison)
             ? "Only a first look: --quick has small data and short trials."
             : "";
}

std::string method_text(const Comparison& comparison) {
  static const TextMap by_route = {{"guest", "in a virtual machine"},
                                   {"reboot", "by rebooting between the sides"},
                                   {"runtime", "by switching at run time"},
                                   {"current", "in boots made by hand"}};
  Names ways;
  Names hardware;
  for (const Pairing& pairing : comparison.pairings) {
    if (pairing.superseded) continue;
    const Visit& visit = comparison.result->visits[pairing.visits.front()];
    ways.insert(by_route.contains(visit.route) ? by_route.at(visit.route) : "");
    hardware.insert(machine_text(visit));
  }
  std::string text;
  if (!ways.contains("")) text = join({ways.begin(), ways.end()}, " or ");
  if (hardware.size() == 1 && !hardware.contains(""))
    text += (text.empty() ? "on " : ", on ") + *hardware.begin();
  return text.empty() ? text : capitalized(text) + ".";
}

std::string chance_text(const Comparison& comparison) {
  std::string rule =
      "Where nothing differs, chance still makes about 1 test in 20 read 'slower' or 'faster'.";
  const long expected = std::lround(comparison.chance_verdicts);
  if (comparison.chance_verdicts < 1) return rule;
  return fmt::format("{} That would be about {} of the {} single results here.", rule, expected,
                     comparison.judged_rows);
}

}  // namespace

bool has_quick_visits(const Comparison& comparison) {
  const auto is_quick = [&](std::size_t visit) { return comparison.result->visits[visit].quick; };
  return std::ranges::any_of(comparison.pairings, [&](const Pairing& one) {
    return !one.superseded && std::ranges::any_of(one.visits, is_quick);
  });
}

void add_circumstances(Answers& answers, const Comparison& comparison, const std::string& when) {
  answers.add("Missing", shortfall_sentences(comparison));
  std::vector<std::string> how = {when, method_text(comparison)};
  std::erase(how, "");
  answers.add("Runs", {disagreement_text(comparison)});
  answers.add("Quick", {quick_text(comparison)});
  answers.add_detail("Measured", {join(how, " ")});
  answers.add("Note", comparison.caption.notes);
}

std::string dates_text(const Result& result, const std::vector<const Pairing*>& pairings) {
  Names days;
  for (const Pairing* pairing : pairings) {
    for (const auto* visits : {&pairing->visits, &pairing->baseline_visits}) {
      for (const std::size_t visit : *visits) {
        const std::string& started = result.visits[visit].started;
        if (!started.empty()) days.insert(date_text(started));
      }
    }
  }
  if (days.empty()) return {};
  return days.size() == 1 ? *days.begin() : *days.begin() + " to " + *days.rbegin();
}

std::vector<std::string> reading_notes(const Comparison& comparison) {
  const std::vector<Test>& tests = comparison.result->tests;
  std::vector<std::string> notes = {
      fmt::format("Cost is the share of {}'s speed that is lost; a negative cost is a gain.",
                  comparison.baseline)};
  if (std::ranges::any_of(tests, &Test::is_latency)) {
    notes.push_back(fmt::format("A latency is shown by how much higher or lower it is than {}'s.",
                                comparison.baseline));
  }
  if (comparison.judged_rows > 1) notes.push_back(chance_text(comparison));
  return notes;
}

Page more_rounds_advice(const Comparison& comparison) {
  if (!comparison.overview || !comparison.overview->more_rounds) return {};
  const auto [rounds, margin] = *comparison.overview->more_rounds;
  std::string gain = "give every test an interval and a verdict";
  if (margin && *margin < 50)
    gain = fmt::format("narrow the widest unclear interval to about ±{}%", short_number(*margin));
  if (margin && *margin >= 50)
    gain = "halve the widest interval, and a quieter machine would do more";
  const std::string advice = fmt::format("{} would {}.", counted(rounds, "more round"), gain);
  const std::string& name = comparison.caption.resumable_result;
  if (name.empty()) {
    const bool was_run_here = std::ranges::any_of(
        comparison.result->visits,
        [](const Visit& visit) { return from_name<RouteKind>(visit.route).has_value(); });
    return {
        Paragraph{advice + " A round measures each side once." +
                  (was_run_here ? " To add to a result, repeat its `mitsuite run` command." : "")}};
  }
  return {Paragraph{advice + " To add them:"},
          ShellLine{fmt::format("mitsuite resume {} --rounds {}", shell_quote(name), rounds)}};
}

}  // namespace mitsuite
