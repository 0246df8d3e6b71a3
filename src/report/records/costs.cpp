#include <fmt/format.h>

#include <ctime>

#include "report/comparison_page.h"
#include "report/machine_headline.h"
#include "report/phrases.h"
#include "report/records/columns.h"
#include "report/settings_text.h"
#include "text/text.h"

// The subjects of `compare`.
namespace mitsuite {
namespace {

std::optional<double> unix_time(const std::string& utc) {
  std::tm time{};
  const char* rest = ::strptime(utc.c_str(), "%Y-%m-%d", &time);
  if (rest == nullptr) return std::nullopt;
  ::strptime(rest, " %H:%M:%S", &time);  // A sheet may give only the day.
  return static_cast<double>(::timegm(&time));
}

Record record_of_sides(const Pairing& pairing) {
  return Record()
      .column("machine", pairing.machine)
      .column("configuration", pairing.configuration)
      .column("baseline", pairing.baseline);
}

Record test_cost_record(const Comparison& comparison, const Pairing& pairing, const Row& row) {
  const Test& test = comparison.result->tests[row.test];
  const JobLimit* limit = limit_of(pairing.limits, row.test);
  Record record = record_of_sides(pairing);
  add_test_columns(record, test, comparison.test_names[row.test]);
  record.column("score", row.score).column("baseline_score", row.baseline_score);
  add_estimate_columns(record, row.estimate);
  record.column("primary", row.primary)
      .column("emulated", pairing.emulated)
      .csv_only("cost", cost_interval(row.estimate));
  record.column("kind", name_of(test.kind))
      .column("layout", or_null(test.layout ? name_of(*test.layout) : ""));
  record.json_only("limited_by",
                   or_null(limit != nullptr && limit->limit ? name_of(*limit->limit) : ""));
  if (limit != nullptr && limit->busy) {
    record.nested("busy_cores", [&busy = *limit->busy](JsonWriter& json) {
      Record cores = Record().column("server", busy.server).column("load", busy.load);
      if (!busy.each_server.empty()) cores.list("each_server", busy.each_server);
      cores.write(json);
    });
  }
  if (!row.activity.empty()) {
    record.nested("activity", [&row](JsonWriter& json) {
      json.object([&] {
        for (const auto& [name, rate] : row.activity) json.field(name, rate);
      });
    });
  }
  return record;
}

Record current_test_cost(const Comparison& comparison, const Pairing& pairing, const Row& row) {
  Record record;
  record.labels = side_labels(comparison, pairing);
  record.labels.emplace_back("baseline", pairing.baseline);
  add_test_labels(record, comparison, row.test);
  record.labels.emplace_back("primary", row.primary ? "true" : "false");
  record.gauges = {
      loss_gauge("cost", "The share of the baseline's speed that a test loses.", row.estimate)};
  if (!row.primary) return record;
  const Wording wording = wording_of(comparison.result->tests[row.test]);
  record.test_cases = {
      {.group = test_group(comparison, pairing),
       .name = comparison.test_names[row.test],
       .text = fmt::format("{} ({}): {}", figure_text(row.estimate.relative, wording),
                           interval_text(row.estimate.interval, wording),
                           verdict_text(row.estimate, wording))}};
  return record;
}

Record::Nested estimate_object(const Estimate& estimate) {
  return [&estimate](JsonWriter& json) {
    Record record;
    add_estimate_columns(record, estimate);
    record.write(json);
  };
}

Record difference_of_sides(const Difference& one) {
  return Record().column("name", one.what).column("baseline", one.first).column("text", one.second);
}

// `part` is the pairing itself, or its microbenchmarks.
Record summary_record(const Comparison& comparison, const Pairing& pairing, const auto& part,
                      WorkloadKind kind) {
  Record record = record_of_sides(pairing);
  record.column("kind", name_of(kind))
      .column("tests", part.summarized_tests)
      .list("missing_tests", names_of(comparison, part.missing_tests));
  add_estimate_columns(record, part.summary);
  record.column("emulated", pairing.emulated);
  record.nested("switched", each_of(pairing.switched, [](const Difference& one) {
                  return difference_of_sides(one).list("cves", cves_of(one.what));
                }));
  record.nested("other_differences", each_of(pairing.other_differences, difference_of_sides));
  return record.nested("layout_check", [&pairing, kind](JsonWriter& json) {
    const std::optional<LayoutCheck>& check = pairing.layout_check;
    if (!check || kind != pairing.summary_kind) return json.null();
    Record()
        .nested("one_core", estimate_object(check->one_core))
        .nested("whole_machine", estimate_object(check->whole_machine))
        .column("whole_machine_pays_more", check->whole_machine_pays_more())
        .write(json);
  });
}

// `scope` starts the names of its gauges.
Record hosts_record(double hosts, const std::optional<HostShare>& share, const std::string& scope) {
  Record record;
  record.column("hosts", hosts)
      .column("hosts_for_protections",
              share ? std::optional(share->for_protections()) : std::nullopt);
  record.column("interval", share ? share->interval() : std::nullopt);
  record.column("cost_percent", share ? std::optional(share->cost.cost_percent()) : std::nullopt);
  if (!share) return record;
  record.gauges = {
      {scope + "hosts", "", "The machines that --hosts gave, and that are counted.", hosts},
      {scope + "hosts_for_protections", "", "How many of them go to the protections.",
       share->for_protections(), share->interval()}};
  return record;
}

Record service_record(const Comparison& comparison, const Capacity::Service& service) {
  const bool is_counted = service.obstacle == nullptr;
  Record record = hosts_record(
      service.share.hosts, is_counted ? std::optional(service.share) : std::nullopt, "service_");
  record.labels = {{"service", service.name}};
  return record.column("name", service.name)
      .list("tests", names_of(comparison, service.tests))
      .column("reason", or_null(is_counted ? "" : service.obstacle->text));
}

Record capacity_record(const Comparison& comparison, const Capacity& capacity) {
  return hosts_record(capacity.total.value_or(HostShare()).hosts, capacity.total, "")
      .nested("services", each_of(capacity.services, [&](const Capacity::Service& one) {
                return service_record(comparison, one);
              }));
}

Record fleet_test_record(const Comparison& comparison, const TestFigure& one) {
  const FleetFigure& figure = one.figure;
  const Test& test = comparison.result->tests[one.test];
  Record record;
  add_test_columns(record, test, comparison.test_names[one.test]);
  record.column("primary", one.primary).column("kind", name_of(test.kind));
  record.column("configuration", figure.configuration).column("machines", figure.machines);
  record.column("relative", figure.estimate.relative)
      .column("cost_percent", figure.estimate.cost_percent());
  record.column("interval", figure.estimate.interval)
      .column("verdict", name_of(figure.estimate.verdict()));
  return record.column("range", figure.range)
      .column("worst_machine", figure.worst_machine)
      .column("emulated", figure.emulated);
}

Record group_record(const Comparison& comparison, const Group& group) {
  Record record;
  record.column("group_by", name_of(comparison.grouped_by.value_or(GroupKey::all)))
      .column("group", group.name);
  record.column("configuration", group.configuration)
      .list("machines", group.machines)
      .column("tests", group.tests);
  record.column("relative", group.relative)
      .column("cost_percent", Estimate{group.relative}.cost_percent());
  return record.column("range", group.range).column("emulated", group.emulated);
}

Record setting_record(const SettingRow& row, const FleetFigure& figure) {
  Record record;
  record.column("configuration", row.name).column("machines", figure.machines);
  add_estimate_columns(record, figure.estimate);
  return record.list("parameters", split_list(row.parameters, " "))
      .list("opens", row.effects.opens())
      .list("adds", row.effects.adds())
      .list("cves", row.effects.cves())
      .column("as_open_as_off", row.is_as_open_as_off)
      .column("emulated", figure.emulated);
}

void give_switch_records(const Comparison& comparison, const Attribution& attribution,
                         const Records::Sink& sink) {
  for (const auto& costs : attribution.tests) {
    const auto give = [&](const LoneSwitch& lone, const Estimate& estimate,
                          const std::vector<Difference>& changes) {
      Record record;
      record.column("machine", attribution.machine)
          .column("test", comparison.test_names[costs.test]);
      record.column("switch", lone.name).column("within", or_null(lone.within));
      add_estimate_columns(record, estimate);
      sink(record.column("share", costs.share_of(estimate))
               .list("cves", cves_of(changes))
               .column("emulated", attribution.emulated));
    };
    for (std::size_t i = 0; i < costs.switches.size(); ++i) {
      if (const auto& cost = costs.switches[i])
        give(attribution.switches[i].lone, *cost, attribution.switches[i].changes);
    }
    if (costs.unexplained) give({"unexplained"}, *costs.unexplained, {});
  }
}

void give_setting_records(const Comparison& comparison, const Records::Sink& sink) {
  for (const SettingRow& row : setting_rows(comparison)) {
    if (row.figure != nullptr) sink(setting_record(row, *row.figure));
  }
}

void add_cost_tables(Records& records, const Comparison& comparison) {
  using Sink = const Records::Sink&;
  records.tables.emplace_back("rows", [&](Sink sink) {
    for (const Pairing& pairing : comparison.pairings) {
      for (const Row& row : pairing.rows) sink(test_cost_record(comparison, pairing, row));
    }
  });
  records.tables.emplace_back("summaries", [&](Sink sink) {
    for (const Pairing& one : comparison.pairings) {
      if (one.summary) sink(summary_record(comparison, one, one, one.summary_kind));
    }
  });
  records.tables.emplace_back("microbenchmark_summaries", [&](Sink sink) {
    for (const Pairing& one : comparison.pairings) {
      if (one.microbenchmarks.summary)
        sink(summary_record(comparison, one, one.microbenchmarks, WorkloadKind::microbenchmark));
    }
  });
  records.tables.emplace_back("by_test", [&](Sink sink) {
    for (const TestFigure& one : comparison.by_test) sink(fleet_test_record(comparison, one));
  });
  records.tables.emplace_back("by_group_and_test", [&](Sink sink) {
    for (const GroupTests& group : comparison.group_tests) {
      for (const TestFigure& one : group.tests)
        sink(fleet_test_record(comparison, one).column("group", group.name));
    }
  });
  records.tables.emplace_back("groups", [&](Sink sink) {
    for (const Group& group : comparison.groups) sink(group_record(comparison, group));
  });
  records.tables.emplace_back("settings",
                              [&](Sink sink) { give_setting_records(comparison, sink); });
  records.tables.emplace_back("attribution", [&](Sink sink) {
    for (const Attribution& one : comparison.attributions)
      give_switch_records(comparison, one, sink);
  });
}

}  // namespace

void give_current_costs(const Comparison& comparison, const Pairing& pairing,
                        const std::vector<std::size_t>& missing_tests, const Records::Sink& sink) {
  Record side;
  side.labels = side_labels(comparison, pairing);
  Record summary = side;
  if (pairing.has_baseline()) {
    for (const Row& row : pairing.rows) sink(current_test_cost(comparison, pairing, row));
    summary.labels.emplace_back("baseline", pairing.baseline);
    if (pairing.summary)
      summary.gauges.push_back(loss_gauge("overall_cost",
                                          "The cost over the applications, where there are any.",
                                          *pairing.summary));
    if (const auto& cost = pairing.microbenchmarks.summary)
      summary.gauges.push_back(loss_gauge("microbenchmark_cost",
                                          "The cost over the microbenchmarks beside them.", *cost));
    sink(summary);
  }
  side.gauges = {{"missing_tests", "", "The primary tests that the summary lacks.",
                  static_cast<double>(missing_tests.size())}};
  if (const auto time = unix_time(pairing.measured))
    side.gauges.push_back(
        {"measured_timestamp_seconds", "", "When the last measurement started.", *time});
  for (const std::string& name : names_of(comparison, missing_tests))
    side.test_cases.push_back({test_group(comparison, pairing), name, GateOutcome::cannot_tell,
                               "It failed, or did not run."});
  sink(side);
}

Records records_of(const Comparison& comparison) {
  Records records = records_with_remarks(comparison, comparison_answers(comparison), "mitsuite_");
  std::vector<const Pairing*> pairings;
  std::vector<std::string> headlines;
  for (const auto* list : {&comparison.pairings, &comparison.empty_pairings}) {
    for (const Pairing& pairing : *list) {
      pairings.push_back(&pairing);
      headlines.push_back(headline(comparison, pairing));
    }
  }
  records.head.list("headlines", headlines).column("chance_verdicts", comparison.chance_verdicts);
  records.head.nested("capacity", [&](JsonWriter& json) {
    comparison.capacity ? capacity_record(comparison, *comparison.capacity).write(json)
                        : json.null();
  });
  add_cost_tables(records, comparison);
  if (!comparison.test_names.empty()) records.csv_header = test_cost_record(comparison, {}, {});
  records.current = [&comparison, pairings](const Records::Sink& sink) {
    for (const Pairing* pairing : pairings) {
      if (!pairing->superseded)
        give_current_costs(comparison, *pairing, pairing->missing_tests, sink);
    }
    if (!comparison.capacity) return;
    sink(capacity_record(comparison, *comparison.capacity));
    for (const Capacity::Service& service : comparison.capacity->services)
      sink(service_record(comparison, service));
  };
  return records;
}

}  // namespace mitsuite
