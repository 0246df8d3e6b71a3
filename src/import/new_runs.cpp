#include "import/new_runs.h"

#include <fmt/format.h>

#include <algorithm>

#include "host/identity.h"
#include "import/run_settings.h"
#include "model/result_editor.h"

namespace mitsuite {
namespace {

// A stored trial or a new run, as far as is needed to recognize it when it comes again.
struct RunFingerprint {
  std::map<std::string, double> values;  // By test name.
  TextMap settings;
  std::string label;
};

Parsed as_stored(Parsed run, const std::string& tool) {
  // A rate that has no other name is the test itself; the names of several must stay.
  const bool has_several_tests =
      run.names_its_tests || tool == "redis" || tool == "compilebench" || tool == "osbench";
  if (!has_several_tests) run.readings.front().name.clear();
  // sysbench's retried deadlocks are an ordinary part of its work, so only `parse` prints them.
  std::erase_if(run.readings,
                [](const Reading& reading) { return reading.name == "ignored errors"; });
  run.settings = storable_settings(run.settings);
  return run;
}

RunFingerprint fingerprint_of(const Parsed& run, const Job& job) {
  RunFingerprint fingerprint{.settings = run.settings};
  for (const Reading& reading : run.readings) {
    fingerprint.values[make_test(job, reading).name] = reading.value;
  }
  return fingerprint;
}

std::vector<RunFingerprint> stored_fingerprints(const Result& result, const std::string& tool) {
  std::map<std::pair<std::size_t, std::string>, RunFingerprint> by_trial;
  for (const Test& test : result.tests) {
    if (!is_imported(result, test, tool)) continue;
    for (const Sample& sample : test.samples) {
      for (const Outcome& trial : sample.trials) {
        RunFingerprint& run = by_trial[{sample.visit, trial.id}];
        run.label = result.visits[sample.visit].label();
        run.values[test.name] = trial.value.value_or(0);
        run.settings.insert(test.options.begin(), test.options.end());
      }
    }
  }
  std::vector<RunFingerprint> runs;
  runs.reserve(by_trial.size());
  for (auto& entry : by_trial) runs.push_back(std::move(entry.second));
  return runs;
}

// Readings that the stored trial lacks do not count, since older results hold fewer.
bool is_same_run(const RunFingerprint& stored, const RunFingerprint& run,
                 const std::string& main_test) {
  const auto agrees = [&](const auto& entry) {
    const auto other = stored.values.find(entry.first);
    return other == stored.values.end() || other->second == entry.second;
  };
  return stored.values.contains(main_test) && std::ranges::all_of(run.values, agrees) &&
         setting_differences(stored.settings, run.settings).empty();
}

// What a trial's id is made from.
std::string scores_text(const Parsed& run) {
  std::string text;
  for (const Reading& reading : run.readings) {
    if (reading.direction == Direction::none) continue;
    text += fmt::format("{}={}\n", reading.name, reading.value);
  }
  return text;
}

}  // namespace

bool is_imported(const Result& result, const Test& test, const std::string& tool) {
  return test.profile == tool && !test.samples.empty() &&
         result.visits[test.samples.front().visit].route == import_route;
}

NewRuns find_new_runs(const Result& result, const Job& job, const std::string& label,
                      const std::vector<ToolLog>& logs) {
  std::vector<RunFingerprint> known = stored_fingerprints(result, job.profile);
  NewRuns found;
  for (const ToolLog& log : logs) {
    std::map<std::string, int> occurrences;
    for (std::size_t i = 0; i < log.runs.size(); ++i) {
      const Parsed run = as_stored(log.runs[i], job.profile);
      // Runs in one log that give a single number, such as hackbench's time, can tie by chance.
      int& occurrence = occurrences[scores_text(run) + settings_text(run.settings)];
      occurrence = run.readings.size() == 1 ? occurrence + 1 : 1;

      RunFingerprint fingerprint = fingerprint_of(run, job);
      fingerprint.label = label;
      const std::string main_test = make_test(job, run.readings.front()).name;
      const auto copies = std::ranges::count_if(known, [&](const RunFingerprint& stored) {
        return stored.label == label && is_same_run(stored, fingerprint, main_test);
      });
      if (copies >= occurrence) {
        found.copies.push_back(log.name_of_run(i));
        continue;
      }
      const auto elsewhere = std::ranges::find_if(known, [&](const RunFingerprint& stored) {
        return stored.label != label && is_same_run(stored, fingerprint, main_test);
      });
      if (elsewhere != known.end())
        found.under_other_labels.emplace_back(log.name_of_run(i), elsewhere->label);
      const std::string suffix = occurrence > 1 ? std::to_string(occurrence) : "";
      found.runs.push_back(
          {.source = log.name_of_run(i), .id = id_for(scores_text(run) + suffix), .parsed = run});
      known.push_back(fingerprint);
    }
  }
  return found;
}

}  // namespace mitsuite
