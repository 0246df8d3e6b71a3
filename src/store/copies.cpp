#include "store/copies.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <unordered_map>

#include "model/text.h"
#include "store/csv_import.h"
#include "store/overlap.h"

namespace mitsuite {
namespace {

// What becomes of a visit that turned out to be a copy.
struct CopiedVisit {
  std::string own_id;
  Fingerprint label = 0;
  std::multiset<Fingerprint> repeated_trials;
  std::set<Fingerprint> shared_tests;
};

struct CopyReport {
  std::size_t trials = 0;
  std::size_t edits = 0;
};

class CopyFinder {
 public:
  explicit CopyFinder(std::vector<Input>& inputs) {
    for (auto& input : inputs)
      std::ranges::move(split_into_series(input), std::back_inserter(all_));
    // Results with ids of their own are the originals, then the fullest copy of each table.
    std::ranges::stable_sort(all_, {}, [](const Series& series) {
      return std::pair(series.from_csv, -std::ssize(series.trials));
    });
  }

  void find() {
    for (std::size_t i = 0; i < all_.size(); ++i) {
      const Series& series = all_[i];
      std::size_t repeated = 0;
      for (const std::size_t other : candidates_for(series)) {
        if (repeated == series.trials.size()) break;
        repeated += join_original(series, all_[other]);
      }
      if (repeated < series.trials.size()) remember(i);
    }
  }

  void remove_repeated_trials(Result& result) {
    for (auto& test : result.tests) {
      const Fingerprint name = test_fingerprint(test);
      for (auto& sample : test.samples) {
        const auto copied = copied_.find(&result.visits[sample.visit]);
        if (copied != copied_.end()) keep_new_trials(sample, name, copied->second);
      }
      std::erase_if(test.samples, [&](const Sample& sample) {
        return sample.trials.empty() && copied_.contains(&result.visits[sample.visit]);
      });
    }
    std::erase_if(result.tests, [](const Test& test) { return test.samples.empty(); });
  }

  void report(Remarks& remarks) const {
    for (const auto& [sources, found] : reports_) {
      const auto& [copy, original] = sources;
      std::string text =
          fmt::format("{} repeats {} of {}. A copy is no replicate, so each counts once.", copy,
                      counted(found.trials, "trial"), original);
      if (found.edits > 0) {
        text += fmt::format(
            " They disagree in {}, where both values are kept as trials of one visit; if one file "
            "corrects the other, give only that one.",
            counted(found.edits, "place"));
      }
      remarks.warnings.push_back(text);
    }
  }

 private:
  void remember(std::size_t series) {
    for (const Fingerprint trial : all_[series].trials) {
      auto& holders = holders_[trial];
      if (holders.empty() || holders.back() != series) holders.push_back(series);
    }
    first_with_trials_.try_emplace(all_[series].trials, series);
  }

  // The earlier series of other inputs that share trials with this one, the likeliest first.
  std::vector<std::size_t> candidates_for(const Series& series) const {
    if (!series.from_csv) return {};
    // A value that many series hold is a coarse one and tells nothing. Passing over it keeps the
    // time linear in the number of files.
    constexpr std::size_t most_holders = 16;
    std::map<std::size_t, std::size_t> shared;
    for (const Fingerprint trial : series.trials) {
      const auto holders = holders_.find(trial);
      if (holders == holders_.end() || holders->second.size() > most_holders) continue;
      for (const std::size_t other : holders->second) ++shared[other];
    }
    if (const auto equal = first_with_trials_.find(series.trials);
        equal != first_with_trials_.end())
      shared[equal->second] = series.trials.size() + 1;
    std::vector<std::size_t> candidates;
    for (const auto& [other, count] : shared) {
      if (all_[other].input != series.input) candidates.push_back(other);
    }
    std::ranges::stable_sort(candidates, std::greater(),
                             [&](std::size_t other) { return shared.at(other); });
    return candidates;
  }

  // Makes the visits that `copy` shares with `original` the original's. Returns how many more of
  // its trials are now known to be repeats.
  std::size_t join_original(const Series& copy, const Series& original) {
    const Overlap overlap = overlaps_.find(copy, original);
    std::size_t repeated = 0;
    bool had_other_ids = false;
    std::map<int, const Visit*> original_rounds;
    for (const auto& [own, twin] : overlap.twins) {
      const auto [entry, fresh] = copied_.try_emplace(
          own->visit, CopiedVisit{.own_id = own->visit->id, .label = own->label});
      if (fresh) {
        if (own->visit->id != twin->visit->id) had_other_ids = true;
        if (own->round > 0 && twin->visit->round > 0) original_rounds[own->round] = twin->visit;
        adopt_identity(*own->visit, *twin->visit);
      }
      if (own->visit->id == twin->visit->id) repeated += note_repeats(entry->second, *own, *twin);
    }
    move_into_rounds(copy, original_rounds);
    if (had_other_ids && repeated > 0) {
      CopyReport& found = reports_[{copy.input->source, original.input->source}];
      found.trials += repeated;
      found.edits += overlap.edits;
    }
    return repeated;
  }

  // A configuration that only the copy has must stay paired with the rest of its round.
  void move_into_rounds(const Series& copy, const std::map<int, const Visit*>& original_rounds) {
    for (const auto& own : copy.visits) {
      const auto round = original_rounds.find(own.round);
      if (round == original_rounds.end() || copied_.contains(own.visit)) continue;
      own.visit->campaign = round->second->campaign;
      own.visit->round = round->second->round;
    }
  }

  // Combining then meets the same visit twice. What only the copy knows of it is kept.
  static void adopt_identity(Visit& copy, Visit& original) {
    if (original.route == csv_route) {
      original.facts.insert(copy.facts.begin(), copy.facts.end());
      if (copy.emulated) original.emulated = true;
    }
    copy = original;
  }

  static std::size_t note_repeats(CopiedVisit& copied, const SeriesVisit& own,
                                  const SeriesVisit& twin) {
    std::vector<Fingerprint> shared;
    for (const auto& [test, trials] : own.trials) {
      const auto other = twin.trials.find(test);
      if (other == twin.trials.end()) continue;
      copied.shared_tests.insert(test);
      std::ranges::set_intersection(trials, other->second, std::back_inserter(shared));
    }
    std::ranges::sort(shared);
    std::vector<Fingerprint> fresh;
    std::ranges::set_difference(shared, copied.repeated_trials, std::back_inserter(fresh));
    copied.repeated_trials.insert(fresh.begin(), fresh.end());
    return fresh.size();
  }

  static void keep_new_trials(Sample& sample, Fingerprint test, CopiedVisit& copied) {
    std::vector<Outcome> kept;
    for (auto& trial : sample.trials) {
      // An empty cell adds nothing to a test that the original has.
      if (!trial.value && copied.shared_tests.contains(test)) continue;
      const auto repeat = copied.repeated_trials.find(
          trial_fingerprint(copied.label, test, trial.value.value_or(0)));
      if (repeat != copied.repeated_trials.end()) {
        copied.repeated_trials.erase(repeat);
        continue;
      }
      // The original may have another trial of this number.
      trial.id = copied.own_id + "." + trial.id;
      kept.push_back(std::move(trial));
    }
    sample.trials = std::move(kept);
  }

  std::vector<Series> all_;
  OverlapFinder overlaps_;
  std::unordered_map<Fingerprint, std::vector<std::size_t>> holders_;  // The series with a trial.
  std::map<std::vector<Fingerprint>, std::size_t> first_with_trials_;
  std::unordered_map<const Visit*, CopiedVisit> copied_;
  std::map<std::pair<std::string, std::string>, CopyReport> reports_;  // By copy and original.
};

bool has_csv_visits(const Input& input) {
  return std::ranges::count(input.result.visits, csv_route, &Visit::route) > 0;
}

}  // namespace

void drop_copies(std::vector<Input>& inputs, Remarks& remarks) {
  if (inputs.size() < 2 || std::ranges::none_of(inputs, has_csv_visits)) return;
  CopyFinder finder(inputs);
  finder.find();
  for (auto& input : inputs) finder.remove_repeated_trials(input.result);
  finder.report(remarks);
}

}  // namespace mitsuite
