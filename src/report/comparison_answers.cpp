#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "protection/switches.h"
#include "report/answers.h"
#include "report/circumstances.h"
#include "report/limit_text.h"
#include "report/phrases.h"
#include "report/switch_text.h"
#include "report/system_call_text.h"
#include "text/text.h"

namespace mitsuite {
namespace {

constexpr std::size_t most_named = 3;

// Whether a cost is firm enough, or at least large enough, to be named as one that is paid.
bool shows_a_cost(const Estimate& estimate) {
  const Verdict verdict = estimate.verdict();
  return verdict == Verdict::slower ||
         (verdict == Verdict::unreplicated && estimate.cost_percent() >= 1);
}

std::string rough_cost_text(const Estimate& estimate) {
  return (estimate.replicated() ? "" : "about ") + plain_cost_text(estimate.relative);
}

class ComparisonAnswers {
 public:
  ComparisonAnswers(const Comparison& comparison, const Overview& overview)
      : comparison_(comparison),
        overview_(overview),
        overall_(overview.overall),
        cost_(overview.overall.estimate) {
    for (const std::size_t index : overview.pairings)
      pairings_.push_back(&comparison.pairings[index]);
  }

  Answers answers() const {
    const std::vector<std::size_t> missing = tests_in(&Pairing::missing_tests);
    Answers found{.headline = first_sentence(missing),
                  .verdict = missing.empty() ? cost_.verdict() : Verdict::inconclusive};
    found.add("How sure", {sureness(), agreement()});
    found.add("Protection", {costliest_switch_text(overview_.switches)});
    found.add("Services", {costliest_tests()});
    found.add("Limit", limit_sentences(comparison_, pairings_));
    found.add("Machines", machines());
    found.add("Capacity", {capacity()});
    if (pairings_.size() == 1)
      found.add("Why", {system_call_text(comparison_, *pairings_.front())});
    found.add("Also", other_sides());
    const std::string dates = dates_text(*comparison_.result, pairings_);
    add_circumstances(found, comparison_, dates.empty() ? "" : dates + ".");
    return found;
  }

 private:
  // Also those that have no summary.
  std::vector<const Pairing*> like_pairings() const {
    std::vector<const Pairing*> found;
    for (const auto* pairings : {&comparison_.pairings, &comparison_.empty_pairings}) {
      for (const Pairing& pairing : *pairings) {
        if (pairing.configuration == overall_.configuration && !pairing.superseded)
          found.push_back(&pairing);
      }
    }
    return found;
  }

  std::vector<std::size_t> tests_in(std::vector<std::size_t> Pairing::* list) const {
    std::set<std::size_t> tests;
    for (const Pairing* pairing : like_pairings())
      tests.insert((pairing->*list).begin(), (pairing->*list).end());
    return {tests.begin(), tests.end()};
  }

  std::vector<std::string> machines_that_miss_tests() const {
    std::vector<std::string> names;
    for (const Pairing* pairing : like_pairings()) {
      if (!pairing->missing_tests.empty()) names.push_back(pairing->machine);
    }
    return names;
  }

  static std::string place_of(const FleetFigure& figure) {
    const std::string place = figure.machines == 1
                                  ? "on " + figure.worst_machine
                                  : "on average over " + counted(figure.machines, "machine");
    return marked_name(place, figure.emulated);
  }

  std::string overall_clause() const {
    const std::string& baseline = pairings_.front()->baseline;
    const bool nothing_switched = std::ranges::all_of(
        pairings_, [](const Pairing* one) { return one->states_known && one->switched.empty(); });
    const bool is_of_protections =
        overall_.configuration == "default" && baseline == "off" && !nothing_switched;
    const std::string costs = is_of_protections ? "the protections cost"
                                                : fmt::format("against '{}', '{}' costs", baseline,
                                                              overall_.configuration);
    const std::string place = place_of(overall_);
    const Verdict verdict = cost_.verdict();
    if (verdict == Verdict::negligible) return fmt::format("{} less than 1% {}", costs, place);
    if (verdict == Verdict::inconclusive) {
      const auto at_most = at_most_text(cost_);
      if (!at_most) return fmt::format("the measurements are too noisy to give a cost {}", place);
      return fmt::format("{} {} {}, and perhaps nothing", costs, *at_most, place);
    }
    if (cost_.relative <= 1) return fmt::format("{} {} {}", costs, rough_cost_text(cost_), place);
    return fmt::format("'{}' is {} than '{}' {}", overall_.configuration, finding_text(cost_),
                       baseline, place);
  }

  std::string first_sentence(const std::vector<std::size_t>& missing) const {
    std::string text = overall_clause() + ".";
    if (!missing.empty()) {
      text = fmt::format("on {}, {}, so the answer is incomplete. For the rest, {}",
                         short_list_text(machines_that_miss_tests()),
                         missing_tests_text(comparison_, missing), text);
    }
    if (const auto implausible = tests_in(&Pairing::implausible_tests); !implausible.empty()) {
      return fmt::format("{} Before you rely on that, check the units and separators of {}.",
                         capitalized(text), test_list_text(comparison_, implausible));
    }
    const auto& switches = overview_.switches;
    if (!switches.empty() && shows_a_cost(switches.front().figure.estimate)) {
      const SwitchFigure& first = switches.front();
      const Mitigation* flaw = main_vulnerability(first.name, first.files);
      text += fmt::format(" The costliest is {}{}, at {}.", first.name,
                          flaw == nullptr ? "" : " (against " + flaw->title + ")",
                          rough_cost_text(first.figure.estimate));
    } else if (const auto payers = paying_tests(); overview_.tests.size() > 1 && !payers.empty()) {
      text += fmt::format(" {} pays most, at {}.", name_of_test(*payers.front()),
                          rough_cost_text(payers.front()->figure.estimate));
    }
    return capitalized(text);
  }

  std::string sureness() const {
    if (!cost_.replicated() || !cost_.interval) {
      const auto once = tests_in(&Pairing::unreplicated_tests);
      const auto machines = std::ranges::count_if(
          pairings_, [](const Pairing* one) { return !one->unreplicated_tests.empty(); });
      const bool is_all = once.size() >= overview_.tests.size();
      return fmt::format(
          "Not confirmed: {} measured only once a side{}, and two boots can differ by a few "
          "percent.",
          is_all ? "it was"
                 : test_list_text(comparison_, once) + (once.size() == 1 ? " was" : " were"),
          machines < std::ssize(pairings_) ? " on " + counted(machines, "machine") : "");
    }
    const std::string basis =
        fmt::format("{} of {}", basis_text(cost_), counted(overview_.tests.size(), "test"));
    if (!at_most_text(cost_) && cost_.verdict() == Verdict::inconclusive)
      return fmt::format("Not at all, after {}.", basis);
    return fmt::format("95% sure that {} lies between {} and {}, from {}.",
                       overall_.machines == 1 ? "the cost" : "this average",
                       plain_cost_text(cost_.interval->high), plain_cost_text(cost_.interval->low),
                       basis);
  }

  std::string agreement() const {
    if (!overview_.agreement) return {};
    const auto [agreeing, tests, slower] = *overview_.agreement;
    return fmt::format(
        "{} of the {} figures that were measured once are {}. Noise within the tests would hardly "
        "do that, so the two sides do differ, though one slow boot could be the cause.",
        agreeing, tests, slower ? "slower" : "faster");
  }

  const std::string& name_of_test(const TestFigure& one) const {
    return comparison_.test_names[one.test];
  }

  // One for each profile, so that a profile with many options leaves room for the other services.
  std::vector<const TestFigure*> paying_tests() const {
    std::vector<const TestFigure*> all;
    std::vector<const TestFigure*> first_of_profile;
    std::set<std::string> profiles;
    for (const TestFigure& one : overview_.tests) {
      if (!shows_a_cost(one.figure.estimate)) continue;
      all.push_back(&one);
      const std::string& profile = comparison_.result->tests[one.test].profile;
      if (!profiles.contains(profile)) first_of_profile.push_back(&one);
      profiles.insert(profile);
    }
    auto& chosen = profiles.size() > 1 ? first_of_profile : all;
    chosen.resize(std::min(chosen.size(), most_named));
    return chosen;
  }

  std::string costliest_tests() const {
    if (overview_.tests.size() < 2) return {};
    const auto payers = paying_tests();
    if (payers.empty()) return "No single test is clearly slower.";
    std::vector<std::string> items;
    items.reserve(payers.size());
    for (const TestFigure* one : payers)
      items.push_back(
          fmt::format("{} ({})", name_of_test(*one), rough_cost_text(one->figure.estimate)));
    std::string text = fmt::format("Paying most: {}.", join(items));
    const TestFigure& least = overview_.tests.back();
    if (&least == payers.back()) return text;
    return fmt::format("{} Paying least: {} ({}).", text, name_of_test(least),
                       finding_text(least.figure.estimate));
  }

  std::vector<std::string> machines() const {
    if (overall_.machines < 2) return {};
    std::vector<std::string> sentences = {fmt::format(
        "From {} on {} to {} on {}.", plain_cost_text(overall_.range.high), overall_.best_machine,
        plain_cost_text(overall_.range.low), overall_.worst_machine)};
    const std::vector<Outlier>& outliers = overview_.outliers;
    for (std::size_t i = 0; i < std::min(outliers.size(), most_named); ++i) {
      const Outlier& one = outliers[i];
      sentences.push_back(fmt::format("{} stands out: {} for {}, where {} is typical.", one.machine,
                                      plain_cost_text(one.relative),
                                      comparison_.test_names[one.test],
                                      plain_cost_text(one.median_relative)));
    }
    if (outliers.size() > most_named) {
      std::vector<std::string> others;
      for (std::size_t i = most_named; i < outliers.size(); ++i)
        others.push_back(outliers[i].machine);
      sentences.push_back(fmt::format("Also standing out: {}.", short_list_text(others)));
    }
    return sentences;
  }

  std::string capacity() const {
    if (overall_.emulated || !tests_in(&Pairing::implausible_tests).empty()) return {};
    const auto more_machines = [](const Estimate& estimate) {
      return plain_cost_text(2 - estimate.slowdown());
    };
    std::vector<std::string> sentences;
    if (shows_a_cost(cost_)) {
      sentences.push_back(
          fmt::format("Losing {} of the speed means {} more machines for the same work.",
                      rough_cost_text(cost_), more_machines(cost_)));
    }
    const auto payers = paying_tests();
    if (overview_.tests.size() > 1 && !payers.empty() &&
        !comparison_.result->tests[payers.front()->test].is_latency()) {
      const Estimate& worst = payers.front()->figure.estimate;
      sentences.push_back(fmt::format("For {}, {} lost means {} more machines.",
                                      name_of_test(*payers.front()), rough_cost_text(worst),
                                      more_machines(worst)));
    }
    return join(sentences, " ");
  }

  std::vector<std::string> other_sides() const {
    std::vector<std::string> sentences;
    sentences.reserve(overview_.others.size());
    for (const FleetFigure& other : overview_.others) {
      sentences.push_back(fmt::format("'{}' {}: {}.", other.configuration, place_of(other),
                                      finding_text(other.estimate)));
    }
    return sentences;
  }

  const Comparison& comparison_;
  const Overview& overview_;
  const FleetFigure& overall_;
  const Estimate& cost_;
  std::vector<const Pairing*> pairings_;
};

}  // namespace

Answers comparison_answers(const Comparison& comparison) {
  if (comparison.overview) return ComparisonAnswers(comparison, *comparison.overview).answers();
  Answers answers{.headline =
                      "No primary test has a score on both sides, so there is no cost to give."};
  add_circumstances(answers, comparison, "");
  return answers;
}

}  // namespace mitsuite
