#include "analysis/value_checks.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "text/text.h"

namespace mitsuite {
namespace {

// The place of the last digit that any value shows: 0.01 for 1.25, and 1 for whole numbers.
double last_digit_place(const TestSides& sides) {
  double place = 1;
  const auto is_whole = [](double number) {
    return number > 1e9 || std::abs(number - std::round(number)) <= 1e-9 * number;
  };
  for (const Samples* side : {&sides.samples, &sides.baseline_samples}) {
    for (const auto& measured : measured_values(*side)) {
      while (!is_whole(measured.value / place)) place /= 10;
    }
  }
  return place;
}

double rounding_margin_of_side(const Samples& samples, double place) {
  const double share = place / 2 / configuration_score(samples).value_or(1);
  return -std::log1p(-std::min(share, 0.5));
}

bool repeats_one_value(const Samples& samples) {
  const auto values = measured_values(samples);
  return values.size() >= 2 && std::ranges::all_of(values, [&](const MeasuredValue& measured) {
           return measured.value == values.front().value;
         });
}

double geometric_median(std::vector<double> values) {
  for (double& value : values) value = std::log(value);
  return std::exp(median_of(std::move(values)));
}

double factor_between(double first, double second) {
  return std::max(first, second) / std::min(first, second);
}

// Only trials that mitsuite ran itself have a duration.
bool was_run_here(const Samples& samples) {
  return std::ranges::all_of(samples, [](const Sample* sample) {
    return !sample->trials.empty() && sample->trials.front().seconds > 0;
  });
}

std::vector<double> plain_values(const std::vector<MeasuredValue>& measured) {
  std::vector<double> values(measured.size());
  std::ranges::transform(measured, values.begin(), &MeasuredValue::value);
  return values;
}

// A wild value is far from the median both in itself and by the spread of the others. Two values
// cannot show which of them is off, so the one that is farther from `expected` is.
std::optional<WildValue> find_wild_value(const std::vector<MeasuredValue>& measured,
                                         double expected) {
  constexpr double least_factor = 1.5;
  constexpr double least_deviations = 10;
  if (measured.empty()) return std::nullopt;
  const auto [lowest, highest] = std::ranges::minmax(measured, {}, &MeasuredValue::value);
  if (highest.value < least_factor * lowest.value) return std::nullopt;

  std::vector<double> values = plain_values(measured);
  if (values.size() == 2) values.push_back(expected);
  const double median = geometric_median(values);
  const auto factor_of = [&](double value) { return factor_between(value, median); };
  std::vector<double> factors(values.size());
  std::ranges::transform(values, factors.begin(), factor_of);
  const double limit =
      std::max(least_factor, std::pow(geometric_median(factors), least_deviations));

  const auto count = std::ranges::count_if(
      measured, [&](double value) { return factor_of(value) >= limit; }, &MeasuredValue::value);
  if (count == 0) return std::nullopt;
  const auto& wildest = factor_of(highest.value) >= factor_of(lowest.value) ? highest : lowest;
  return WildValue{.visit = wildest.visit,
                   .value = wildest.value,
                   .median = median,
                   .others = static_cast<std::size_t>(count - 1)};
}

// Names the value of that round which is farthest from its own side's median.
std::optional<WildValue> find_wild_round(const Result& result, const TestSides& sides,
                                         const std::vector<VisitLog>& rounds) {
  std::vector<MeasuredValue> ratios;
  ratios.reserve(rounds.size());
  for (const auto& [visit, log_ratio] : rounds) ratios.push_back({visit, std::exp(log_ratio)});
  auto wild = find_wild_value(ratios, 1);
  if (!wild) return std::nullopt;
  const RoundKey round = round_of(result.visits[wild->visit]);
  double farthest = 0;
  for (const Samples* side : {&sides.baseline_samples, &sides.samples}) {
    const std::vector<MeasuredValue> measured = measured_values(*side);
    const double median = geometric_median(plain_values(measured));
    for (const auto& [visit, value] : measured) {
      if (round_of(result.visits[visit]) != round || factor_between(value, median) <= farthest)
        continue;
      farthest = factor_between(value, median);
      wild = {.visit = visit, .value = value, .median = median, .others = wild->others};
    }
  }
  return wild;
}

using DigestsByPart = std::map<std::string_view, std::set<std::string_view>>;

DigestsByPart work_digests(const Samples& samples) {
  DigestsByPart digests;
  for (const Sample* sample : samples) {
    for (const auto& trial : sample->trials) {
      if (!trial.value) continue;
      for (const auto& [part, digest] : trial.work.items()) digests[part].insert(digest);
    }
  }
  return digests;
}

}  // namespace

double rounding_margin(const TestSides& sides) {
  const double place = last_digit_place(sides);
  return rounding_margin_of_side(sides.samples, place) +
         rounding_margin_of_side(sides.baseline_samples, place);
}

bool lacks_spread(const TestSides& sides, const Estimate& estimate) {
  if (!estimate.interval) return false;
  if (estimate.rounding_margin > 0) return true;
  const auto hides_spread = [&](const Samples& side) {
    return repeats_one_value(side) &&
           rounding_margin_of_side(side, last_digit_place(sides)) > estimate.margin();
  };
  return hides_spread(sides.samples) || hides_spread(sides.baseline_samples);
}

std::vector<WildValue> find_wild_values(const Result& result, const TestSides& sides,
                                        const NormalizedTest& normalized) {
  const Row& row = normalized.row;
  std::vector<WildValue> found;
  const auto add = [&](std::optional<WildValue> wild) {
    if (!wild) return;
    wild->test = sides.test;
    wild->was_run_here = was_run_here(sides.samples) && was_run_here(sides.baseline_samples);
    found.push_back(*wild);
  };
  if (row.estimate.basis == Basis::rounds) {
    add(find_wild_round(result, sides, normalized.logs.front()));
  } else {
    add(find_wild_value(measured_values(sides.baseline_samples), row.score));
    add(find_wild_value(measured_values(sides.samples), row.baseline_score));
  }
  return found;
}

bool has_implausible_ratio(const TestSides& sides, const Estimate& estimate) {
  // A decimal mark that is one place off gives about 10. Protections can do as much to a bare
  // system call, so the limit is higher for trials whose numbers passed through no other file.
  const bool run_here = was_run_here(sides.samples) && was_run_here(sides.baseline_samples);
  return factor_between(estimate.relative, 1) >= (run_here ? 50 : 8);
}

Finding finding_for(const Result& result, const std::vector<WildValue>& values) {
  const WildValue& first = values.front();
  const Visit& visit = result.visits[first.visit];
  Finding found{.type = &finding::outliers, .configuration = visit.configuration};
  for (const WildValue& wild : values) {
    if (found.tests.empty() || found.tests.back() != wild.test) found.tests.push_back(wild.test);
  }
  // A sheet numbers rounds that have names, such as "a", from here on.
  constexpr int first_named_round = 1'000'000'000;
  std::string place =
      visit.started.empty() ? "one measurement" : "the measurement of " + visit.started;
  if (visit.round > 0 && visit.round < first_named_round)
    place = fmt::format("round {}", visit.round);
  if (first.others > 0) place += fmt::format(" (and {} more)", first.others);
  // A typed value is quoted whole, so that it can be found.
  found.values = {
      first.was_run_here ? Finding::Value(first.value) : plain_number(first.value, 10), place,
      first.median,
      std::ranges::all_of(values, &WildValue::was_run_here)
          ? "if you know what disturbed a measurement, `mitsuite result drop` leaves it out"
          : "check for a typing error or a disturbed trial"};
  return found;
}

Findings find_different_work(const Result& result, const TestSides& sides) {
  static const TextMap changes = {{folder_part, "the command ran in another folder"},
                                  {service_part, "the service file was edited"},
                                  {profile_part, "the profile's files were edited"}};
  const DigestsByPart own = work_digests(sides.samples);
  const DigestsByPart baseline = work_digests(sides.baseline_samples);
  const std::string& side = result.visits[sides.samples.front()->visit].configuration;
  const std::string& baseline_side =
      result.visits[sides.baseline_samples.front()->visit].configuration;
  Findings found;
  const auto add = [&](std::string_view part, const std::string& where) {
    const auto known = changes.find(std::string(part));
    const std::string change =
        known == changes.end() ? fmt::format("the script '{}' was edited", part) : known->second;
    found.push_back({&finding::different_work, {sides.test}, {where, change, std::string(part)}});
  };
  for (const auto& [part, digests] : baseline) {
    if (digests.size() > 1) add(part, "within " + baseline_side);
  }
  for (const auto& [part, digests] : own) {
    if (digests.size() > 1) add(part, "within " + side);
    if (baseline.contains(part) && baseline.at(part) != digests)
      add(part, fmt::format("between {} and {}", baseline_side, side));
  }
  return found;
}

}  // namespace mitsuite
