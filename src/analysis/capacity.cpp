#include "analysis/capacity.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "analysis/fleet.h"
#include "analysis/summary.h"
#include "model/errors.h"
#include "pooling/search.h"
#include "text/text.h"

namespace mitsuite {
namespace {

// One service's rows on each machine that has any.
using RowsByMachine = std::map<const Pairing*, std::vector<NormalizedTest>>;

std::set<std::size_t> tests_called(const Comparison& comparison, const std::string& name) {
  std::set<std::size_t> tests;
  for (std::size_t i = 0; i < comparison.test_names.size(); ++i) {
    if (is_called(comparison.test_names[i], comparison.result->tests[i].profile, name))
      tests.insert(i);
  }
  if (tests.empty())
    throw InputError(
        fmt::format("--hosts '{}' finds no test.{}", name, suggest(name, comparison.test_names)));
  return tests;
}

RowsByMachine measure_service(const Comparison& comparison, Capacity::Service& service) {
  const Result& result = *comparison.result;
  const std::set<std::size_t> named = tests_called(comparison, service.name);
  RowsByMachine rows;
  std::set<std::size_t> counted_tests;
  service.obstacle = &finding::hosts_no_cost;
  if (!comparison.overview) return rows;
  for (const std::size_t index : comparison.overview->pairings) {
    const Pairing& pairing = comparison.pairings[index];
    for (const Row& row : pairing.rows) {
      if (!row.primary || !(named.contains(row.test) || named.contains(row.counted_as))) continue;
      if (const auto* obstacle = capacity_obstacle(result, pairing, row)) {
        service.obstacle = obstacle;
        continue;
      }
      rows[&pairing].push_back(normalize_test(result, pairing.sides_of(row.test)));
      counted_tests.insert(row.counted_as);
    }
  }
  if (rows.empty()) return rows;
  std::vector<Estimate> costs;
  costs.reserve(rows.size());
  std::vector<MachineEstimate> members;
  for (const auto& [pairing, own] : rows)
    members.push_back({pairing->machine, &costs.emplace_back(summarize(result, own))});
  service.share.cost = average_machines(members, {}, false).estimate;
  service.tests = {counted_tests.begin(), counted_tests.end()};
  service.obstacle = nullptr;
  return rows;
}

// The machines that are left for the work are the sum of hosts times `relative`. To first order,
// the error of that sum's logarithm is that of a summary in which each service weighs its part of
// the sum. This takes in that the services of one machine share their rounds' noise.
std::optional<HostShare> add_up_services(const Result& result,
                                         const std::vector<Capacity::Service>& services,
                                         const std::vector<RowsByMachine>& rows) {
  double hosts = 0;
  double working = 0;
  for (const Capacity::Service& service : services) {
    if (service.obstacle != nullptr) continue;
    hosts += service.share.hosts;
    working += service.share.hosts * service.share.cost.relative;
  }
  if (hosts == 0) return std::nullopt;
  std::map<const Pairing*, std::pair<std::vector<NormalizedTest>, std::vector<double>>> terms;
  for (std::size_t i = 0; i < services.size(); ++i) {
    const HostShare& share = services[i].share;
    for (const auto& [pairing, own] : rows[i]) {
      const double part =
          share.hosts * share.cost.relative / working / static_cast<double>(rows[i].size());
      auto& [tests, weights] = terms[pairing];
      tests.insert(tests.end(), own.begin(), own.end());
      for (const double weight : profile_weights(result, own)) weights.push_back(part * weight);
    }
  }
  double margin = 0;
  for (const auto& [pairing, term] : terms) {
    const Estimate part = summarize(result, term.first, term.second);
    if (!part.replicated()) return HostShare{.hosts = hosts, .cost = {working / hosts}};
    margin = std::hypot(margin, part.margin());
  }
  return HostShare{.hosts = hosts,
                   .cost = estimate_within(std::log(working / hosts), margin, Basis::visits)};
}

}  // namespace

std::vector<HostCount> parse_host_counts(const std::vector<std::string>& values) {
  constexpr std::int64_t most_hosts = 1'000'000'000;
  std::vector<HostCount> counts;
  for (const std::string& value : values) {
    const auto refusal = [&] {
      return InputError(fmt::format(
          "--hosts takes NAME=COUNT[,NAME=COUNT...], with whole numbers above zero, not '{}'",
          value));
    };
    // A name may hold commas, so an item goes on until it has a '='.
    std::string item;
    for (const std::string_view piece : split(value, ",")) {
      item.append(item.empty() ? "" : ",").append(piece);
      const std::size_t equals = item.rfind('=');
      if (equals == std::string::npos) continue;
      const std::string name(trim(item.substr(0, equals)));
      const std::int64_t hosts = to_integer(trim(item.substr(equals + 1))).value_or(0);
      if (name.empty() || hosts < 1 || hosts > most_hosts) throw refusal();
      if (std::ranges::count(counts, name, &HostCount::name) > 0)
        throw InputError(fmt::format("--hosts names '{}' twice", name));
      counts.push_back({.name = name, .hosts = static_cast<double>(hosts)});
      item.clear();
    }
    if (!item.empty() || counts.empty()) throw refusal();
  }
  return counts;
}

const FindingType* capacity_obstacle(const Result& result, const Pairing& pairing, const Row& row) {
  const Test& test = result.tests[row.test];
  if (test.kind == WorkloadKind::microbenchmark) return &finding::hosts_microbenchmark;
  if (test.is_latency()) return &finding::hosts_latency;
  const JobLimit* limit = limit_of(pairing.limits, row.test);
  if (limit != nullptr && limit->doubt && limit->doubt != CostDoubt::no_latency)
    return &finding::hosts_not_the_servers;
  if (pairing.emulated) return &finding::hosts_emulated;
  if (std::ranges::binary_search(pairing.tests_with(finding::implausible_ratio), row.test))
    return &finding::hosts_implausible;
  return nullptr;
}

Capacity find_capacity(const Comparison& comparison, const std::vector<HostCount>& counts) {
  Capacity capacity;
  std::vector<RowsByMachine> rows;
  rows.reserve(counts.size());
  for (const auto& [name, hosts] : counts) {
    capacity.services.push_back({.name = name, .share = {.hosts = hosts}});
    rows.push_back(measure_service(comparison, capacity.services.back()));
  }
  capacity.total = add_up_services(*comparison.result, capacity.services, rows);
  return capacity;
}

}  // namespace mitsuite
