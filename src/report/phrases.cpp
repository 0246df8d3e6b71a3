#include "report/phrases.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "protection/mitigations.h"
#include "text/text.h"

namespace mitsuite {
namespace {

// Several times as fast as fmt 9, and a large table is mostly numbers.
std::string with_decimals(double value, int decimals) {
  std::array<char, 32> digits{};
  const auto written =
      std::to_chars(digits.begin(), digits.end(), value, std::chars_format::fixed, decimals);
  return {digits.begin(), written.ptr};
}

// Past a doubling, a factor is easier to take in than a percentage.
std::string factor_text(double factor) {
  return factor < 1e6 ? short_number(factor) + "x" : "over a million times";
}

// Its ends would be noise, such as "-9999% to +100%". One that gives a verdict still says
// something.
bool is_very_wide(const Interval& interval) {
  return interval.high > 4 * interval.low && interval.low <= 1 && interval.high >= 1;
}

double latency_rise_percent(double relative) { return 100 * (1 / relative - 1); }

std::string latency_change_text(double relative) {
  const double rise = latency_rise_percent(relative);
  if (std::abs(rise) < 0.05) return "the same";
  if (rise >= 1000) return factor_text(1 / relative) + " as high";
  const double size = std::abs(rise);
  return with_decimals(size, size < 10 ? 1 : 0) + (rise > 0 ? "% higher" : "% lower");
}

std::string signed_rise_text(double relative) {
  const double rise = latency_rise_percent(relative);
  if (std::abs(rise) < 0.05) return "0.0%";
  if (rise >= 1000) return factor_text(1 / relative);
  return (rise > 0 ? "+" : "") + with_decimals(rise, rise < 100 ? 1 : 0) + "%";
}

}  // namespace

std::string short_number(double value) {
  if (std::abs(value) < 0.05) return "0";
  std::string text = with_decimals(value, std::abs(value) < 100 ? 1 : 0);
  if (text.ends_with(".0")) text.resize(text.size() - 2);
  return text;
}

std::string score_text(double score) {
  const double size = std::abs(score);
  if (size >= 1e18 || (size > 0 && size < 1e-12)) return fmt::format("{:.4g}", score);
  if (size < 1e-4) return plain_number(score, 4);
  return with_decimals(score,
                       std::max(0, 3 - static_cast<int>(std::floor(std::log10(size * 1.00005)))));
}

std::string direction_word(Direction direction) {
  if (direction == Direction::none) return {};
  return direction == Direction::higher ? "higher" : "lower";
}

std::string cost_text(double relative) {
  if (relative > 2) return factor_text(relative) + " faster";
  const double cost = Estimate{relative}.cost_percent();
  if (std::abs(cost) < 0.05) return "0.0%";
  return (cost > 0 ? "+" : "") + with_decimals(cost, 1) + "%";
}

std::string cost_range_text(const std::optional<Interval>& interval) {
  return interval_text(interval, Wording::speed);
}

std::string cost_span_text(const Interval& range) {
  return cost_text(range.high) + " to " + cost_text(range.low);
}

std::string plain_cost_text(double relative) {
  return relative > 2 ? cost_text(relative) : short_number(Estimate{relative}.cost_percent()) + "%";
}

std::string speed_change_text(double relative) {
  if (relative > 2) return cost_text(relative);
  return short_number(100 * std::abs(1 - relative)) + (relative <= 1 ? "% slower" : "% faster");
}

std::string points_text(const Interval& points) {
  if (points.high - points.low > 100 && points.low <= 0 && points.high >= 0) return "very wide";
  const auto with_sign = [](double value) {
    return (value >= 0.05 ? "+" : "") + short_number(std::clamp(value, -1e9, 1e9));
  };
  return with_sign(points.low) + " to " + with_sign(points.high) + " points";
}

Wording wording_of(const Test& test) {
  return test.is_latency() ? Wording::latency : Wording::speed;
}

std::string figure_text(double relative, Wording wording) {
  return wording == Wording::latency ? latency_change_text(relative) : cost_text(relative);
}

std::string interval_text(const std::optional<Interval>& interval, Wording wording) {
  if (!interval) return "-";
  if (is_very_wide(*interval)) return "very wide";
  const auto end_text = wording == Wording::latency ? signed_rise_text : cost_text;
  return end_text(interval->high) + " to " + end_text(interval->low);
}

std::optional<std::string> at_most_text(const Estimate& estimate, Wording wording) {
  const auto& interval = estimate.interval;
  if (!interval || interval->low < 0.5) return std::nullopt;
  const double worst = wording == Wording::latency ? latency_rise_percent(interval->low)
                                                   : Estimate{interval->low}.cost_percent();
  const double step = worst < 2 ? 0.1 : 1;
  return "at most " + short_number(step * std::ceil(worst / step)) + "%";
}

std::string verdict_text(const Estimate& estimate, Wording wording) {
  const Verdict verdict = estimate.verdict();
  if (verdict == Verdict::unreplicated) return "measured once";
  if (verdict != Verdict::inconclusive) return name_of(verdict);
  const auto at_most = at_most_text(estimate, wording);
  return at_most ? "unclear, " + *at_most : "too noisy to tell";
}

std::string finding_text(const Estimate& estimate, Wording wording) {
  const bool is_latency = wording == Wording::latency;
  const Verdict verdict = estimate.verdict();
  if (verdict == Verdict::negligible) return "within 1%";
  if (verdict == Verdict::inconclusive) {
    const auto at_most = at_most_text(estimate, wording);
    return at_most ? *at_most + (is_latency ? " higher" : " slower") : "too noisy to tell";
  }
  const std::string change =
      (is_latency ? latency_change_text : speed_change_text)(estimate.relative);
  return verdict == Verdict::unreplicated ? "about " + change : change;
}

std::string cost_or_gain_text(double relative) {
  if (relative <= 1.0005 || relative > 2) return plain_cost_text(relative);
  return short_number(100 * (relative - 1)) + "% gain";
}

std::string cost_cell_text(const Estimate& estimate, Wording wording) {
  const Verdict verdict = estimate.verdict();
  if (verdict == Verdict::inconclusive) return "unclear";
  if (verdict == Verdict::negligible) return "within 1%";
  return (verdict == Verdict::unreplicated ? "about " : "") +
         (wording == Wording::latency ? latency_change_text : cost_or_gain_text)(estimate.relative);
}

std::string cost_interval_text(const Estimate& estimate, Wording wording) {
  if (!estimate.replicated() || !estimate.interval) return "none: measured once";
  const auto [low, high] = *estimate.interval;
  if (wording == Wording::latency || is_very_wide({low, high}))
    return interval_text(estimate.interval, wording);
  if (low > 1 && high <= 2)
    return fmt::format("{}% to {}", short_number(100 * (low - 1)), cost_or_gain_text(high));
  return plain_cost_text(high) + " to " + plain_cost_text(low);
}

std::string machine_range_text(const Interval& range, Wording wording) {
  const auto end_text = wording == Wording::latency ? signed_rise_text : plain_cost_text;
  return end_text(range.high) + " to " + end_text(range.low);
}

std::string short_finding_text(const Estimate& estimate, Wording wording) {
  return estimate.verdict() == Verdict::inconclusive ? "unclear" : finding_text(estimate, wording);
}

std::string unit_text(const Test& test) {
  if (test.role != ReadingRole::server_cpu) return test.unit;
  return (test.unit == "us" ? "µs" : test.unit) + " CPU/request";
}

bool shows_a_cost(const Estimate& estimate) {
  const Verdict verdict = estimate.verdict();
  return verdict == Verdict::slower ||
         (verdict == Verdict::unreplicated && estimate.cost_percent() >= 1);
}

std::string rough_cost_text(const Estimate& estimate) {
  return (estimate.replicated() ? "" : "about ") + plain_cost_text(estimate.relative);
}

Table::Tone tone_of(const Estimate& estimate) {
  if (estimate.verdict() == Verdict::slower) return Table::Tone::bad;
  return estimate.verdict() == Verdict::faster ? Table::Tone::good : Table::Tone::plain;
}

std::string basis_text(const Estimate& estimate) {
  if (estimate.basis == Basis::none) return "no interval";
  std::string count = std::to_string(estimate.replicates);
  if (estimate.most_replicates > estimate.replicates)
    count += fmt::format(" to {}", estimate.most_replicates);
  if (estimate.basis == Basis::rounds) return count + " rounds";
  return count + (estimate.basis == Basis::visits ? " measurements" : " trials") + " a side";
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

std::string marked_name(const std::string& name, bool emulated) {
  return emulated ? name + " (emulated)" : name;
}

std::string pairing_title(const Pairing& pairing) {
  std::string title = pairing.machine + ": " + pairing.configuration;
  if (pairing.has_baseline()) title += " against " + pairing.baseline;
  return marked_name(title, pairing.emulated);
}

std::string date_text(const std::string& time) {
  return time.empty() ? "undated" : std::string(before(time, " "));
}

std::string capitalized(std::string sentence) {
  if (!sentence.empty() && sentence.front() >= 'a' && sentence.front() <= 'z')
    sentence.front() = static_cast<char>(sentence.front() - 'a' + 'A');
  return sentence;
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
