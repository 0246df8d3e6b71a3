#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "report/answers.h"
#include "report/capacity_text.h"
#include "report/circumstances.h"
#include "report/limit_text.h"
#include "report/phrases.h"
#include "report/service_table.h"
#include "report/settings_text.h"
#include "report/system_call_text.h"
#include "text/text.h"

namespace mitsuite {
namespace {

constexpr std::size_t most_named = 3;

// Takes figures with the costliest first.
template <typename Figures, typename Cost>
bool first_clearly_pays_most(const Figures& figures, const Cost& cost_of) {
  return !figures.empty() && shows_a_cost(cost_of(figures.front())) &&
         std::all_of(figures.begin() + 1, figures.end(), [&](const auto& other) {
           return clearly_costs_more(cost_of(figures.front()), cost_of(other));
         });
}

class ComparisonAnswers {
 public:
  ComparisonAnswers(const Comparison& comparison, const Overview& overview)
      : comparison_(comparison),
        overview_(overview),
        overall_(overview.overall),
        cost_(overview.overall.estimate),
        pairings_(leading_pairings(comparison)),
        subject_(subject_of(*comparison.result, pairings_)),
        wording_(std::ranges::all_of(overview.services, &ServiceFigure::is_latency)
                     ? Wording::latency
                     : Wording::speed) {}

  Answers answers() const {
    const std::vector<std::size_t> missing = tests_in(finding::missing_tests);
    Answers found{.headline = first_sentence(missing),
                  .verdict = missing.empty() ? cost_.verdict() : Verdict::inconclusive,
                  .table = service_table(comparison_, overview_)};
    if (comparison_.capacity) found.add("Capacity", capacity_sentences(comparison_));
    if (has_hosts()) {
      found.add("Average", {fmt::format("With equal weights, {}. {}", overall_clause(), sureness()),
                            agreement()});
    } else {
      found.add("How sure", {sureness(), agreement()});
    }
    found.add("Figures", figure_sentences(comparison_, pairings_));
    found.add("Layout",
              {layout_check_text(overview_, pairings_), one_core_advice(comparison_, pairings_)});
    found.add("Machines", machines());
    found.add("Also", other_sides());
    found.add_detail("Compared", {subject_.explanation});
    found.add_detail(
        "Why", {microbenchmarks(),
                pairings_.size() == 1 ? system_call_text(comparison_, *pairings_.front()) : ""});
    if (!comparison_.capacity) found.add_detail("Capacity", capacity_sentences(comparison_));
    found.add_detail("Limit", limit_sentences(comparison_, pairings_));
    const std::string dates = dates_text(*comparison_.result, pairings_);
    add_circumstances(found, comparison_, dates.empty() ? "" : dates + ".");
    return found;
  }

 private:
  bool has_hosts() const { return comparison_.capacity && comparison_.capacity->total; }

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

  std::vector<std::size_t> tests_in(const FindingType& type) const {
    std::set<std::size_t> tests;
    for (const Pairing* pairing : like_pairings())
      std::ranges::copy(pairing->tests_with(type), std::inserter(tests, tests.end()));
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

  // "the protections cost"
  std::string subject_and_verb() const {
    std::string text =
        fmt::format("against '{}', {} costs", pairings_.front()->baseline, subject_.name);
    if (subject_.kind == Subject::Kind::usual_protections) text = "the protections cost";
    if (subject_.kind == Subject::Kind::extra_protection)
      text = subject_.name + ", an extra protection, costs";
    if (overview_.kind == WorkloadKind::microbenchmark) return text + " the microbenchmarks";
    return overview_.microbenchmarks ? text + " the applications" : text;
  }

  std::string gain_clause(const std::string& place) const {
    const std::string sides = fmt::format("against 'default', {}", subject_.name);
    if (cost_.verdict() == Verdict::negligible)
      return fmt::format("{} gives back less than 1% {}", sides, place);
    if (cost_.verdict() == Verdict::inconclusive)
      return fmt::format("{} gives back nothing that is clear {}", sides, place);
    return fmt::format("{} {} {}", sides, gain_text(cost_), place);
  }

  std::string overall_clause() const {
    const std::string& baseline = pairings_.front()->baseline;
    const std::string costs = subject_and_verb();
    const std::string place = place_of(overall_);
    if (wording_ == Wording::latency)
      return fmt::format("with {}, latency is {} {}", subject_.name, finding_text(cost_, wording_),
                         place);
    const Verdict verdict = cost_.verdict();
    if (subject_.kind == Subject::Kind::less_protection && verdict != Verdict::slower)
      return gain_clause(place);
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

  // A headline is quoted alone, so it carries its own doubt.
  std::string doubt_clause() const {
    const Verdict verdict = cost_.verdict();
    if (verdict == Verdict::unreplicated) return " (measured once, so it may be noise)";
    if (verdict != Verdict::slower && verdict != Verdict::faster) return {};
    const bool is_gain = verdict == Verdict::faster && wording_ == Wording::speed;
    return fmt::format(" (95% interval: {})",
                       is_gain ? gain_interval_text(cost_) : cost_interval_text(cost_, wording_));
  }

  std::string unclear_rows_sentence() const {
    const auto& services = overview_.services;
    const auto unclear = std::ranges::count(services, Verdict::inconclusive, [](const auto& one) {
      return one.cost.estimate.verdict();
    });
    if (unclear == 0 || cost_.verdict() == Verdict::inconclusive) return {};
    return fmt::format(" The cost is unclear for {} of the {} tests.", unclear, services.size());
  }

  std::string first_sentence(const std::vector<std::size_t>& missing) const {
    std::string text = (has_hosts() ? hosts_clause(*comparison_.capacity, subject_)
                                    : overall_clause() + doubt_clause()) +
                       ".";
    if (!missing.empty()) {
      text = fmt::format("on {}, {}, so the answer is incomplete. For the rest, {}",
                         short_list_text(machines_that_miss_tests()),
                         missing_tests_text(comparison_, missing), text);
    }
    text = capitalized(text);
    if (const auto implausible = tests_in(finding::implausible_ratio); !implausible.empty()) {
      return fmt::format("{} Before you rely on that, check the units and separators of {}.", text,
                         test_list_text(comparison_, implausible));
    }
    if (overview_.kind == WorkloadKind::microbenchmark)
      return text + " No application was measured.";
    return text + costliest_part() + unclear_rows_sentence();
  }

  // Ties are not ranked.
  std::string costliest_part() const {
    const auto& services = overview_.services;
    const bool has_a_leader =
        services.size() > 1 && !services.front().is_latency &&
        first_clearly_pays_most(services, [](const auto& one) { return one.cost.estimate; });
    if (!has_a_leader) return {};
    return fmt::format(" {} pays most, at {}.", comparison_.test_names[services.front().test],
                       rough_cost_text(services.front().cost.estimate));
  }

  std::string microbenchmarks() const {
    if (!overview_.microbenchmarks) return {};
    const auto& tests = overview_.microbenchmark_tests;
    std::string text = fmt::format("Microbenchmarks, which are not in that figure: {}.",
                                   finding_text(overview_.microbenchmarks->estimate));
    if (tests.size() > 1 &&
        first_clearly_pays_most(tests, [](const auto& one) { return one.figure.estimate; })) {
      text += fmt::format(" {} loses {}.", comparison_.test_names[tests.front().test],
                          rough_cost_text(tests.front().figure.estimate));
    }
    return text;
  }

  std::string sureness() const {
    if (!cost_.replicated() || !cost_.interval) {
      const auto once = tests_in(finding::no_interval);
      const auto machines = std::ranges::count_if(pairings_, [](const Pairing* one) {
        return !one->tests_with(finding::no_interval).empty();
      });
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
    if (wording_ == Wording::latency)
      return fmt::format("95% sure that it changes by {}, from {}.",
                         interval_text(cost_.interval, wording_), basis);
    if (subject_.kind == Subject::Kind::less_protection || cost_.verdict() == Verdict::faster) {
      return fmt::format("95% sure that it is between {} and {}, from {}.",
                         speed_change_text(cost_.interval->low),
                         speed_change_text(cost_.interval->high), basis);
    }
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

  std::string machine_range() const {
    const auto [worst, best] = std::ranges::minmax(
        pairings_, {}, [](const Pairing* one) { return one->summary->relative; });
    const std::string least = plain_cost_text(overall_.range.high);
    const std::string most = plain_cost_text(overall_.range.low);
    if (clearly_costs_more(*worst->summary, *best->summary))
      return fmt::format("From {} on {} to {} on {}.", least, best->machine, most, worst->machine);
    return fmt::format("None clearly pays more than another{}.",
                       least == most ? "" : fmt::format(" ({} to {})", least, most));
  }

  std::vector<std::string> machines() const {
    if (overall_.machines < 2) return {};
    std::vector<std::string> sentences = {machine_range()};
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
  Subject subject_;
  Wording wording_;
};

}  // namespace

std::vector<const Pairing*> leading_pairings(const Comparison& comparison) {
  std::vector<const Pairing*> pairings;
  if (!comparison.overview) return pairings;
  for (const std::size_t index : comparison.overview->pairings)
    pairings.push_back(&comparison.pairings[index]);
  return pairings;
}

Answers comparison_answers(const Comparison& comparison) {
  if (const auto rows = setting_rows(comparison); is_about_settings(comparison, rows))
    return settings_answers(comparison, rows);
  if (comparison.overview) return ComparisonAnswers(comparison, *comparison.overview).answers();
  Answers answers{.headline =
                      "No primary test has a score on both sides, so there is no cost to give."};
  if (std::ranges::any_of(comparison.pairings, [](const Pairing& one) {
        return one.microbenchmarks.summary.has_value();
      }))
    answers.headline = "No application has a score on both sides, so there is no cost to give.";
  answers.add("Capacity", capacity_sentences(comparison));
  add_circumstances(answers, comparison, "");
  return answers;
}

}  // namespace mitsuite
