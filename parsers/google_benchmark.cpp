#include <fmt/format.h>

#include <set>

#include "parsers/json_output.h"
#include "parsers/runs.h"
#include "text/names.h"

namespace mitsuite {
namespace {

std::string text_or_nothing(const nlohmann::json& entry, const char* key) {
  return entry.contains(key) ? tidy_name(entry.at(key).get<std::string>()) : "";
}

Parsed timed_benchmark(const std::string& name, const nlohmann::json& entry, const Log& log) {
  const double time = positive_field(entry.at("real_time"), log, "the time of " + name);
  return {.readings = {
              {name, time, tidy_name(entry.at("time_unit").get<std::string>()), Direction::lower}}};
}

void add_benchmarks(std::vector<Parsed>& parts, const nlohmann::json& entries, const Log& log) {
  std::set<std::string> with_repetitions;
  std::set<std::string> skipped;
  std::map<std::string, nlohmann::json> places;  // In the program's list of benchmarks.
  for (const auto& entry : entries) {
    const std::string name = text_or_nothing(entry, "name");
    if (entry.value("error_occurred", false))
      log.fail(fmt::format("{} failed: {}", name, text_or_nothing(entry, "error_message")));
    const nlohmann::json place = {entry.value("family_index", 0),
                                  entry.value("per_family_instance_index", 0)};
    if (places.try_emplace(name, place).first->second != place)
      log.fail(fmt::format("two benchmarks are called '{}'; give each its own name", name));
    const std::string benchmark = text_or_nothing(entry, "run_name");
    if (entry.value("skipped", false)) {
      skipped.insert(name);
    } else if (text_or_nothing(entry, "run_type") != "aggregate") {
      parts.push_back(timed_benchmark(name, entry, log));
      with_repetitions.insert(name);
    } else if (text_or_nothing(entry, "aggregate_name") == "mean" &&
               !with_repetitions.contains(benchmark)) {
      // --benchmark_report_aggregates_only leaves only this.
      parts.push_back(timed_benchmark(benchmark, entry, log));
    }
  }
  if (parts.empty()) return;
  for (const auto& name : skipped)
    parts.front().warnings.push_back(name + " skipped itself, and has no score.");
}

}  // namespace

std::vector<Parsed> parse_google_benchmark_runs(std::string_view output) {
  const Log log(output, "google-benchmark");
  const auto read = [&](const JsonDocuments& documents) {
    std::vector<Parsed> parts;
    for (const auto& document : documents) add_benchmarks(parts, document.at("benchmarks"), log);
    return group_repetitions(parts);
  };
  return read_json_output(output, log, {"benchmarks"}, "--benchmark_format=json", read);
}

}  // namespace mitsuite
