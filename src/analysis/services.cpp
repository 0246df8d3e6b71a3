#include "analysis/services.h"

#include <algorithm>
#include <unordered_map>

#include "analysis/capacity.h"
#include "analysis/fleet.h"

namespace mitsuite {
namespace {

// Finds a test's other readings, which are called "JOB, READING".
class JobReadings {
 public:
  JobReadings(const Result& result, const Pairing& pairing) : result_(result) {
    for (const Row& row : pairing.rows) rows_[result.tests[row.test].name].push_back(&row);
  }

  // A sheet does not say which job a test is of, so a name that occurs once will do.
  const Row* find(const Test& test, std::initializer_list<std::string> endings) const {
    const std::string job =
        test.is_latency() ? test.name.substr(0, test.name.rfind(", ")) : test.name;
    for (const std::string& ending : endings) {
      const auto found = rows_.find(job + ending);
      if (found == rows_.end()) continue;
      for (const Row* row : found->second) {
        const Test& other = result_.tests[row->test];
        const bool fits = other.arguments == test.arguments &&
                          (other.profile == test.profile || found->second.size() == 1);
        if (fits) return row;
      }
    }
    return nullptr;
  }

 private:
  const Result& result_;
  std::unordered_map<std::string_view, std::vector<const Row*>> rows_;  // By their tests' names.
};

struct ServiceMembers {
  std::vector<MachineEstimate> cost, speed, server_cpu, p99;
  bool by_server_cpu = false;
  bool gives_capacity = true;
};

void add_service_members(const Result& result, const Pairing& pairing,
                         std::map<std::size_t, ServiceMembers>& services) {
  const JobReadings readings(result, pairing);
  const auto add = [&](std::vector<MachineEstimate>& members, const Row* row) {
    if (row != nullptr) members.push_back({.machine = pairing.machine, .estimate = &row->estimate});
  };
  for (const Row& row : pairing.rows) {
    if (!row.summarized) continue;
    const Test& test = result.tests[row.counted_as];
    ServiceMembers& members = services[row.counted_as];
    add(members.cost, &row);
    if (!test.is_latency()) add(members.speed, readings.find(test, {""}));
    add(members.server_cpu, readings.find(test, {std::string(", ") + server_cpu_reading}));
    add(members.p99, readings.find(test, {", p99 latency", " p99 latency", ", p99"}));
    members.by_server_cpu = members.by_server_cpu || row.test != row.counted_as;
    members.gives_capacity = members.gives_capacity && !capacity_obstacle(result, pairing, row);
  }
}

}  // namespace

std::vector<ServiceFigure> find_services(const Comparison& comparison,
                                         const std::vector<std::size_t>& pairings) {
  const Result& result = *comparison.result;
  std::map<std::size_t, ServiceMembers> by_test;
  for (const std::size_t index : pairings)
    add_service_members(result, comparison.pairings[index], by_test);
  const Pairing& example = comparison.pairings[pairings.front()];
  const auto average = [&](const std::vector<MachineEstimate>& members) {
    return average_machines(members, example.configuration, example.emulated);
  };
  const auto reading = [&](const std::vector<MachineEstimate>& members) {
    return members.empty() ? std::nullopt : std::optional(average(members).estimate);
  };
  std::vector<ServiceFigure> services;
  services.reserve(by_test.size());
  for (const auto& [test, members] : by_test) {
    services.push_back({.test = test,
                        .cost = average(members.cost),
                        .is_latency = result.tests[test].is_latency() && !members.by_server_cpu,
                        .by_server_cpu = members.by_server_cpu,
                        .gives_capacity = members.gives_capacity,
                        .speed = reading(members.speed),
                        .server_cpu = reading(members.server_cpu),
                        .p99 = reading(members.p99)});
  }
  // Costs that may be noise are not put in an order.
  std::ranges::stable_sort(services, {}, [](const ServiceFigure& one) {
    const Estimate& cost = one.cost.estimate;
    return cost.verdict() == Verdict::inconclusive ? 1 : cost.relative;
  });
  return services;
}

}  // namespace mitsuite
