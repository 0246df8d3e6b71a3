#include "parsers/parsers.h"

namespace mitsuite {

const std::map<std::string, Parser>& parsers() {
  static const std::map<std::string, Parser> table = {
      {"ab", parse_ab_runs},
      {"compilebench", parse_compilebench_runs},
      {"hackbench", parse_hackbench_runs},
      {"osbench", parse_osbench_runs},
      {"pgbench", parse_pgbench_runs},
      {"redis", parse_redis_runs},
      {"sysbench", parse_sysbench_runs},
      {"wrk", parse_wrk_runs},
  };
  return table;
}

std::vector<std::string> parser_names() {
  std::vector<std::string> names;
  for (const auto& [name, parser] : parsers()) names.push_back(name);
  return names;
}

Reading expected_main_reading(const Service& service) {
  if (service.is_timed() || service.parser == "hackbench") {
    return {.unit = "s", .direction = Direction::lower};
  }
  if (service.parser.empty()) {
    return {.unit = service.metrics.front().unit, .direction = service.metrics.front().direction};
  }
  static const TextMap rates = {{"ab", "requests/s"},
                                {"pgbench", "transactions/s"},
                                {"redis", "requests/s"},
                                {"sysbench", "transactions/s"},
                                {"wrk", "requests/s"}};
  return {.unit = rates.contains(service.parser) ? rates.at(service.parser) : ""};
}

}  // namespace mitsuite
