#include "parsers/parsers.h"

#include "model/errors.h"

namespace mitsuite {

const std::map<std::string, Parser>& parsers() {
  static const std::map<std::string, Parser> table = {
      {"ab", parse_ab_runs},
      {"compilebench", parse_compilebench_runs},
      {"fio", parse_fio_runs},
      {"go", parse_go_runs},
      {"google-benchmark", parse_google_benchmark_runs},
      {"hackbench", parse_hackbench_runs},
      {"hey", parse_hey_runs},
      {"hyperfine", parse_hyperfine_runs},
      {"k6", parse_k6_runs},
      {"memtier", parse_memtier_runs},
      {"oha", parse_oha_runs},
      {"osbench", parse_osbench_runs},
      {"perf", parse_perf_runs},
      {"pgbench", parse_pgbench_runs},
      {"redis", parse_redis_runs},
      {"sysbench", parse_sysbench_runs},
      {"vegeta", parse_vegeta_runs},
      {"wrk", parse_wrk_runs},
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
  const ToolTraits load{.main_unit = "requests/s", .is_client = true, .counts_operations = true};
  const ToolTraits load_on_all_cores{.main_unit = "requests/s",
                                     .is_client = true,
                                     .counts_operations = true,
                                     .uses_all_cores = true};
  const ToolTraits microbenchmark{.kind = WorkloadKind::microbenchmark};
  static const std::map<std::string, ToolTraits> table = {
      {"ab", load},
      {"compilebench", microbenchmark},
      {"go", microbenchmark},
      {"google-benchmark", microbenchmark},
      {"hackbench", {.main_unit = "s", .kind = WorkloadKind::microbenchmark}},
      {"hey", load_on_all_cores},
      {"hyperfine", {.main_unit = "s"}},
      {"k6", load_on_all_cores},
      {"memtier", load},
      {"oha", load_on_all_cores},
      {"osbench", microbenchmark},
      {"perf", microbenchmark},
      {"pgbench", {.main_unit = "transactions/s", .is_client = true, .counts_operations = true}},
      {"redis", {.main_unit = "requests/s", .is_client = true}},
      {"sysbench", {.counts_operations = true}},
      {"vegeta", {.main_unit = "requests/s", .is_client = true, .uses_all_cores = true}},
      {"wrk", load},
  };
  return table.contains(parser) ? table.at(parser) : ToolTraits();
}

WorkloadKind kind_of_run(const std::string& parser, const TextMap& settings) {
  const auto test = settings.find("test");
  const bool times_one_operation = parser == "sysbench" && test != settings.end() &&
                                   (test->second == "cpu" || test->second == "memory");
  return times_one_operation ? WorkloadKind::microbenchmark : traits_of_tool(parser).kind;
}

Reading expected_main_reading(const Service& service) {
  if (!service.is_timed() && service.parser.empty()) {
    return {.unit = service.metrics.front().unit, .direction = service.metrics.front().direction};
  }
  const std::string unit = service.is_timed() ? "s" : traits_of_tool(service.parser).main_unit;
  return unit == "s" ? Reading{.unit = unit, .direction = Direction::lower} : Reading{.unit = unit};
}

}  // namespace mitsuite
