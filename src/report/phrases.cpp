#include "report/phrases.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "model/text.h"
#include "protection/mitigations.h"

namespace mitsuite {
namespace {

// Several times as fast as fmt 9, and a large table is mostly numbers.
std::string with_decimals(double value, int decimals) {
  std::array<char, 32> digits{};
  const auto written =
      std::to_chars(digits.begin(), digits.end(), value, std::chars_format::fixed, decimals);
  return {digits.begin(), written.ptr};
}

double latency_rise_percent(double relative) { return 100 * (1 / relative - 1); }

// Without its sign, and with one decimal below `whole_from`.
std::string rise_size_text(double percent, double whole_from) {
  const double size = std::abs(percent);
  if (size > 99'999) return ">99999%";
  return with_decimals(size, size < whole_from ? 1 : 0) + "%";
}

std::string signed_rise_text(double relative) {
  const double rise = latency_rise_percent(relative);
  if (std::abs(rise) < 0.05) return "0.0%";
  return (rise > 0 ? "+" : "-") + rise_size_text(rise, 100);
}

std::string answer_text(const Comparison& comparison, const Pairing& pairing) {
  if (!pairing.summary) {
    return fmt::format("no primary test has a score under both {} and {}", comparison.baseline,
                       pairing.configuration);
  }
  const Estimate& summary = *pairing.summary;
  const std::string size =
      fmt::format("{:.1f}% {} than {} over {}", std::abs(summary.cost_percent()),
                  summary.relative <= 1 ? "slower" : "faster", comparison.baseline,
                  counted(pairing.summarized_tests, "test"));
  const std::string sureness = fmt::format("95% interval of the cost: {}; {}",
                                           cost_range_text(summary.interval), basis_text(summary));
  switch (summary.verdict()) {
    case Verdict::unreplicated:
      if (pairing.unreplicated_tests.size() < pairing.summarized_tests) {
        return fmt::format("{} measured {}; that has no interval, being unreplicated in {}",
                           pairing.configuration, size,
                           test_list_text(comparison, pairing.unreplicated_tests));
      }
      return fmt::format("{} measured {}; that is unreplicated, and may be noise",
                         pairing.configuration, size);
    case Verdict::negligible:
      return fmt::format("{} is within 1% of {} ({})", pairing.configuration, comparison.baseline,
                         sureness);
    case Verdict::inconclusive:
      return fmt::format("the outcome is inconclusive: {} measured {} ({})", pairing.configuration,
                         size, sureness);
    default:
      return fmt::format("{} is {} ({})", pairing.configuration, size, sureness);
  }
}

}  // namespace

std::string score_text(double score) {
  const double size = std::abs(score);
  if (size >= 1e12 || size < 1e-4) return fmt::format("{:.4g}", score);
  return with_decimals(score,
                       std::max(0, 3 - static_cast<int>(std::floor(std::log10(size * 1.00005)))));
}

std::string direction_word(Direction direction) {
  if (direction == Direction::none) return {};
  return direction == Direction::higher ? "higher" : "lower";
}

std::string cost_text(double relative) {
  const double cost = Estimate{relative}.cost_percent();
  if (cost < -9999) return "<-9999%";
  if (std::abs(cost) < 0.05) return "0.0%";
  return (cost > 0 ? "+" : "") + with_decimals(cost, cost < -100 ? 0 : 1) + "%";
}

std::string cost_range_text(const std::optional<Interval>& interval) {
  return interval ? cost_text(interval->high) + " to " + cost_text(interval->low) : "-";
}

std::string latency_change_text(double relative) {
  const double rise = latency_rise_percent(relative);
  if (std::abs(rise) < 0.05) return "the same";
  return rise_size_text(rise, 10) + (rise > 0 ? " higher" : " lower");
}

std::string latency_range_text(const std::optional<Interval>& interval) {
  if (!interval) return "-";
  return signed_rise_text(interval->high) + " to " + signed_rise_text(interval->low);
}

std::string verdict_text(const Estimate& estimate) {
  const auto rounds = estimate.rounds_needed();
  if (!rounds) return name_of(estimate.verdict());
  return *rounds > 999 ? "inconclusive (>999)" : fmt::format("inconclusive (~{})", *rounds);
}

std::string basis_text(const Estimate& estimate) {
  if (estimate.basis == Basis::none) return "no interval";
  std::string count = std::to_string(estimate.replicates);
  if (estimate.most_replicates > estimate.replicates)
    count += fmt::format(" to {}", estimate.most_replicates);
  return fmt::format("{} {}{}", count, name_of(estimate.basis),
                     estimate.basis == Basis::rounds ? "" : " a side");
}

std::string short_list_text(const std::vector<std::string>& items) {
  constexpr std::size_t most_shown = 5;
  if (items.size() <= most_shown) return join(items);
  return fmt::format("{} and {} more", join({items.begin(), items.begin() + most_shown}),
                     items.size() - most_shown);
}

std::string test_list_text(const Comparison& comparison, const std::vector<std::size_t>& tests) {
  std::vector<std::string> names;
  names.reserve(tests.size());
  for (const std::size_t test : tests) names.push_back("'" + comparison.test_names[test] + "'");
  return short_list_text(names);
}

std::string missing_tests_text(const Comparison& comparison,
                               const std::vector<std::size_t>& tests) {
  return fmt::format("{} {} missing ({})", counted(tests.size(), "primary test"),
                     tests.size() == 1 ? "is" : "are", test_list_text(comparison, tests));
}

std::string pairing_title(const Comparison& comparison, const Pairing& pairing) {
  return fmt::format("{}: {} against {}{}", pairing.machine, pairing.configuration,
                     comparison.baseline, pairing.emulated ? " (emulated)" : "");
}

std::string headline(const Comparison& comparison, const Pairing& pairing) {
  const std::string place =
      fmt::format("On {}{}", pairing.machine, pairing.emulated ? " (emulated)" : "");
  std::string answer = answer_text(comparison, pairing);
  if (!pairing.implausible_tests.empty()) {
    answer += fmt::format(". Before you rely on that, check the units and separators of {}",
                          test_list_text(comparison, pairing.implausible_tests));
  }
  if (pairing.missing_tests.empty()) return fmt::format("{}, {}.", place, answer);
  const std::string missing = missing_tests_text(comparison, pairing.missing_tests);
  if (!pairing.summary) return fmt::format("{}, {}: {}.", place, answer, missing);
  return fmt::format("{}, {}, so the answer is incomplete. For the rest, {}.", place, missing,
                     answer);
}

std::string machine_text(const Visit& visit) {
  const auto cores = to_integer(visit.fact(fact::cores));
  std::vector<std::string> parts = {
      visit.fact(fact::processor), cores ? counted(*cores, "core") : "", visit.fact(fact::memory),
      visit.state.kernel.empty() ? "" : "kernel " + visit.state.kernel};
  if (parts.front().empty()) parts.front() = visit.fact(fact::vendor);
  std::erase(parts, "");
  return join(parts);
}

std::vector<std::string> reading_notes(const Comparison& comparison) {
  std::vector<std::string> notes = {
      fmt::format("Cost is the share of {}'s speed that is lost; a negative cost is a gain.",
                  comparison.baseline)};
  if (std::ranges::any_of(comparison.result->tests, &Test::is_latency)) {
    notes.push_back(fmt::format("A latency is shown by how much higher or lower it is than {}'s.",
                                comparison.baseline));
  }
  const bool any_inconclusive =
      std::ranges::any_of(comparison.pairings, [](const Pairing& pairing) {
        const auto needs_rounds = [](const Estimate& estimate) {
          return estimate.rounds_needed().has_value();
        };
        return needs_rounds(pairing.summary.value_or(Estimate())) ||
               std::ranges::any_of(pairing.rows, needs_rounds, &Row::estimate);
      });
  if (any_inconclusive)
    notes.emplace_back(
        "After 'inconclusive' stands an estimate of the rounds that would give ±1%.");
  if (comparison.judged_rows > 0) {
    notes.push_back(fmt::format("Among {}, chance alone would call about {:.2g} slower or faster.",
                                counted(comparison.judged_rows, "test"),
                                comparison.chance_verdicts));
  }
  return notes;
}

std::vector<std::string> cves_of(const std::string& file) {
  const Mitigation* mitigation = find_mitigation(file);
  return mitigation == nullptr ? std::vector<std::string>() : mitigation->cves;
}

std::vector<std::string> cves_of(const std::vector<Difference>& changes) {
  std::vector<std::string> all;
  for (const auto& change : changes)
    std::ranges::copy(cves_of(change.what), std::back_inserter(all));
  return all;
}

}  // namespace mitsuite
