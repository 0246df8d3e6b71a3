#include "store/overlap.h"

#include <algorithm>

namespace mitsuite {
namespace {

// Pairs the visits that stand in the same place. In a copy their values agree, apart from a few
// corrections. In a replicate a few agree by chance, and more where the values are coarse, which is
// why a value that agrees several times counts once.
Overlap overlap_by_place(const Series& copy, const Series& original) {
  Overlap overlap;
  std::set<Fingerprint> agreeing;
  std::size_t disagreeing = 0;
  for (const auto& [place, index] : copy.places) {
    const auto found = original.places.find(place);
    if (found == original.places.end()) continue;
    const SeriesVisit& visit = copy.visits[index];
    const SeriesVisit& twin = original.visits[found->second];
    overlap.twins.push_back({.copy = &visit, .original = &twin});
    for (const auto& [test, trials] : visit.trials) {
      const auto other = twin.trials.find(test);
      if (other == twin.trials.end()) continue;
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
  // Two stretches of one run share only a part of their trials.
  constexpr std::size_t beyond_chance = 3;
  const bool is_stretch = 2 * copy.fine_values > copy.trials.size() &&
                          agreeing.size() >= std::max(beyond_chance, disagreeing);
  return is_copy || is_stretch ? overlap : Overlap();
}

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

// A visit's trials in those tests that the other series has too.
std::vector<Fingerprint> trials_in(const SeriesVisit& visit, const std::set<Fingerprint>& tests) {
  std::vector<Fingerprint> found;
  for (const auto& [test, trials] : visit.trials) {
    if (tests.contains(test)) found.insert(found.end(), trials.begin(), trials.end());
  }
  return found;
}

// Each block's visits stand in the order of its content.
BlockIndex index_blocks(const Series& series, bool in_rounds, const std::set<Fingerprint>& tests) {
  BlockIndex index;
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
    if (content.empty()) continue;
    index.by_content[content].push_back(visits);
    ++index.blocks;
  }
  return index;
}

bool has_own_places(const Series& series) { return series.places.size() == series.visits.size(); }

}  // namespace

// Pairs visits by their values alone, for a copy whose rounds or visits have other numbers, or
// names. With no place to go by, it asks for more: all of one series must stand in the other.
Overlap OverlapFinder::by_values(const Series& copy, const Series& original) {
  // Rounds are matched whole, unless one series has lost its round column.
  const bool in_rounds = copy.visits[0].round > 0 && original.visits[0].round > 0;
  const auto [entry, fresh] = indices_.try_emplace({&original, in_rounds, copy.tests});
  if (fresh) entry->second = index_blocks(original, in_rounds, copy.tests);
  const BlockIndex& theirs = entry->second;
  const BlockIndex own = index_blocks(copy, in_rounds, original.tests);

  Overlap overlap;
  std::set<Fingerprint> agreeing;
  std::size_t matched = 0;
  for (const auto& [content, blocks] : own.by_content) {
    const auto equal = theirs.by_content.find(content);
    if (equal == theirs.by_content.end()) continue;
    for (const auto& trials : content) agreeing.insert(trials.begin(), trials.end());
    for (std::size_t block = 0; block < std::min(blocks.size(), equal->second.size()); ++block) {
      for (std::size_t i = 0; i < content.size(); ++i)
        overlap.twins.push_back({.copy = blocks[block][i], .original = equal->second[block][i]});
      ++matched;
    }
  }
  // Where both files number their visits, a round of one test that comes out the same under
  // another number is more likely chance than a copy.
  const bool numbered = has_own_places(copy) && has_own_places(original) && original.from_csv;
  const std::size_t fewest_agreements = numbered ? 4 : 2;
  const bool contained = matched == std::min(own.blocks, theirs.blocks);
  return contained && agreeing.size() >= fewest_agreements ? overlap : Overlap();
}

Overlap OverlapFinder::find(const Series& copy, const Series& original) {
  Overlap placed = overlap_by_place(copy, original);
  const bool whole = placed.twins.size() == std::min(copy.visits.size(), original.visits.size());
  if (whole && placed.edits == 0) return placed;
  Overlap valued = by_values(copy, original);
  return valued.twins.size() >= placed.twins.size() ? valued : placed;
}

}  // namespace mitsuite
