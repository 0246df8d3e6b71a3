#include "store/series.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "model/names.h"
#include "model/text.h"
#include "store/csv_import.h"

namespace mitsuite {
namespace {

Fingerprint fingerprint_of(std::string_view text) { return std::hash<std::string_view>()(text); }

// Where a file puts a visit: its configuration, round and visit number.
using Place = std::tuple<Fingerprint, int, int>;

// Visits that have names in place of numbers share a place, and are left out.
std::map<Place, const SeriesVisit*> visits_by_place(const Series& series) {
  std::map<Place, const SeriesVisit*> places;
  for (const auto& entry : series.visits) {
    const Place place{entry.label, entry.round, entry.round > 0 ? 0 : entry.sequence};
    const auto [found, fresh] = places.try_emplace(place, &entry);
    if (!fresh) found->second = nullptr;
  }
  std::erase_if(places, [](const auto& place) { return place.second == nullptr; });
  return places;
}

bool has_own_places(const Series& series) {
  return visits_by_place(series).size() == series.visits.size();
}

// Pairs the visits that stand in the same place. In a copy their values agree, apart from a few
// corrections. In a replicate a few agree by chance, and more where the values are coarse, which is
// why a value that agrees several times counts once.
Overlap overlap_by_place(const Series& copy, const Series& original) {
  const auto original_places = visits_by_place(original);
  Overlap overlap;
  std::set<Fingerprint> agreeing;
  std::size_t disagreeing = 0;
  for (const auto& [place, visit] : visits_by_place(copy)) {
    const auto twin = original_places.find(place);
    if (twin == original_places.end()) continue;
    overlap.twins.push_back({.copy = visit, .original = twin->second});
    for (const auto& [test, trials] : visit->trials) {
      const auto other = twin->second->trials.find(test);
      if (other == twin->second->trials.end()) continue;
      std::vector<Fingerprint> shared;
      std::ranges::set_intersection(trials, other->second, std::back_inserter(shared));
      agreeing.insert(shared.begin(), shared.end());
      const std::size_t changed = std::min(trials.size(), other->second.size()) - shared.size();
      disagreeing += changed;
      if (changed > 0) ++overlap.edits;
    }
  }
  constexpr std::size_t agreements_per_edit = 3;
  const bool is_copy = !agreeing.empty() && agreeing.size() >= agreements_per_edit * disagreeing;
  return is_copy ? overlap : Overlap();
}

// A round, or a visit outside rounds.
using Block = std::vector<const SeriesVisit*>;

std::vector<Block> blocks_of(const Series& series, bool in_rounds) {
  std::vector<Block> blocks;
  std::map<int, Block> rounds;
  for (const auto& entry : series.visits) {
    if (in_rounds) {
      rounds[entry.round].push_back(&entry);
    } else {
      blocks.push_back({&entry});
    }
  }
  for (auto& [number, round] : rounds) blocks.push_back(std::move(round));
  return blocks;
}

std::set<Fingerprint> tests_of(const Series& series) {
  std::set<Fingerprint> tests;
  for (const auto& entry : series.visits) {
    for (const auto& [test, trials] : entry.trials) tests.insert(test);
  }
  return tests;
}

// A visit's trials in those tests that the other series has too.
std::vector<Fingerprint> trials_in(const SeriesVisit& visit, const std::set<Fingerprint>& tests) {
  std::vector<Fingerprint> found;
  for (const auto& [test, trials] : visit.trials) {
    if (tests.contains(test)) found.insert(found.end(), trials.begin(), trials.end());
  }
  return found;
}

// The trials of each visit of a block, in an order that does not depend on the file's.
using BlockContent = std::vector<std::vector<Fingerprint>>;

// Each block's visits stand in the order of its content.
std::multimap<BlockContent, Block> blocks_by_content(const Series& series, bool in_rounds,
                                                     const std::set<Fingerprint>& tests) {
  std::multimap<BlockContent, Block> blocks;
  for (const Block& block : blocks_of(series, in_rounds)) {
    std::multimap<std::vector<Fingerprint>, const SeriesVisit*> sorted;
    for (const SeriesVisit* visit : block) sorted.emplace(trials_in(*visit, tests), visit);
    BlockContent content;
    Block visits;
    for (const auto& [trials, visit] : sorted) {
      if (trials.empty()) continue;
      content.push_back(trials);
      visits.push_back(visit);
    }
    if (!content.empty()) blocks.emplace(content, visits);
  }
  return blocks;
}

// Pairs visits by their values alone, for a copy whose rounds or visits have other numbers, or
// names. With no place to go by, it asks for more: all of one series must stand in the other.
Overlap overlap_by_values(const Series& copy, const Series& original) {
  // Rounds are matched whole, unless one series has lost its round column.
  const bool both_in_rounds = copy.visits[0].round > 0 && original.visits[0].round > 0;
  auto unmatched = blocks_by_content(original, both_in_rounds, tests_of(copy));
  Overlap overlap;
  std::set<Fingerprint> agreeing;
  bool all_of_copy_matched = true;
  for (const auto& [content, visits] :
       blocks_by_content(copy, both_in_rounds, tests_of(original))) {
    const auto twin = unmatched.find(content);
    if (twin == unmatched.end()) {
      all_of_copy_matched = false;
      continue;
    }
    for (std::size_t i = 0; i < visits.size(); ++i) {
      overlap.twins.push_back({.copy = visits[i], .original = twin->second[i]});
      agreeing.insert(content[i].begin(), content[i].end());
    }
    unmatched.erase(twin);
  }
  // One round of a test or two may well come out the same again under another number.
  const bool numbered = has_own_places(copy) && has_own_places(original) && original.from_csv;
  const std::size_t fewest_agreements = numbered ? 4 : 2;
  const bool contained = all_of_copy_matched || unmatched.empty();
  const bool is_copy = contained && agreeing.size() >= fewest_agreements;
  return is_copy ? overlap : Overlap();
}

}  // namespace

Fingerprint trial_fingerprint(Fingerprint label, Fingerprint test, double value) {
  return fingerprint_of(fmt::format("{} {} {:.10g}", label, test, value));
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
      for (const double value : sample.values())
        trials.push_back(trial_fingerprint(visit.label, name, value));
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
      series.trials.insert(series.trials.end(), trials.begin(), trials.end());
    }
    series.visits.push_back(std::move(entry));
  }
  for (auto& series : all) std::ranges::sort(series.trials);
  return all;
}

Overlap find_overlap(const Series& copy, const Series& original) {
  Overlap by_place = overlap_by_place(copy, original);
  const bool complete =
      by_place.twins.size() == std::min(copy.visits.size(), original.visits.size());
  if (complete && by_place.edits == 0) return by_place;
  Overlap by_values = overlap_by_values(copy, original);
  const bool better = by_values.twins.size() >= by_place.twins.size();
  return better ? by_values : by_place;
}

}  // namespace mitsuite
