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

Reading expected_main_reading(const Service& service) {
  if (service.is_timed() || service.parser == "hackbench" || service.parser == "hyperfine") {
    return {.unit = "s", .direction = Direction::lower};
  }
  if (service.parser.empty()) {
    return {.unit = service.metrics.front().unit, .direction = service.metrics.front().direction};
  }
  static const TextMap rates = {
      {"ab", "requests/s"},      {"hey", "requests/s"},    {"k6", "requests/s"},
      {"memtier", "requests/s"}, {"oha", "requests/s"},    {"pgbench", "transactions/s"},
      {"redis", "requests/s"},   {"vegeta", "requests/s"}, {"wrk", "requests/s"},
  };
  return {.unit = rates.contains(service.parser) ? rates.at(service.parser) : ""};
}

}  // namespace mitsuite
