#include "import/log_import.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "host/identity.h"
#include "import/new_runs.h"
#include "import/run_settings.h"
#include "model/result_editor.h"
#include "model/text.h"

namespace mitsuite {
namespace {

class LogImporter {
 public:
  LogImporter(Result& result, const LogImport& request)
      : result_(result),
        request_(request),
        job_{.profile = request.tool, .title = request.tool, .name = request.test_name} {}

  ImportOutcome add_logs() {
    const auto [runs, copies, under_other_labels] =
        find_new_runs(result_, job_, request_.visit.label(), request_.logs);
    for (const std::string& source : copies) {
      outcome_.messages.push_back(
          fmt::format("{} has the very readings of a trial that '{}' already has, and counts once.",
                      source, request_.visit.label()));
    }
    for (const auto& [source, label] : under_other_labels) {
      outcome_.messages.push_back(
          fmt::format("Warning: {} has the very readings of a trial of '{}'. One run cannot be on "
                      "two sides; check --as and the file.",
                      source, label));
    }
    if (runs.empty()) return outcome_;
    std::vector<std::string> ids;
    ids.reserve(runs.size());
    for (const ImportedRun& run : runs) ids.push_back(run.id);
    Visit visit = request_.visit;
    visit.id = id_for(visit.label() + job_.name + join(ids));
    visit_ = editor_.add_visit(visit);
    for (const ImportedRun& run : runs) add_run(run);
    outcome_.added_trials = runs.size();
    return outcome_;
  }

 private:
  // The imported tests that differ from this reading's in their settings at most.
  std::vector<const Test*> namesakes(const Reading& reading) const {
    const std::string name = make_test(job_, reading).name;
    std::vector<const Test*> found;
    for (const Test& test : result_.tests) {
      if (test.name == name && test.unit == reading.unit &&
          is_imported(result_, test, job_.profile)) {
        found.push_back(&test);
      }
    }
    return found;
  }

  std::vector<std::size_t> visits_on_machine(const Test& test) const {
    std::vector<std::size_t> visits;
    for (const Sample& sample : test.samples) {
      if (result_.visits[sample.visit].machine == request_.visit.machine) {
        visits.push_back(sample.visit);
      }
    }
    return visits;
  }

  // The fact in which a visit keeps its settings, where those of the test do not tell them.
  std::string settings_fact(const Test& test) const {
    const std::string detail = test.arguments.empty() ? "" : " [" + test.arguments + "]";
    return fmt::format("{}{} settings", valid_text(job_.name), detail);
  }

  // The test's own settings, and those that later runs on this machine have added.
  TextMap known_settings(const Test& test) const {
    TextMap settings = test.options;
    for (const std::size_t visit : visits_on_machine(test)) {
      settings.merge(settings_from_text(result_.visits[visit].fact(settings_fact(test))));
    }
    return settings;
  }

  static bool states_same_settings(const Test& test, const TextMap& settings) {
    const auto name = &TextMap::value_type::first;
    return std::ranges::equal(defining_settings(test.options), defining_settings(settings), {},
                              name, name);
  }

  // The one test that fits these settings best, or else a new one.
  std::size_t choose_test(const Reading& reading, const TextMap& settings) {
    std::map<std::pair<bool, bool>, std::vector<const Test*>> by_fit;
    for (const Test* test : namesakes(reading)) {
      if (!setting_differences(known_settings(*test), settings).empty()) continue;
      const bool is_on_machine = !visits_on_machine(*test).empty();
      by_fit[{is_on_machine, states_same_settings(*test, settings)}].push_back(test);
    }
    if (!by_fit.empty() && by_fit.rbegin()->second.size() == 1) {
      return by_fit.rbegin()->second.front() - result_.tests.data();
    }
    Job job = job_;
    job.options = settings;
    job.arguments = settings_text(defining_settings(settings));
    return editor_.add_test(make_test(job, reading));
  }

  void add_run(const ImportedRun& run) {
    // OSBench's programs have no settings.
    if (run.parsed.settings.empty() && !run.parsed.names_its_tests && request_.tool != "osbench") {
      warn_once(run, "states no settings, so make sure yourself that all runs did the same work.");
    }
    std::vector<std::size_t> tests;
    for (const Reading& reading : run.parsed.readings) {
      const std::size_t index = choose_test(reading, run.parsed.settings);
      if (reading.direction != Direction::none) {
        record_unconfirmed_settings(run, result_.tests[index]);
      }
      if (reading.primary) warn_if_kept_apart(run, reading, result_.tests[index]);
      const Outcome trial{.id = run.id, .value = reading.value};
      editor_.add_sample(index, {.visit = visit_, .trials = {trial}});
      tests.push_back(index);
    }
    if (run.parsed.fixed_rate) make_latency_primary(tests);
  }

  // Tests that were stored without settings have throughput as primary, and sysbench's have only a
  // percentile. So the latency that most of this machine's visits have is chosen.
  void make_latency_primary(const std::vector<std::size_t>& tests) {
    const auto rank = [&](std::size_t index) {
      const Test& test = result_.tests[index];
      const bool is_latency = test.direction == Direction::lower;
      return std::tuple(is_latency, visits_on_machine(test).size(), test.primary);
    };
    const std::size_t chosen = std::ranges::max(tests, {}, rank);
    for (const std::size_t index : tests) result_.tests[index].primary = index == chosen;
  }

  // Only the first run with these settings is named.
  void warn_once(const ImportedRun& run, const std::string& text) {
    const bool is_new = warned_.insert(settings_text(run.parsed.settings) + text).second;
    if (is_new) outcome_.messages.push_back(fmt::format("Warning: {} {}", run.source, text));
  }

  // Where a run joins a test without stating just the same, each visit gets its settings as a fact.
  // `compare` warns of facts that differ between the sides.
  void record_unconfirmed_settings(const ImportedRun& run, const Test& test) {
    const TextMap& settings = run.parsed.settings;
    const std::string key = settings_fact(test);
    const auto visits = visits_on_machine(test);
    const bool has_facts = std::ranges::any_of(
        visits, [&](std::size_t visit) { return result_.visits[visit].facts.contains(key); });
    const auto folder_of = [](TextMap map) { return map[setting::script_folder]; };
    const bool same_folder = folder_of(settings) == folder_of(test.options);
    const bool same_names = states_same_settings(test, settings);
    if (same_names && same_folder && !has_facts) return;

    const auto text_of = [](const TextMap& map) {
      return map.empty() ? "not recorded" : settings_text(map);
    };
    std::string other = visits.empty() && !same_names ? text_of(test.options) : "";
    for (const std::size_t visit : visits) {
      TextMap& facts = result_.visits[visit].facts;
      facts.try_emplace(key, text_of(test.options));
      if (facts[key] != text_of(settings)) other = facts[key];
    }
    TextMap own = settings_from_text(result_.visits[visit_].fact(key));
    own.insert(settings.begin(), settings.end());
    result_.visits[visit_].facts[key] = text_of(own);
    if (other.empty()) return;
    warn_once(run, fmt::format("joins '{}', but the logs cannot show that the work was the same. "
                               "Its settings: {}. Those of earlier trials: {}. If it is other "
                               "work, import it under another --test or --name.",
                               job_.name, text_of(settings), other));
  }

  // Says why, if this machine has the test under other settings and nothing yet to join.
  void warn_if_kept_apart(const ImportedRun& run, const Reading& reading, const Test& own) {
    const auto is_other_side = [&](std::size_t visit) {
      return result_.visits[visit].configuration != request_.visit.configuration;
    };
    if (std::ranges::any_of(visits_on_machine(own), is_other_side)) return;
    const Test* nearest = nullptr;
    std::vector<Difference> fewest;
    for (const Test* test : namesakes(reading)) {
      if (test == &own || visits_on_machine(*test).empty()) continue;
      const auto differences = setting_differences(run.parsed.settings, known_settings(*test));
      if (nearest != nullptr && differences.size() >= fewest.size()) continue;
      nearest = test;
      fewest = differences;
    }
    if (nearest == nullptr) return;
    const std::string label = result_.visits[visits_on_machine(*nearest).front()].label();
    const std::string cause = fewest.empty() ? "states too few settings to choose among the runs"
                                             : "differs from the runs";
    warn_once(run, fmt::format("{} of '{}'{}{}. It is stored as a test of its own, and is not "
                               "pooled or compared with them.",
                               cause, label, fewest.empty() ? "" : " in ", describe(fewest)));
  }

  Result& result_;
  const LogImport& request_;
  Job job_;
  ResultEditor editor_{result_};
  std::size_t visit_ = 0;
  std::set<std::string> warned_;
  ImportOutcome outcome_;
};

}  // namespace

ImportOutcome import_logs(Result& result, const LogImport& request) {
  return LogImporter(result, request).add_logs();
}

}  // namespace mitsuite
