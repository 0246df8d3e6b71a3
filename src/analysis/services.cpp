#include "analysis/services.h"

#include <algorithm>
#include <unordered_map>

#include "analysis/capacity.h"
#include "analysis/fleet.h"

namespace mitsuite {
namespace {

// Finds the other figures of a test's job.
class JobReadings {
 public:
  JobReadings(const Result& result, const Pairing& pairing) : result_(result) {
    for (const Row& row : pairing.rows) rows_[result.tests[row.test].job].push_back(&row);
  }

  // A job with several scores, as SET and GET, has one of the role for each, in the same order.
  const Row* find(std::size_t test, ReadingRole role) const {
    const std::vector<const Row*> found = rows_of_job(result_.tests[test], role);
    if (found.size() < 2) return found.empty() ? nullptr : found.front();
    const std::vector<const Row*> peers =
        rows_of_job(result_.tests[test], result_.tests[test].role);
    const auto own = std::ranges::find(peers, test, &Row::test);
    return peers.size() == found.size() && own != peers.end() ? found[own - peers.begin()]
                                                              : nullptr;
  }

 private:
  std::vector<const Row*> rows_of_job(const Test& test, ReadingRole role) const {
    const auto named = rows_.find(test.job);
    if (named == rows_.end()) return {};
    std::vector<const Row*> found = named->second;
    std::erase_if(found, [&](const Row* row) {
      const Test& other = result_.tests[row->test];
      return other.role != role || other.arguments != test.arguments;
    });
    // A sheet may give each row a profile of its own, so a job's name that occurs once will do.
    if (found.size() > 1)
      std::erase_if(
          found, [&](const Row* row) { return result_.tests[row->test].profile != test.profile; });
    return found;
  }

  const Result& result_;
  std::unordered_map<std::string_view, std::vector<const Row*>> rows_;  // By Test::job.
};

struct ServiceMembers {
  std::vector<MachineEstimate> cost, p99;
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
    ServiceMembers& members = services[row.counted_as];
    members.cost.push_back({.machine = pairing.machine, .estimate = &row.job_cost});
    if (result.tests[row.counted_as].role != ReadingRole::p99)
      add(members.p99, readings.find(row.counted_as, ReadingRole::p99));
    members.by_server_cpu = members.by_server_cpu || row.test != row.counted_as;
    members.gives_capacity =
        members.gives_capacity && capacity_obstacle(result, pairing, row) == nullptr;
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
                        .gives_capacity = members.gives_capacity,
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
