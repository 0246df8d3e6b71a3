#include "report/answers.h"
#include "report/change_text.h"
#include "report/json_fields.h"
#include "report/report.h"

namespace mitsuite {
namespace {

void write_shift(JsonWriter& json, const Shift& shift) {
  if (const auto& cost = shift.cost) {
    json.field("cost_before", cost->before.cost_percent())
        .field("cost_after", cost->after.cost_percent());
    json.field("relative", cost->change.relative).field("interval", cost->change.interval);
    json.field("points", cost->points()).field("basis", name_of(cost->change.basis));
    json.field("verdict", name_of(cost->change.verdict()));
  } else {
    json.nulls({"cost_before", "cost_after", "relative", "interval", "points", "basis", "verdict"});
  }
  if (const auto& speed = shift.speed) {
    json.field("speed", speed->relative).field("speed_interval", speed->interval);
    json.field("speed_verdict", name_of(speed->verdict()));
  } else {
    json.nulls({"speed", "speed_interval", "speed_verdict"});
  }
  json.field_or_null("text", shift.is_known() ? shift_figures(shift) : "");
}

void write_shift_or_null(JsonWriter& json, std::string_view name, const Shift& shift) {
  json.key(name);
  if (!shift.is_known()) return json.null();
  json.object([&] { write_shift(json, shift); });
}

void write_differences(JsonWriter& json, std::string_view name,
                       const std::vector<Difference>& all) {
  json.objects(name, all, [&](const Difference& one) {
    json.field("name", one.what).field("before", one.first).field("after", one.second);
  });
}

void write_changed_machine(JsonWriter& json, const Diff& diff, const Change& change) {
  const Pairing& after = diff.costs.pairings[change.after];
  json.field("machine", change.machine).field("configuration", after.configuration);
  json.field("emulated", after.emulated);
}

void write_change_rows(JsonWriter& json, const Diff& diff, const Change& change) {
  for (const Change::TestChange& row : change.rows) {
    json.object([&] {
      write_changed_machine(json, diff, change);
      write_test(json, diff.costs.result->tests[row.test], diff.costs.test_names[row.test],
                 row.primary);
      write_shift(json, row.shift);
    });
  }
}

void write_change_summary(JsonWriter& json, const Diff& diff, const Change& change) {
  if (!change.summary.is_known()) return;
  json.object([&] {
    write_changed_machine(json, diff, change);
    json.field("tests", change.summarized_tests);
    write_test_names(json, "missing_tests", diff.costs, change.missing_tests);
    write_shift(json, change.summary);
    json.field("new_build", change.has_new_build);
    write_differences(json, "protections", change.protections);
    write_differences(json, "other_differences", change.other_differences);
  });
}

void write_run(JsonWriter& json, const History& history, const History::Line& line,
               const History::Entry& run) {
  const Pairing& pairing = history.costs.pairings[run.pairing];
  json.field("machine", line.machine).field("configuration", line.configuration);
  json.field_or_null("date", pairing.measured).field("source", run.source);
  json.field_or_null("kernel", run.kernel).field_or_null("microcode", run.microcode);
  json.field("tests", pairing.summarized_tests).field("emulated", line.emulated);
  if (pairing.summary) {
    write_estimate(json, *pairing.summary);
  } else {
    json.nulls({"relative", "cost_percent", "slowdown", "interval", "basis", "verdict",
                "replicates", "rounds_needed"});
  }
  write_test_names(json, "missing_tests", history.costs, run.missing_tests);
  write_differences(json, "update", run.update);
  json.field("new_build", run.has_new_build()).field("stands_out", run.stands_out());
  write_shift_or_null(json, "change", run.change ? run.change->summary : Shift());
  write_shift_or_null(json, "against_earlier", run.against_earlier());
  write_shift_or_null(json, "lasting_change", run.lasting_change());
}

}  // namespace

std::string diff_json(const Diff& diff) {
  return json_document([&](JsonWriter& json) {
    json.field("baseline", diff.costs.baseline).field("inputs", diff.sources);
    write_answers(json, diff.costs, diff_answers(diff));
    json.key("rows").array(diff.changes(),
                           [&](const Change& one) { write_change_rows(json, diff, one); });
    json.key("summaries").array(diff.changes(), [&](const Change& one) {
      write_change_summary(json, diff, one);
    });
    write_remarks(json, diff.costs);
  });
}

std::string history_json(const History& history) {
  return json_document([&](JsonWriter& json) {
    json.field("baseline", history.costs.baseline);
    write_answers(json, history.costs, history_answers(history));
    json.key("rows").array(history.lines, [&](const History::Line& line) {
      for (const History::Entry& run : line.runs)
        json.object([&] { write_run(json, history, line, run); });
    });
    write_remarks(json, history.costs);
  });
}

}  // namespace mitsuite
