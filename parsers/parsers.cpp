#include "parsers/parsers.h"

#include <algorithm>

#include "model/errors.h"
#include "parsers/parsed.h"

namespace mitsuite {

std::vector<Parsed> LogParser::operator()(std::string_view output) const {
  std::vector<Parsed> runs = parse_runs(output);
  for (Parsed& run : runs) note_waiting(run);
  return runs;
}

const std::map<std::string, LogParser>& parsers() {
  constexpr auto microbenchmark = WorkloadKind::microbenchmark;
  static const ToolTraits load{
      .main_unit = "requests/s", .is_client = true, .counts_operations = true};
  static const ToolTraits load_on_all_cores{.main_unit = "requests/s",
                                            .is_client = true,
                                            .counts_operations = true,
                                            .uses_all_cores = true};
  static const std::map<std::string, LogParser> table = {
      {"ab", {parse_ab_runs, load}},
      {"compilebench",
       {parse_compilebench_runs, {.has_several_tests = true, .kind = microbenchmark}}},
      {"fio", {parse_fio_runs}},
      {"go", {parse_go_runs, {.kind = microbenchmark}}},
      {"google-benchmark", {parse_google_benchmark_runs, {.kind = microbenchmark}}},
      {"hackbench", {parse_hackbench_runs, {.main_unit = "s", .kind = microbenchmark}}},
      {"hey", {parse_hey_runs, load_on_all_cores}},
      {"hyperfine", {parse_hyperfine_runs, {.main_unit = "s", .harmless_names = ""}}},
      {"k6",
       {parse_k6_runs,
        {.main_unit = "requests/s",
         .is_client = true,
         .counts_operations = true,
         .uses_all_cores = true,
         .exit_status_of_a_slow_run = 99}}},
      {"memtier", {parse_memtier_runs, load}},
      {"oha", {parse_oha_runs, load_on_all_cores}},
      {"osbench",
       {parse_osbench_runs,
        {.has_several_tests = true, .has_settings = false, .kind = microbenchmark}}},
      {"perf", {parse_perf_runs, {.kind = microbenchmark}}},
      {"pgbench",
       {parse_pgbench_runs,
        {.main_unit = "transactions/s", .is_client = true, .counts_operations = true}}},
      {"redis",
       {parse_redis_runs,
        {.main_unit = "requests/s",
         .is_client = true,
         .has_several_tests = true,
         .harmless_names =
             R"([^,]*(, \w+( \((first \d+ elements|\d+ keys|needed to benchmark LRANGE)\))?)?)"
             R"((,? \w+ latency)?)"}}},
      {"sysbench",
       {parse_sysbench_runs,
        {.counts_operations = true, .microbenchmark_tests = {"cpu", "memory"}}}},
      {"vegeta",
       {parse_vegeta_runs, {.main_unit = "requests/s", .is_client = true, .uses_all_cores = true}}},
      {"wrk", {parse_wrk_runs, load}},
  };
  return table;
}

std::vector<std::string> parser_names() {
  std::vector<std::string> names;
  for (const auto& [name, parser] : parsers()) names.push_back(name);
  return names;
}

std::optional<std::string> recognize_tool(std::string_view output) {
  // It only serves a hint, which is not worth a long wait.
  constexpr std::size_t largest = std::size_t{1} << 20U;
  if (output.size() > largest) return std::nullopt;
  for (const auto& [name, parser] : parsers()) {
    try {
      parser(output);
      return name;
    } catch (const Failure&) {
      continue;
    }
  }
  return std::nullopt;
}

ToolTraits traits_of_tool(const std::string& parser) {
  return parsers().contains(parser) ? parsers().at(parser).traits : ToolTraits();
}

WorkloadKind kind_of_run(const std::string& parser, const TextMap& settings) {
  const ToolTraits traits = traits_of_tool(parser);
  const bool times_one_operation =
      settings.contains("test") &&
      std::ranges::count(traits.microbenchmark_tests, settings.at("test")) > 0;
  return times_one_operation ? WorkloadKind::microbenchmark : traits.kind;
}

Reading expected_main_reading(const Service& service) {
  if (!service.is_timed() && service.parser.empty()) {
    return {.unit = service.metrics.front().unit, .direction = service.metrics.front().direction};
  }
  const std::string unit = service.is_timed() ? "s" : traits_of_tool(service.parser).main_unit;
  return unit == "s" ? Reading{.unit = unit, .direction = Direction::lower} : Reading{.unit = unit};
}

}  // namespace mitsuite
