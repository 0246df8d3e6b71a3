#include "merge/log_import.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "host/identity.h"
#include "merge/run_settings.h"
#include "parsers/parsed.h"
#include "pooling/result_editor.h"
#include "text/text.h"

namespace mitsuite {
namespace {

// Apart from line ends and indentation, which pasting changes.
std::string plain_text_of(const ToolLog& log) {
  std::string text;
  for (const auto line : lines(log.text)) {
    if (!trim(line).empty()) text.append(trim(line)).append("\n");
  }
  return text;
}

// A trial's id is "LENGTH-DIGEST-RUN": it names its log, so that a grown log is known by its start.
std::string log_id(std::string_view text) {
  return fmt::format("{}-{}", text.size(), id_for(text));
}

Parsed as_stored(Parsed run, const std::string& tool) {
  // A rate that has no other name is the test itself; the names of several must stay.
  if (!run.names_its_tests && !traits_of_tool(tool).has_several_tests)
    run.readings.front().name.clear();
  // sysbench's retried deadlocks are an ordinary part of its work, so only `parse` prints them.
  std::erase_if(run.readings,
                [](const Reading& reading) { return reading.name == "ignored errors"; });
  run.settings = storable_settings(run.settings);
  return run;
}

class LogImporter {
 public:
  LogImporter(Result& result, const LogImport& request)
      : result_(result),
        request_(request),
        job_{.profile = request.tool, .title = request.tool, .name = request.test_name} {
    for (const Test& test : result.tests) {
      for (const Sample& sample : test.samples) note_stored(test, sample);
    }
  }

  ImportOutcome add_logs() {
    std::vector<std::pair<std::string, Parsed>> runs;  // With their ids.
    for (const ToolLog& log : request_.logs) {
      const std::string text = plain_text_of(log);
      const std::size_t known = runs_known_of(text, log.path);
      for (std::size_t i = 0; i < log.runs.size(); ++i) {
        const Parsed run = as_stored(log.runs[i], request_.tool);
        const Reading& first = run.readings.front();
        if (i < known ||
            readings_without_log_.contains({make_test(job_, first).name, first.value})) {
          say(fmt::format("{} is a trial that '{}' already has, and counts once.",
                          log.name_of_run(i), request_.visit.label()));
          continue;
        }
        explain_settings(run, log.name_of_run(i));
        runs.emplace_back(fmt::format("{}-{}", log_id(text), i + 1), run);
      }
      logs_[request_.visit.label()][log_id(text)] = log.runs.size();
    }
    if (runs.empty()) return outcome_;
    Visit visit = request_.visit;
    visit.id = id_for(visit.label() + job_.name + runs.front().first + runs.back().first);
    const std::size_t place = editor_.add_visit(visit);
    for (const auto& [id, run] : runs) {
      // As with a measured trial, the first reading holds the counters.
      Counters counters = waiting_counters(run);
      for (const Reading& reading : run.readings) {
        const Outcome trial{
            .id = id, .value = reading.value, .counters = std::exchange(counters, {})};
        editor_.add_sample(test_for(reading, run.settings), {.visit = place, .trials = {trial}});
      }
    }
    outcome_.added_trials = runs.size();
    return outcome_;
  }

 private:
  void say(const std::string& text) { outcome_.messages.push_back(text); }

  bool is_of_this_import(const Test& test) const {
    return test.profile == job_.profile &&
           (test.name + ", ").starts_with(valid_text(job_.name) + ", ");
  }

  void note_stored(const Test& test, const Sample& sample) {
    const Visit& visit = result_.visits[sample.visit];
    if (visit.route != import_route || !is_of_this_import(test)) return;
    for (const Outcome& trial : sample.trials) {
      const std::size_t last_dash = trial.id.rfind('-');
      if (last_dash != std::string::npos) {
        std::size_t& runs = logs_[visit.label()][trial.id.substr(0, last_dash)];
        runs = std::max<std::size_t>(runs, to_integer(trial.id.substr(last_dash + 1)).value_or(0));
      } else if (visit.label() == request_.visit.label()) {
        readings_without_log_.emplace(test.name, trial.value.value_or(0));
      }
    }
  }

  std::size_t runs_known_of(std::string_view text, const std::string& path) {
    std::size_t known = 0;
    for (const auto& [label, logs] : logs_) {
      for (const auto& [id, runs] : logs) {
        const auto length = static_cast<std::size_t>(to_integer(before(id, "-")).value_or(0));
        if (length > text.size() || log_id(text.substr(0, length)) != id) continue;
        if (label == request_.visit.label()) {
          known = std::max(known, runs);
        } else {
          say(
              fmt::format("Warning: {} is also a log of '{}'. One run cannot be on two sides; "
                          "check --as and the file.",
                          path, label));
        }
      }
    }
    return known;
  }

  // The stored tests that differ from this reading's in their settings or their unit at most.
  std::vector<const Test*> namesakes(const Reading& reading) const {
    const std::string name = make_test(job_, reading).name;
    std::vector<const Test*> found;
    for (const Test& test : result_.tests) {
      if (test.name == name && test.profile == job_.profile) found.push_back(&test);
    }
    return found;
  }

  // Settings that count as equal may be worded differently, so a run takes the stored wording.
  std::size_t test_for(const Reading& reading, const TextMap& settings) {
    Job job = job_;
    job.options = settings;
    job.arguments = settings_as_arguments(settings);
    job.kind = kind_of_run(request_.tool, settings);
    for (const Test* test : namesakes(reading)) {
      if (!setting_differences(test->options, settings).empty()) continue;
      job.options = test->options;
      job.arguments = test->arguments;
      break;
    }
    return editor_.add_test(make_test(job, reading));
  }

  // Once for each set of settings.
  void explain_settings(const Parsed& run, const std::string& source) {
    const bool is_first = explained_.empty();
    if (!explained_.insert(run.settings).second) return;
    if (run.settings.empty() && !run.names_its_tests && traits_of_tool(request_.tool).has_settings)
      say(fmt::format(
          "Warning: {} states no settings, so make sure yourself that all runs did the same work.",
          source));
    std::vector<std::vector<Difference>> differences;
    for (const Test* test : namesakes(run.readings.front()))
      differences.push_back(setting_differences(run.settings, test->options));
    if (is_first) first_settings_ = run.settings;
    if (!is_first && !run.names_its_tests)
      differences.push_back(setting_differences(run.settings, first_settings_));
    if (differences.empty()) return;
    const auto nearest = std::ranges::min(differences, {}, &std::vector<Difference>::size);
    if (nearest.empty()) return;
    say(
        fmt::format("Warning: {} differs from earlier runs in {}. It is stored as a test of its "
                    "own, and is not "
                    "combined or compared with them.",
                    source, describe(nearest)));
  }

  Result& result_;
  const LogImport& request_;
  Job job_;
  ResultEditor editor_{result_};
  std::map<std::string, std::map<std::string, std::size_t>>
      logs_;  // By label and id: how many runs.
  // Imported trials whose ids name no log are known only by their values.
  std::set<std::pair<std::string, double>> readings_without_log_;
  std::set<TextMap> explained_;
  TextMap first_settings_;
  ImportOutcome outcome_;
};

}  // namespace

ImportOutcome import_logs(Result& result, const LogImport& request) {
  return LogImporter(result, request).add_logs();
}

}  // namespace mitsuite
