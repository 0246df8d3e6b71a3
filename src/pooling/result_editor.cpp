#include "pooling/result_editor.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>
#include <unordered_set>

#include "model/errors.h"
#include "model/guess_role.h"
#include "text/text.h"

namespace mitsuite {

ResultEditor::ResultEditor(Result& result) : result_(result) {
  for (std::size_t i = 0; i < result.visits.size(); ++i)
    visits_.try_emplace(result.visits[i].id, i);
  for (std::size_t i = 0; i < result.tests.size(); ++i)
    tests_.try_emplace(result.tests[i].key(), i);
}

std::optional<std::size_t> ResultEditor::find_visit(const std::string& id) const {
  const auto found = visits_.find(id);
  return found == visits_.end() ? std::nullopt : std::optional(found->second);
}

std::size_t ResultEditor::add_visit(Visit visit) {
  const auto [entry, fresh] = visits_.try_emplace(visit.id, result_.visits.size());
  if (fresh) {
    result_.visits.push_back(std::move(visit));
  } else {
    // A second run within one boot may bring further tools.
    result_.visits[entry->second].facts.insert(visit.facts.begin(), visit.facts.end());
  }
  return entry->second;
}

std::size_t ResultEditor::add_test(const Test& test) {
  const auto [entry, fresh] = tests_.try_emplace(test.key(), result_.tests.size());
  if (fresh) result_.tests.push_back(test.without_samples());
  if (test.forbids_sharing) result_.tests[entry->second].forbids_sharing = true;
  if (test.kind != WorkloadKind::application) result_.tests[entry->second].kind = test.kind;
  if (std::string& notes = result_.tests[entry->second].heading.annotation;
      !contains(notes, test.heading.annotation)) {
    notes += (notes.empty() ? "" : "\n") + test.heading.annotation;
  }
  return entry->second;
}

Sample* ResultEditor::find_sample(std::size_t test, std::size_t visit) {
  auto& samples = result_.tests[test].samples;
  constexpr std::size_t quicker_to_scan = 32;
  if (samples.size() <= quicker_to_scan) {
    const auto found = std::ranges::find(samples, visit, &Sample::visit);
    return found == samples.end() ? nullptr : &*found;
  }
  auto& places = sample_places_[test];
  for (std::size_t i = places.size(); i < samples.size(); ++i) places[samples[i].visit] = i;
  const auto found = places.find(visit);
  return found == places.end() ? nullptr : &samples[found->second];
}

void ResultEditor::add_sample(std::size_t test, Sample sample) {
  Sample* known = find_sample(test, sample.visit);
  if (known == nullptr) {
    result_.tests[test].samples.push_back(std::move(sample));
    return;
  }
  if (sample.trials.empty() || known->trials == sample.trials) return;
  std::unordered_set<std::string> new_ids;
  for (const auto& trial : sample.trials) new_ids.insert(trial.id);
  for (const auto& trial : known->trials) new_ids.erase(trial.id);
  for (auto& trial : sample.trials) {
    if (!new_ids.contains(trial.id)) continue;
    new_ids.erase(trial.id);
    known->trials.push_back(std::move(trial));
  }
}

void ResultEditor::add_trial(const Job& job, const Trial& trial, const std::string& trial_id) {
  const auto visit = find_visit(trial.visit);
  if (!visit) throw InputError("a trial belongs to no recorded visit");
  if (trial.readings.empty()) {
    const Outcome failed{trial_id, std::nullopt, trial.error, trial.seconds};
    add_sample(add_test(make_test(job, {"", 0, job.unit, job.direction})), {*visit, {failed}});
  }
  for (const auto& reading : trial.readings) {
    Outcome outcome{.id = trial_id, .value = reading.value, .seconds = trial.seconds};
    // What holds for the whole trial is stored once, with its first reading.
    if (&reading == trial.readings.data()) {
      outcome.counters = trial.counters;
      outcome.work = trial.work;
    }
    const Test measured = make_test(job, reading);
    const std::size_t test = add_test(measured);
    // A failed trial may have made the test, and could not know these.
    Test& known = result_.tests[test];
    std::tie(known.primary, known.job, known.role) =
        std::tie(measured.primary, measured.job, measured.role);
    add_sample(test, {*visit, {outcome}});
  }
}

void remove_visits(Result& result, const std::set<std::size_t>& removed) {
  std::vector<std::size_t> new_place(result.visits.size());
  std::vector<Visit> kept;
  for (std::size_t i = 0; i < result.visits.size(); ++i) {
    new_place[i] = kept.size();
    if (!removed.contains(i)) kept.push_back(std::move(result.visits[i]));
  }
  result.visits = std::move(kept);
  for (Test& test : result.tests) {
    std::erase_if(test.samples,
                  [&](const Sample& sample) { return removed.contains(sample.visit); });
    for (Sample& sample : test.samples) sample.visit = new_place[sample.visit];
  }
  std::erase_if(result.tests, [](const Test& test) { return test.samples.empty(); });
}

Test make_test(const Job& job, const Reading& reading) {
  const std::string name =
      valid_text(reading.name.empty() ? job.name : job.name + ", " + reading.name);
  Test test{job.profile,
            name,
            std::string(trim(valid_text(job.arguments))),
            reading.unit,
            reading.direction,
            reading.primary,
            job.options};
  test.forbids_sharing = job.scripts.forbids_sharing;
  test.kind = job.kind;
  test.job = valid_text(job.name);
  test.role = reading.role ? *reading.role : guess_role(reading);
  if (!job.runner.empty()) test.layout = job.placement.layout;
  test.checks = valid_text(job.checks);
  // Unlike machines share the test, so the numbers stand with each visit's facts.
  for (const auto& id : job.sized_options) test.options[id] = automatic_size;
  std::string slug;
  for (const char letter : lower(job.profile))
    slug += std::isalnum(static_cast<unsigned char>(letter)) != 0 ? letter : '-';
  test.heading.identifier =
      fmt::format("local/{}-{}", slug, job.version.empty() ? "1.0.0" : job.version);
  test.heading.title =
      shorten(shorten(job.title, 1) == job.title ? "Test " + job.title : job.title, 50);
  test.heading.description = name;
  test.heading.display_format = "BAR_GRAPH";
  if (reading.direction == Direction::none) {
    test.heading.proportion = "ABSTRACT";
  } else {
    test.heading.proportion = reading.direction == Direction::higher ? "HIB" : "LIB";
  }
  return test;
}

}  // namespace mitsuite
