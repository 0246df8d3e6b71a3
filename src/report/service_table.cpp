#include "report/service_table.h"

#include <algorithm>

#include "report/circumstances.h"
#include "report/phrases.h"
#include "text/text.h"

namespace mitsuite {
namespace {

constexpr std::string_view quick_mark = " (quick)";

std::string reading_cell(const std::optional<Estimate>& reading, Wording wording) {
  return reading ? signed_change_text(*reading, wording) : "";
}

// "5.0 to 9.0", beside a figure that has the unit.
std::string short_interval_text(const Estimate& estimate, Wording wording) {
  if (!estimate.replicated()) return "one visit";
  return replace_all(replace_all(interval_text(estimate.interval, wording), "%", ""), "+", "");
}

bool has_other_readings(const ServiceFigure& service) { return service.server_cpu || service.p99; }

}  // namespace

std::string more_machines_text(const ServiceFigure& service) {
  const Estimate& cost = service.cost.estimate;
  return service.gives_capacity && shows_a_cost(cost)
             ? short_number(100 * (cost.slowdown() - 1)) + "%"
             : "";
}

Table service_table(const Comparison& comparison, const Overview& overview) {
  const std::vector<ServiceFigure>& services = overview.services;
  // The answers say so once.
  const bool all_are_quick =
      has_quick_visits(comparison) && std::ranges::all_of(services, [&](const ServiceFigure& one) {
        return comparison.test_names[one.test].ends_with(quick_mark);
      });
  // By itself, the speed would only repeat the cost.
  const bool shows_speed = std::ranges::any_of(services, has_other_readings);
  Table table{.alignment = "lrlrrrr",
              .header = {overview.kind == WorkloadKind::application ? "service" : "microbenchmark",
                         "cost ", "95% interval", "speed ", "CPU/req ", "p99 ", "machines"}};
  for (const ServiceFigure& service : services) {
    std::string name = comparison.test_names[service.test];
    if (all_are_quick) name.resize(name.size() - quick_mark.size());
    const Estimate& cost = service.cost.estimate;
    const Wording wording = service.is_latency ? Wording::latency : Wording::speed;
    const std::string machines = more_machines_text(service);
    table.lines.push_back(
        {{name,
          (service.is_latency ? figure_text(cost.relative, wording)
                              : plain_cost_text(cost.relative)) +
              noise_mark(cost),
          short_interval_text(cost, wording),
          shows_speed ? reading_cell(service.speed, Wording::speed) : "",
          (service.by_server_cpu ? "†" : "") + reading_cell(service.server_cpu, Wording::latency),
          reading_cell(service.p99, Wording::latency), machines.empty() ? "" : "+" + machines},
         tone_of(cost)});
  }
  table.drop_empty_columns();
  return table;
}

std::string service_legend(const Overview& overview) {
  const auto is_noisy = [](const std::optional<Estimate>& reading) {
    return reading && noise_mark(*reading) == '?';
  };
  const auto has_noise = [&](const ServiceFigure& one) {
    return is_noisy(one.cost.estimate) || is_noisy(one.speed) || is_noisy(one.server_cpu) ||
           is_noisy(one.p99);
  };
  const auto any = [&](const auto& has) { return std::ranges::any_of(overview.services, has); };
  std::vector<std::string> parts;
  if (any(has_noise)) parts.emplace_back(noise_legend);
  if (any(&ServiceFigure::by_server_cpu))
    parts.emplace_back("† gives the cost: the server's processor time for each request.");
  return join(parts, " ");
}

}  // namespace mitsuite
