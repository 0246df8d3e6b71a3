#include "report/service_table.h"

#include <algorithm>

#include "report/circumstances.h"
#include "report/phrases.h"

namespace mitsuite {
namespace {

constexpr std::string_view quick_mark = " (quick)";

// The row that gives a service's cost, and then the one that its interval allows for.
std::vector<const Row*> rows_behind(const Pairing& pairing, std::size_t test) {
  const auto leading = std::ranges::find_if(
      pairing.rows, [&](const Row& row) { return row.summarized && row.counted_as == test; });
  std::vector<const Row*> rows = {&*leading};
  const JobLimit* limit = limit_of(pairing.limits, leading->test);
  if (limit != nullptr && !limit->cost.other.empty())
    rows.push_back(pairing.row_of(limit->cost.other.front()));
  std::erase(rows, nullptr);
  return rows;
}

}  // namespace

std::string extra_hosts_text(const ServiceFigure& service) {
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
  const Pairing& first = comparison.pairings[overview.pairings.front()];
  const bool is_one_machine = overview.pairings.size() == 1;
  Table table{.alignment = "lrlrrllrr",
              .header = {overview.kind == WorkloadKind::application ? "service" : "microbenchmark",
                         "cost", "95% interval", first.baseline, first.configuration, "unit",
                         "by machine", "p99 latency", "extra hosts"},
              .optional_columns = {7, 8}};
  for (const ServiceFigure& service : services) {
    std::string name = comparison.test_names[service.test];
    if (all_are_quick) name.resize(name.size() - quick_mark.size());
    const FleetFigure& figure = service.cost;
    const Wording wording = service.is_latency ? Wording::latency : Wording::speed;
    Table::Line line{{name, cost_cell_text(figure.estimate, wording),
                      cost_interval_text(figure.estimate, wording), "", "", "",
                      figure.machines > 1 ? machine_range_text(figure.range, wording) : "",
                      service.p99 ? short_finding_text(*service.p99, Wording::latency) : "",
                      extra_hosts_text(service)},
                     tone_of(figure.estimate)};
    if (!is_one_machine) {
      table.lines.push_back(line);
      continue;
    }
    for (const Row* row : rows_behind(first, service.test)) {
      line.cells[3] = score_text(row->baseline_score);
      line.cells[4] = score_text(row->score);
      line.cells[5] = unit_text(comparison.result->tests[row->test]);
      table.lines.push_back(line);
      std::ranges::fill(line.cells, "");
    }
  }
  table.drop_empty_columns();
  return table;
}

}  // namespace mitsuite
