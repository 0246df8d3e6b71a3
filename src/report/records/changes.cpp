#include "report/change_page.h"
#include "report/change_text.h"
#include "report/phrases.h"
#include "report/records/columns.h"

// The subjects of `diff` and `history`.
namespace mitsuite {
namespace {

void add_shift_columns(Record& record, const Shift& shift) {
  const CostChange cost = shift.cost.value_or(CostChange());
  const Estimate speed = shift.speed.value_or(Estimate());
  const auto of_cost = [&](auto value) { return shift.cost ? std::optional(value) : std::nullopt; };
  const auto of_speed = [&](auto value) {
    return shift.speed ? std::optional(value) : std::nullopt;
  };
  record.column("cost_before", of_cost(cost.before.cost_percent()))
      .column("cost_after", of_cost(cost.after.cost_percent()));
  record.column("relative", of_cost(cost.change.relative)).column("interval", cost.change.interval);
  record.json_only("points", cost.points())
      .json_only("basis", of_cost(std::string(name_of(cost.change.basis))));
  record.column("verdict", of_cost(std::string(name_of(cost.change.verdict()))));
  record.column("speed", of_speed(speed.relative)).json_only("speed_interval", speed.interval);
  record.json_only("speed_verdict", of_speed(std::string(name_of(speed.verdict()))));
  record.json_only("text", or_null(shift.is_known() ? shift_figures(shift) : ""));
}

// `scope` starts the names of its gauges.
Record current_shift(const Comparison& costs, const Pairing& pairing, const Shift& shift,
                     const std::string& scope) {
  Record record;
  record.labels = side_labels(costs, pairing);
  if (shift.cost)
    record.gauges.push_back(loss_gauge(scope + "cost_change",
                                       "The further share of the speed that the protections take.",
                                       shift.cost->change));
  if (shift.speed)
    record.gauges.push_back(
        loss_gauge(scope + "speed_loss",
                   "The share of its earlier speed that the protected side lost.", *shift.speed));
  return record;
}

Record::Nested shift_object(const Shift& shift) {
  return [shift](JsonWriter& json) {
    if (!shift.is_known()) return json.null();
    Record record;
    add_shift_columns(record, shift);
    record.write(json);
  };
}

Record difference_of_runs(const Difference& one) {
  return Record().column("name", one.what).column("before", one.first).column("after", one.second);
}

Record test_change_record(const Diff& diff, const Change& change, const Change::TestChange& row) {
  const Pairing& after = diff.costs.pairings[change.after];
  const Test& test = diff.costs.result->tests[row.test];
  const std::string& name = diff.costs.test_names[row.test];
  Record record = current_shift(diff.costs, after, row.shift, "");
  add_test_labels(record, diff.costs, row.test);
  record.column("machine", change.machine).column("configuration", after.configuration);
  add_test_columns(record, test, name);
  add_shift_columns(record, row.shift);
  record.column("primary", row.primary).column("emulated", after.emulated);
  record.csv_only("points", row.shift.cost.value_or(CostChange()).points());
  record.csv_only("speed", row.shift.speed.value_or(Estimate()).interval)
      .column("kind", name_of(test.kind));
  if (row.primary && row.shift.is_known())
    record.test_cases = {
        {.group = test_group(diff.costs, after),
         .name = name,
         .text = shift_lead(row.shift) + " " + capitalized(shift_figures(row.shift)) + "."}};
  return record;
}

Record summary_change_record(const Diff& diff, const Change& change) {
  const Pairing& after = diff.costs.pairings[change.after];
  Record record;
  record.column("machine", change.machine)
      .column("configuration", after.configuration)
      .column("emulated", after.emulated);
  record.column("tests", change.summarized_tests)
      .list("missing_tests", names_of(diff.costs, change.missing_tests));
  add_shift_columns(record, change.summary);
  record.column("new_build", change.has_new_build)
      .nested("protections", each_of(change.protections, difference_of_runs));
  return record.nested("other_differences", each_of(change.other_differences, difference_of_runs));
}

Record run_record(const History& history, const History::Line& line, const History::Entry& run) {
  const Pairing& pairing = history.pairing_of(run);
  const auto speed = run.against_earlier().speed;
  Record record;
  record.column("machine", line.machine)
      .column("configuration", line.configuration)
      .column("date", or_null(pairing.measured));
  record.column("kernel", or_null(run.kernel)).column("microcode", or_null(run.microcode));
  record.column("source", run.source).column("tests", pairing.summarized_tests);
  add_estimate_columns(record, pairing.summary);
  record.column("emulated", line.emulated).csv_only("cost", cost_interval(pairing.summary));
  record.list("missing_tests", names_of(history.costs, run.missing_tests))
      .csv_only("missing_tests", run.missing_tests.size());
  record.column("new_build", run.has_new_build()).json_only("stands_out", run.stands_out());
  record.nested("lasting_change", shift_object(run.lasting_change()))
      .csv_only("lasting_change", run.lasting_change().is_known());
  record.csv_only("speed", speed ? std::optional(speed->relative) : std::nullopt)
      .csv_only("speed", speed.value_or(Estimate()).interval);
  record.nested("update", each_of(run.update, difference_of_runs));
  record.nested("change", shift_object(run.change ? run.change->summary : Shift()));
  return record.nested("against_earlier", shift_object(run.against_earlier()));
}

void give_latest_run(const History& history, const History::Line& line, const Records::Sink& sink) {
  const History::Entry& latest = line.runs.back();
  give_current_costs(history.costs, history.pairing_of(latest), latest.missing_tests, sink);
  sink(current_shift(history.costs, history.pairing_of(latest), latest.against_earlier(),
                     "overall_"));
}

}  // namespace

Records records_of(const Diff& diff) {
  Records records = records_with_remarks(diff.costs, diff_answers(diff), "mitsuite_diff_");
  records.head.list("inputs", diff.sources);
  const Records::Source rows = [&](const Records::Sink& sink) {
    for (const Change& change : diff.changes()) {
      for (const Change::TestChange& row : change.rows) sink(test_change_record(diff, change, row));
    }
  };
  records.tables.emplace_back("rows", rows);
  records.tables.emplace_back("summaries", [&](const Records::Sink& sink) {
    for (const Change& change : diff.changes()) {
      if (change.summary.is_known()) sink(summary_change_record(diff, change));
    }
  });
  records.current = [&diff, rows](const Records::Sink& sink) {
    rows(sink);
    // A test's case is its change, and not its cost.
    const auto without_costs = [&](Record record) {
      std::erase_if(record.test_cases,
                    [](const Record::TestCase& one) { return one.outcome == GateOutcome::passed; });
      sink(record);
    };
    for (const History::Line& line : diff.lines) give_latest_run(diff, line, without_costs);
  };
  return records;
}

Records records_of(const History& history) {
  Records records =
      records_with_remarks(history.costs, history_answers(history), "mitsuite_history_");
  records.tables.emplace_back("rows", [&](const Records::Sink& sink) {
    for (const History::Line& line : history.lines) {
      for (const History::Entry& run : line.runs) sink(run_record(history, line, run));
    }
  });
  records.current = [&](const Records::Sink& sink) {
    for (const History::Line& line : history.lines) {
      if (!line.is_retired) give_latest_run(history, line, sink);
    }
  };
  return records;
}

}  // namespace mitsuite
