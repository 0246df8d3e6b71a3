#include "report/records/columns.h"

#include "report/finding_text.h"
#include "report/phrases.h"
#include "text/text.h"

namespace mitsuite {
namespace {

Record finding_record(const Comparison& comparison, const Finding& one) {
  return Record()
      .column("machine", one.machine)
      .column("configuration", one.configuration)
      .column("run", or_null(one.run))
      .column("code", one.type->code)
      .list("tests", names_of(comparison, one.tests));
}

}  // namespace

void add_test_columns(Record& record, const Test& test, const std::string& name) {
  record.column("profile", test.profile).column("test", name).column("unit", test.unit);
  record.column("direction", or_null(direction_word(test.direction)));
}

void add_estimate_columns(Record& record, const std::optional<Estimate>& estimate) {
  const Estimate figure = estimate.value_or(Estimate());
  const auto if_known = [&](auto value) { return estimate ? std::optional(value) : std::nullopt; };
  record.column("relative", if_known(figure.relative))
      .column("cost_percent", if_known(figure.cost_percent()));
  record.column("slowdown", if_known(figure.slowdown())).column("interval", figure.interval);
  record.column("basis", if_known(std::string(name_of(figure.basis))));
  record.column("verdict", if_known(std::string(name_of(figure.verdict()))));
  record.json_only("replicates", if_known(figure.replicates))
      .json_only("rounds_needed", figure.rounds_needed());
}

std::optional<Interval> cost_interval(const std::optional<Estimate>& estimate) {
  return estimate && estimate->interval ? std::optional(as_costs(*estimate->interval))
                                        : std::nullopt;
}

std::vector<std::string> names_of(const Comparison& comparison,
                                  const std::vector<std::size_t>& tests) {
  std::vector<std::string> names;
  names.reserve(tests.size());
  for (const std::size_t test : tests) names.push_back(comparison.test_names[test]);
  return names;
}

Record::Labels side_labels(const Comparison& comparison, const Pairing& pairing) {
  return {{"machine", comparison.result->visits[pairing.visits.front()].machine},
          {"configuration", pairing.configuration},
          {"emulated", pairing.emulated ? "true" : "false"}};
}

std::string test_group(const Comparison& comparison, const Pairing& pairing) {
  return marked_name(
      comparison.result->visits[pairing.visits.front()].machine + ": " + pairing.configuration,
      pairing.emulated);
}

void add_test_labels(Record& record, const Comparison& comparison, std::size_t test) {
  record.labels.emplace_back("test", comparison.test_names[test]);
  record.labels.emplace_back("kind", name_of(comparison.result->tests[test].kind));
}

Record::Gauge loss_gauge(std::string name, std::string_view help, const Estimate& estimate) {
  Record::Gauge gauge{
      .name = std::move(name), .unit = "_ratio", .help = help, .value = 1 - estimate.relative};
  if (estimate.replicated() && estimate.interval)
    gauge.interval = {1 - estimate.interval->high, 1 - estimate.interval->low};
  return gauge;
}

Records records_with_remarks(const Comparison& comparison, Answers answers,
                             std::string gauge_prefix) {
  Records records{.comparison = &comparison,
                  .answers = std::move(answers),
                  .gauge_prefix = std::move(gauge_prefix)};
  Record& head = records.head;
  head.column("baseline", comparison.baseline).column("title", or_null(comparison.caption.title));
  head.list("notes", comparison.caption.notes).column("answer", records.answers.headline);
  head.nested("answers", [topics = records.answers.topics](JsonWriter& json) {
    each_of(topics, [](const Answers::Topic& topic) {
      return Record().column("topic", topic.name).column("text", join(topic.sentences, " "));
    })(json);
  });
  head.list("identifications", comparison.identifications)
      .list("warnings", warning_sentences(comparison));
  head.nested("findings", each_of(comparison.findings, [&](const Finding& one) {
                return finding_record(comparison, one)
                    .column("text", text_of(comparison, one))
                    .column("current", !one.superseded);
              }));
  head.nested("left_out", [&](JsonWriter& json) {
    json.array(comparison.findings, [&](const Finding& one) {
      if (one.type->listing != Listing::left_out) return;
      finding_record(comparison, one)
          .column("test",
                  or_null(one.tests.empty() ? "" : comparison.test_names[one.tests.front()]))
          .column("reason", text_of(comparison, one))
          .write(json);
    });
  });
  return records;
}

}  // namespace mitsuite
