#include "store/series.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "model/names.h"
#include "model/text.h"
#include "store/csv_import.h"

namespace mitsuite {
namespace {

Fingerprint fingerprint_of(std::string_view text) { return std::hash<std::string_view>()(text); }

bool has_a_fifth_digit(double value) {
  return to_number(fmt::format("{:.4g}", value)) != to_number(fmt::format("{:.6g}", value));
}

std::map<Place, std::size_t> places_of(const std::vector<SeriesVisit>& visits) {
  std::map<Place, std::size_t> places;
  std::set<Place> shared;
  for (std::size_t i = 0; i < visits.size(); ++i) {
    const Place place{visits[i].label, visits[i].round,
                      visits[i].round > 0 ? 0 : visits[i].sequence};
    if (places.contains(place)) shared.insert(place);
    places[place] = i;
  }
  for (const auto& place : shared) places.erase(place);
  return places;
}

}  // namespace

Fingerprint trial_fingerprint(Fingerprint label, Fingerprint test, double value) {
  return fingerprint_of(fmt::format("{} {} {:.6g}", label, test, value));
}

Fingerprint label_fingerprint(const Visit& visit) {
  return fingerprint_of(name_key(visit.label()));
}

Fingerprint test_fingerprint(const Test& test) {
  // An export tells tests of one name apart by a detail in brackets; see distinct_names.
  const std::string_view name = before(test.name, " [");
  return fingerprint_of(name_key(test.profile) + '\n' + name_key(name));
}

std::vector<Series> split_into_series(Input& input) {
  std::vector<SeriesVisit> visits;
  visits.reserve(input.result.visits.size());
  for (auto& visit : input.result.visits) {
    visits.push_back({.visit = &visit,
                      .label = label_fingerprint(visit),
                      .round = visit.round,
                      .sequence = visit.sequence});
  }
  for (const auto& test : input.result.tests) {
    const Fingerprint name = test_fingerprint(test);
    for (const auto& sample : test.samples) {
      SeriesVisit& visit = visits[sample.visit];
      auto& trials = visit.trials[name];
      for (const double value : sample.values()) {
        trials.push_back(trial_fingerprint(visit.label, name, value));
        if (visit.round == 0 && has_a_fifth_digit(value)) ++visit.fine_values;
      }
    }
  }
  std::vector<Series> all;
  std::map<std::tuple<std::string, std::string, bool>, std::size_t> indices;
  for (auto& entry : visits) {
    const Visit& visit = *entry.visit;
    const bool from_csv = visit.route == csv_route;
    const std::string campaign = visit.round > 0 ? visit.campaign : "";
    const auto [index, fresh] =
        indices.try_emplace({visit.machine, campaign, from_csv}, all.size());
    if (fresh) all.push_back({.input = &input, .from_csv = from_csv});
    Series& series = all[index->second];
    for (auto& [test, trials] : entry.trials) {
      std::ranges::sort(trials);
      series.tests.insert(test);
      series.trials.insert(series.trials.end(), trials.begin(), trials.end());
    }
    series.fine_values += entry.fine_values;
    series.visits.push_back(std::move(entry));
  }
  for (auto& series : all) {
    std::ranges::sort(series.trials);
    series.places = places_of(series.visits);
  }
  return all;
}

}  // namespace mitsuite
