#include "formats/guessed_fields.h"

#include <algorithm>
#include <array>
#include <set>

#include "model/guess_role.h"
#include "parsers/parsers.h"
#include "text/text.h"

namespace mitsuite {
namespace {

bool came_by_route(const Result& result, const Test& test, std::string_view route) {
  return std::ranges::any_of(test.samples, [&](const Sample& sample) {
    return result.visits[sample.visit].route == route;
  });
}

bool is_known_microbenchmark(const Result& result, const Test& test) {
  constexpr std::array<std::string_view, 5> profiles = {"compilebench", "hackbench", "osbench",
                                                        "syscall", "perf"};
  if (came_by_route(result, test, import_route))
    return kind_of_run(test.profile, test.options) == WorkloadKind::microbenchmark;
  return std::ranges::count(profiles, test.profile) > 0 ||
         replace_all(lower(test.profile), "-", " ").starts_with("perf bench");
}

// A job's further figures are called "JOB, READING". People also write "JOB p99 latency".
std::string name_before_reading(const Test& test) {
  const std::size_t comma = test.name.rfind(", ");
  const bool lacks_comma = comma == std::string::npos && test.role == ReadingRole::p99;
  return test.name.substr(0, lacks_comma ? test.name.rfind(" p99") : comma);
}

}  // namespace

std::string guess_vendor(const std::string& processor) {
  const std::string name = lower(processor);
  const std::initializer_list<std::pair<const char*, const char*>> signs = {
      {"intel", "Intel"},   {"xeon", "Intel"},  {"amd", "AMD"},   {"epyc", "AMD"}, {"ryzen", "AMD"},
      {"ampere", "Ampere"}, {"apple", "Apple"}, {"power", "IBM"}, {"arm", "Arm"}};
  for (const auto& [sign, vendor] : signs) {
    if (contains(name, sign)) return vendor;
  }
  return {};
}

void guess_missing_fields(Result& result) {
  std::vector<Test*> tests;
  for (Test& test : result.tests) {
    if (test.job.empty()) tests.push_back(&test);
  }
  std::set<std::pair<std::string, std::string>> jobs;  // By profile and name.
  for (Test* test : tests) {
    test->role = guess_role({.name = test->name,
                             .unit = test->unit,
                             .direction = test->direction,
                             .primary = test->primary});
    if (is_known_microbenchmark(result, *test)) test->kind = WorkloadKind::microbenchmark;
    const bool is_further_figure = test->is_latency() || test->role == ReadingRole::server_cpu;
    test->job = is_further_figure ? name_before_reading(*test) : test->name;
    jobs.emplace(test->profile, test->job);
  }
  for (Test* test : tests) {
    // As "JOB, GET" beside "JOB, GET p99 latency", or "JOB, queries" beside "JOB".
    const std::string shorter = name_before_reading(*test);
    if (jobs.contains({test->profile, shorter})) test->job = shorter;
  }
}

}  // namespace mitsuite
